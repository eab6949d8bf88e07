//! The sequence diagram. Time runs down, a row for each moment, so no two labels can collide. The rows are
//! a list, which is also the diagram's text equivalent.

use tickscope_engine::analysis::fate::Fate;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::{HoldId, LifeId, Step};
use tickscope_format::event::Event;
use yew::prelude::*;

use super::moments::{self, Moment, What, is_for_client};
use super::player::{Player, state_name};
use crate::pictures::item_button;
use crate::words;

const HEADING: f64 = 20.0;
const TIGHTEST_ROW: f64 = 14.0;
const LOOSEST_ROW: f64 = 22.0;
/// The style sheet has these two as well: the client's lifeline, and the width of the server's columns.
const CLIENT: f64 = 44.0;
const SERVER: f64 = 112.0;

struct Diagram<'a> {
    player: &'a Player<'a>,
    moments: Vec<Moment>,
    row: f64,
    width: f64,
}

pub fn draw(player: &Player, [width, height]: [f64; 2]) -> Html {
    let room = height - HEADING - 4.0;
    let moments = moments::latest(player, ((room / TIGHTEST_ROW) as usize).max(1));
    let row = (room / moments.len() as f64).clamp(TIGHTEST_ROW, LOOSEST_ROW).floor();
    let diagram = Diagram { player, moments, row, width };
    html! {
        <div class="sequence" style={format!("width:{width}px;height:{height}px;--row:{row}px")}>
            <p class="heads" aria-hidden="true">
                <span>{ t!("reconnect-client") }</span>
                <span>{ t!("reconnect-server-columns") }</span>
            </p>
            <div class="plot">
                <svg aria-hidden="true">{ for diagram.arrows() }</svg>
                <ol aria-label={t!("reconnect-sequence", name = player.name)}>
                    { for (0..diagram.moments.len()).map(|index| diagram.line(index)) }
                </ol>
                <div>{ for diagram.connections() }</div>
                <div>{ for diagram.states() }</div>
            </div>
        </div>
    }
}

