//! What was odd about the events without being a finding.

use rustc_hash::FxHashMap;
use tickscope_format::jsonl::excerpt;
use tickscope_format::message;
use tickscope_format::message::{Message, code};

use super::state::{Judge, Tally};

impl Judge {
    pub fn notices(&self) -> impl Iterator<Item = Message> {
        let counted = |id, count: u32| (count > 0).then(|| message!(id, count = count));
        let headers = self.later_headers;
        let ignored = self.ignored_rewinds;
        let notices = [
            (headers.count > 0)
                .then(|| message!("notice-later-headers", count = headers.count, line = headers.line)),
            self.misspelt_rule(),
            self.unknown_rule(),
            self.unchecked_rule(),
            (ignored.count > 0)
                .then(|| message!("notice-ignored-rewinds", count = ignored.count, line = ignored.line)),
            counted("notice-unknown-references", self.counts.unknown_references),
            counted("notice-stray-returns", self.counts.stray_returns),
            counted("notice-rewinds", self.now.rewinds),
            self.inherited_space(),
        ];
        notices.into_iter().flatten()
    }

    fn unknown_rule(&self) -> Option<Message> {
        let rule = code(excerpt(self.first_unknown_rule.as_ref()?));
        let Tally { count, line } = self.unknown_rules;
        Some(message!("notice-unknown-rule", rule = rule, line = line, more = count - 1))
    }

    /// A rule that every entry be used cannot be checked without the uses of the living.
    fn unchecked_rule(&self) -> Option<Message> {
        let mut containers = self.references.containers.iter().filter(|_| self.only_dead_uses);
        let (id, _) = containers.find(|(_, of)| of.rules.deliver || of.rules.every_tick)?;
        Some(message!("notice-unchecked-rule", container = code(excerpt(self.references.container_name(id)))))
    }

    fn inherited_space(&self) -> Option<Message> {
        let (name, space) = self.first_inherited_space.as_ref()?;
        Some(message!(
            "notice-inherited-space",
            line = self.inherited_spaces.line,
            more = self.inherited_spaces.count - 1,
            name = code(excerpt(name)),
            space = code(excerpt(space)),
        ))
    }

    /// Rules that check nothing, because the events spell the name of their container or space another way.
    fn misspelt_rule(&self) -> Option<Message> {
        let references = &self.references;
        let containers =
            references.containers.iter().map(|(id, of)| (references.container_name(id), of.is_used));
        let spaces = self.lives.spaces.iter().map(|(_, of)| (of.name.as_str(), !of.slots.is_empty()));
        let (declared, used) = misspelt(containers.collect()).or_else(|| misspelt(spaces.collect()))?;
        Some(message!("notice-misspelt-rule", declared = code(excerpt(declared)), used = code(excerpt(used))))
    }
}

/// Of names that are each in use or not: one that is not, and one that is and has the same letters.
fn misspelt(names: Vec<(&str, bool)>) -> Option<(&str, &str)> {
    let letters =
        |name: &str| name.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
    let with = |used| names.iter().filter(move |name| name.1 == used).map(|name| (letters(name.0), name.0));
    let unused: FxHashMap<_, _> = with(false).collect();
    if unused.is_empty() {
        return None;
    }
    with(true).find_map(|(letters, used)| Some((*unused.get(&letters)?, used)))
}
