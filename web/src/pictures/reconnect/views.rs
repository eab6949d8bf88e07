//! What the server has near the player, beside what the client shows.

use tickscope_engine::analysis::why::Question;
use tickscope_systems::pictures::reconnect::{Comparison, Player, Seen, compare_views};
use yew::prelude::*;

use crate::scene::Scene;

const LINE_HEIGHT: f64 = 17.0;

/// A `wide` table has an entity on one line; a narrow one puts its position under its HP.
pub fn draw(scene: &Scene, player: Player<'_>, height: f64, wide: bool) -> Html {
    let Some(mut rows) = compare_views(player) else {
        return html! { <p class="views hint">{ t!("reconnect-views-unknown") }</p> };
    };
    let total = rows.len();
    let differing = rows.iter().filter(|row| row.differs()).count();
    let row_height = if wide { LINE_HEIGHT } else { 2.0 * LINE_HEIGHT };
    let room = |lines_kept: f64| ((height - 4.0 - lines_kept * LINE_HEIGHT) / row_height) as usize;
    if total > room(1.0) {
        rows.sort_by_key(|row| !row.differs());
        rows.truncate(room(2.0));
    }
    let line = |row: &Comparison| {
        let differs = row.differs();
        let class = classes!("name", scene.life_classes(row.entity));
        html! {
            <tr class={classes!(differs.then_some("differs"))}>
                <th scope="row">
                    <button {class} onclick={scene.ask(Question::Life(row.entity))}>{ scene.label(row.entity) }</button>
                </th>
                <td>{ cell(row.client) }</td>
                <td class="sign">{ if differs { "≠" } else { "=" } }</td>
                <td>{ cell(row.server) }</td>
            </tr>
        }
    };
    html! {
        <div class="views">
            <table aria-label={t!("reconnect-views", count = differing)}>
                <thead>
                    <tr>
                        <th scope="col">{ t!("reconnect-view") }</th>
                        <th scope="col">{ t!("reconnect-client") }</th>
                        <td class="sign" />
                        <th scope="col">{ t!("reconnect-server") }</th>
                    </tr>
                </thead>
                <tbody>{ for rows.iter().map(line) }</tbody>
            </table>
            if total > rows.len() { <p class="hint">{ t!("reconnect-more", count = total - rows.len()) }</p> }
        </div>
    }
}

fn cell(seen: Option<Seen>) -> Html {
    match seen {
        Some(Seen { hp, x }) => {
            html! {
                <>
                    <span>{ t!("reconnect-hp", hp = hp.to_string()) }</span>
                    { " " }
                    <span>{ t!("reconnect-position", x = x) }</span>
                </>
            }
        }
        None => t!("reconnect-unseen").into(),
    }
}
