//! What the server has near the player, beside what the client shows.

use std::collections::BTreeMap;

use tickscope_engine::analysis::why::Question;
use tickscope_engine::recording::LifeId;
use yew::prelude::*;

use super::player::Player;

const LINE_HEIGHT: f64 = 17.0;

/// HP and position, as they were recorded.
type Seen<'a> = Option<(&'a str, &'a str)>;

#[derive(Default)]
struct Row<'a> {
    server: Seen<'a>,
    client: Seen<'a>,
}

/// A `wide` table has an entity on one line; a narrow one puts its position under its HP.
pub fn draw(player: &Player, height: f64, wide: bool) -> Html {
    let scene = player.scene;
    let mut rows: Vec<_> = rows(player).into_iter().collect();
    let (total, differing) = (rows.len(), rows.iter().filter(|(_, row)| row.server != row.client).count());
    let row_height = if wide { LINE_HEIGHT } else { 2.0 * LINE_HEIGHT };
    let room = |lines_kept: f64| ((height - 4.0 - lines_kept * LINE_HEIGHT) / row_height) as usize;
    if total > room(1.0) {
        rows.sort_by_key(|(_, row)| row.server == row.client);
        rows.truncate(room(2.0));
    }
    let line = |(life, row): &(LifeId, Row)| {
        let differs = row.server != row.client;
        let class = classes!("name", scene.life_classes(*life));
        html! {
            <tr class={classes!(differs.then_some("differs"))}>
                <th scope="row">
                    <button {class} onclick={scene.ask(Question::Life(*life))}>
                        { scene.recording.label(*life) }
                    </button>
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

fn cell(seen: Seen) -> Html {
    match seen {
        Some((hp, x)) => {
            html! {
                <>
                    <span>{ t!("reconnect-hp", hp = hp) }</span>
                    { " " }
                    <span>{ t!("reconnect-position", x = x) }</span>
                </>
            }
        }
        None => t!("reconnect-unseen").into(),
    }
}

fn rows<'a>(player: &Player<'a>) -> BTreeMap<LifeId, Row<'a>> {
    let mut rows = BTreeMap::<_, Row>::new();
    for (life, seen) in on_server(player) {
        rows.entry(life).or_default().server = Some(seen);
    }
    for (life, seen) in on_client(player) {
        rows.entry(life).or_default().client = Some(seen);
    }
    rows
}

/// The living entities within sight of the player's own.
fn on_server<'a>(player: &Player<'a>) -> Vec<(LifeId, (&'a str, &'a str))> {
    let (recording, cursor) = (&*player.scene.recording, player.scene.cursor);
    let living = recording.lives_in("entities", cursor).filter(|&life| !recording.has_ended(life, cursor));
    let fields =
        |life| Some((life, (recording.field(life, "hp", cursor)?, recording.field(life, "x", cursor)?)));
    let mut entities: Vec<_> = living.filter_map(fields).collect();
    let own = entities.iter().find(|(life, _)| player.has_session() && recording.label(*life) == player.name);
    let centre = own.and_then(|(_, (_, x))| x.parse::<i64>().ok());
    let sight = recording.state("sight", cursor).and_then(|sight| sight.parse::<u64>().ok());
    let near = |x: &str| Some(x.parse::<i64>().ok()?.abs_diff(centre?) <= sight?);
    entities.retain(|(_, (_, x))| near(x) == Some(true));
    entities
}

/// A client records each entity that it shows as `Ana.sees.E2` = `wolf, hp 30, x 3`.
fn on_client<'a>(player: &Player<'a>) -> Vec<(LifeId, (&'a str, &'a str))> {
    let (recording, cursor) = (&*player.scene.recording, player.scene.cursor);
    let prefix = format!("{}.sees.E", player.name);
    let entity = |(path, value): (&str, &'a str)| {
        let slot = recording.find_slot(recording.find_space("entities")?, path.strip_prefix(&prefix)?)?;
        let seen = value.rsplit_once(", hp ")?.1.split_once(", x ")?;
        Some((*recording.lives_of(slot, cursor).first()?, seen))
    };
    recording
        .states_under(&prefix, cursor)
        .filter(|(path, _)| player.wrote(path))
        .filter_map(entity)
        .collect()
}