impl Diagram<'_> {
    fn middle_of(&self, what: What) -> Option<f64> {
        let index = self.moments.iter().position(|moment| moment.what == what)?;
        Some((index as f64 + 0.5) * self.row)
    }

    fn now(&self) -> usize {
        self.moments.iter().position(|moment| moment.what == What::Now).unwrap_or(0)
    }

    /// The top of the first row that is not before `step`. What has not ended runs through the present.
    fn top_of(&self, step: Step) -> f64 {
        let rows = if step > self.player.scene.cursor {
            self.now() + 1
        } else {
            self.moments.partition_point(|moment| moment.step < step)
        };
        rows as f64 * self.row
    }

    fn fate(&self, hold: HoldId) -> Fate {
        Fate::of(&self.player.scene.recording, hold, self.player.scene.cursor)
    }

    /// A packet has the colour of the connection that it was sent on.
    fn classes(&self, hold: HoldId) -> Classes {
        let scene = self.player.scene;
        let colour = scene.recording.holds()[hold].life.map(|life| scene.colour(life));
        classes!(colour, self.fate(hold).name(), (scene.selection.item() == Some(hold)).then_some("selected"))
    }

    fn arrows(&self) -> impl Iterator<Item = Html> {
        self.moments.iter().filter_map(|moment| match moment.what {
            What::Sent(hold) => Some(self.arrow(hold)),
            What::Arrived(hold) | What::Due(hold) if self.middle_of(What::Sent(hold)).is_none() => {
                Some(self.arrow(hold))
            }
            _ => None,
        })
    }

    /// An end that has no row lies beyond the top or the bottom.
    fn arrow(&self, hold: HoldId) -> Html {
        let mut ends = [CLIENT, self.width - SERVER];
        if is_for_client(&self.player.scene.recording, hold) {
            ends.reverse();
        }
        let [x1, x2] = ends;
        let y1 = self.middle_of(What::Sent(hold)).unwrap_or(-self.row);
        let end = self.middle_of(What::Arrived(hold)).or_else(|| self.middle_of(What::Due(hold)));
        let y2 = end.unwrap_or((self.moments.len() + 2) as f64 * self.row);
        let turn = (y2 - y1).atan2(x2 - x1).to_degrees();
        let head = if self.fate(hold) == Fate::Dropped { "M-9-4-1 4M-9 4-1-4" } else { "M-8-3.5 0 0-8 3.5z" };
        html! {
            <g class={classes!("packet", self.classes(hold))}>
                <path class="shaft" d={format!("M{x1} {y1}L{x2} {y2}")} />
                <path class="head" d={head} transform={format!("translate({x2} {y2}) rotate({turn:.1})")} />
            </g>
        }
    }

    fn line(&self, index: usize) -> Html {
        let (moment, scene) = (self.moments[index], self.player.scene);
        let opens_tick = index == 0 || self.moments[index - 1].tick != moment.tick;
        let content = match moment.what {
            What::Sent(hold) | What::Arrived(hold) | What::Due(hold) => self.packet(hold, moment),
            What::State => {
                let state = state_name(scene.recording.written(moment.step, "state"));
                html! { <span class="sr-only">{ t!("reconnect-state", state = state) }</span> }
            }
            What::Broken(fault) => {
                let Event::Check(check) = scene.recording.event(moment.step) else { return Html::default() };
                let text = t!("reconnect-broken", rule = scene.quote(check.name));
                html! {
                    <button
                        class="label broken"
                        title={text.clone()}
                        onclick={scene.ask(Question::Finding(fault))}
                    >
                        { text }
                    </button>
                }
            }
            What::Now => html! { <span class="sr-only">{ t!("reconnect-now") }</span> },
        };
        html! {
            <li
                class={classes!(opens_tick.then_some("opens-tick"), (moment.what == What::Now).then_some("present"))}
            >
                if opens_tick { <span class="when">{ format!("T{}", moment.tick) }</span> }
                { content }
            </li>
        }
    }

    /// A packet's name where it starts, and its fate where it ends.
    fn packet(&self, hold: HoldId, moment: Moment) -> Html {
        let scene = self.player.scene;
        let (packet, sent) =
            (&*scene.quote(scene.recording.hold_label(hold)), moment.what == What::Sent(hold));
        let at_client = is_for_client(&scene.recording, hold) != sent;
        let fate = self.outcome(hold, moment);
        let said = match (sent, at_client) {
            (true, true) => t!("reconnect-client-sends", packet = packet),
            (true, false) => t!("reconnect-server-sends", packet = packet),
            (false, _) => t!("reconnect-packet-fate", packet = packet, fate = fate.as_str()),
        };
        let shown = match self.fate(hold) {
            _ if sent => packet.to_owned(),
            _ if self.middle_of(What::Sent(hold)).is_none() => said.clone(),
            Fate::Applied | Fate::Pending => return html! { <span class="sr-only">{ said }</span> },
            _ => fate,
        };
        let class =
            classes!("label", self.classes(hold), (!at_client).then_some("far"), (!sent).then_some("end"));
        item_button(scene, hold, class, shown, said)
    }

    /// The server's reason if it refused a resume, or else the packet's fate.
    fn outcome(&self, hold: HoldId, moment: Moment) -> String {
        let (recording, cursor) = (&self.player.scene.recording, self.player.scene.cursor);
        let refused =
            self.fate(hold) == Fate::Dropped && recording.holds()[hold].life == Some(self.player.session);
        let verdicts = recording.state_writes(&format!("{}.verdict", self.player.name));
        let next = verdicts.get(verdicts.partition_point(|&step| step < moment.step));
        let own = next.filter(|&&step| refused && step <= cursor && recording.tick_at(step) == moment.tick);
        match own.map(|&step| recording.event(step)) {
            Some(Event::State(verdict)) => t!("reconnect-refused", reason = verdict.value),
            _ => words::text(&self.fate(hold).label()),
        }
    }

    /// Where a bar between two steps goes, unless it is out of view.
    fn stretch(&self, from: Step, to: Step) -> Option<String> {
        let (top, bottom) = (self.top_of(from), self.top_of(to));
        (bottom > top).then(|| format!("top:{top}px;height:{}px", bottom - top - 1.0))
    }

    fn connections(&self) -> impl Iterator<Item = Html> {
        let scene = self.player.scene;
        let lives =
            self.player.connections.map_or(&[][..], |slot| scene.recording.lives_of(slot, scene.cursor));
        lives.iter().rev().take(self.moments.len()).rev().filter_map(|&life| self.connection(life))
    }

    fn connection(&self, life: LifeId) -> Option<Html> {
        let (scene, entry) = (self.player.scene, &self.player.scene.recording.lives()[life]);
        // The bar takes in the row where its close arrives.
        let ended = if entry.ended <= scene.cursor { entry.ended + 1 } else { entry.ended };
        let style = self.stretch(entry.began, ended)?;
        let (class, label) = (classes!("connection", scene.life_classes(life)), scene.label(life));
        let onclick = scene.ask(Question::Life(life));
        Some(html! {
            <button {class} {style} aria-label={label.clone()} title={label} {onclick}>
                { scene.recording.generation(life) }
            </button>
        })
    }

    fn states(&self) -> impl Iterator<Item = Html> {
        let scene = self.player.scene;
        let mut until = Step::MAX;
        moments::state_changes(self.player, self.moments.len()).filter_map(move |step| {
            let style = self.stretch(step, std::mem::replace(&mut until, step))?;
            let state = scene.recording.written(step, "state");
            let onclick = scene.ask(Question::Event(step));
            Some(html! {
                <button class="state" data-state={state.unwrap_or("deleted").to_owned()} {style} {onclick}>
                    { state_name(state) }
                </button>
            })
        })
    }
}
