//! Which findings the panel lists, and which lives one of them is about.

use tickscope_format::message::Message;

use crate::analysis::{findings, report};
use crate::recording::{LifeId, Recording, RowId, SlotId};

/// What a group is muted by. It holds for the same fault in a later run.
pub fn mute_key(recording: &Recording, group: usize) -> String {
    let finding = recording.findings().all[recording.findings().groups[group][0] as usize];
    format!("{} {}", finding.kind.name(), recording.at(finding.step).unwrap_or_default())
}

pub struct Listed {
    pub groups: Vec<usize>,
    /// How many groups are muted.
    pub muted: usize,
}

impl Listed {
    /// The groups that are not `muted`, and have each word of `filter` in their kind, place or headline.
    pub fn of(
        recording: &Recording,
        filter: &str,
        muted: &[String],
        words: impl Fn(&Message) -> String,
    ) -> Self {
        let all = &recording.findings().groups;
        let is_heard = |&group: &usize| muted.is_empty() || !muted.contains(&mute_key(recording, group));
        let mut groups: Vec<_> = (0..all.len()).filter(is_heard).collect();
        let muted = all.len() - groups.len();
        let filter = filter.to_lowercase();
        if !filter.trim().is_empty() {
            groups.retain(|&group| {
                let headline = words(&findings::headline(recording, all[group][0] as usize));
                let text = format!("{} {headline}", mute_key(recording, group)).to_lowercase();
                filter.split_whitespace().all(|word| text.contains(word))
            });
        }
        Self { groups, muted }
    }
}

/// The slots of the lives that a finding's story names, in order.
pub fn slots_of(recording: &Recording, finding: usize) -> Vec<SlotId> {
    let lives = report::finding(recording, finding).lives;
    let slot = |number: u32| recording.lives()[LifeId::from_index(number as usize)].slot;
    let mut slots: Vec<_> = lives.iter().map(|life| slot(life.number)).collect();
    slots.sort_unstable();
    slots.dedup();
    slots
}
