//! What the signs at the ends of arcs mean.

use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::recording::{FindingKind, Recording};
use tickscope_session::Shared;
use yew::prelude::*;

use super::lane;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub recording: Shared<Recording>,
}

#[component]
pub fn Legend(Props { recording }: &Props) -> Html {
    let first_finding = recording.findings().all.first().filter(|finding| finding.hold.is_some());
    let kind = first_finding.map_or(FindingKind::WrongOccupant, |finding| finding.kind);
    let ends =
        if recording.has_only_dead_uses() { &[Fate::Released][..] } else { &[Fate::Applied, Fate::Dropped] };
    let fates = [&[Fate::Pending, Fate::Doomed], ends, &[Fate::Faulty(kind)]].concat().into_iter();
    let entry = |fate: Fate| {
        html! {
            <li>
                <svg class={classes!("arc", fate.name())} viewBox="-9 -9 18 18" aria-hidden="true">
                    { lane::marker(fate) }
                </svg>
                { crate::words::text(&fate.label()) }
            </li>
        }
    };
    html! {
        <ul class="legend" aria-label={t!("timeline-legend")}>
            { for fates.map(entry) }
            if !recording.rewinds().is_empty() { <li><u class="undone" />{ t!("timeline-undone") }</li> }
        </ul>
    }
}
