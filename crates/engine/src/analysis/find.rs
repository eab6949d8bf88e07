//! Finding a life by its label or its id.

use tickscope_format::event::Id;

use crate::recording::{LifeId, Recording, RowId};
use crate::slices::{Meter, at_once};

/// Lives, ended ones too, whose id is `query`, then those whose label contains it.
pub fn find_lives(recording: &Recording, query: &str, most: usize) -> Vec<LifeId> {
    at_once(find_lives_in_slices(recording, query, most, &Meter::default()))
}

pub async fn find_lives_in_slices(
    recording: &Recording,
    query: &str,
    most: usize,
    meter: &Meter,
) -> Vec<LifeId> {
    let query = query.trim().trim_matches('"');
    if query.is_empty() {
        return Vec::new();
    }
    let mut found = with_id(recording, query, most, meter).await;
    let mut has_id = vec![false; recording.lives().len()];
    found.iter().for_each(|life| has_id[life.index()] = true);
    let wanted = query.to_lowercase();
    for life in recording.lives().ids() {
        if found.len() == most {
            break;
        }
        let fits = recording.lives()[life].spawned && recording.label(life).to_lowercase().contains(&wanted);
        found.extend((fits && !has_id[life.index()]).then_some(life));
        meter.item().await;
    }
    found
}

/// Takes an id as a trace writes it, or as the page shows it: `E0`, `E0 · gen 2`.
async fn with_id(recording: &Recording, query: &str, most: usize, meter: &Meter) -> Vec<LifeId> {
    let query = query.replace(" · gen ", "v").replace(" gen ", "v");
    let mut found = Vec::new();
    for space in recording.spaces().ids() {
        let prefix = &recording.spaces()[space].prefix;
        let has_prefix = query.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
        let spellings = [query.as_str(), if has_prefix { &query[prefix.len()..] } else { "" }].map(Id::parse);
        let Some((slot, id)) =
            spellings.into_iter().find_map(|id| Some((recording.find_slot(space, id.slot)?, id)))
        else {
            continue;
        };
        for &life in &recording.slots()[slot].lives {
            if found.len() == most {
                return found;
            }
            let fits =
                recording.generation(life).zip(id.generation).is_none_or(|(own, wanted)| own == wanted);
            found.extend(fits.then_some(life));
            meter.item().await;
        }
    }
    found
}
