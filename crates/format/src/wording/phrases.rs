//! Translates finished English text by a table, so that a recording is the same bytes in every language.
//!
//! A line of a table is `hit of {amount} from {source} => {source}에서 온 타격 {amount}`. The first line
//! that fits is used, though one with no placeholder wins wherever it stands. On the right, `{*name}` has
//! what it stands for translated in turn. The lines after `[lives]` are for the labels of lives alone,
//! which keeps the rest from touching a label that a person chose.

use super::particles;

/// No phrase is this long, and the bound keeps `{*name}` from nesting deeply.
const LONGEST: usize = 400;

#[derive(Default)]
pub struct Phrases {
    texts: Vec<Phrase>,
    lives: Vec<Phrase>,
}

struct Phrase {
    english: &'static str,
    translated: &'static str,
}

impl Phrases {
    pub fn parse(table: &'static str) -> Self {
        let (texts, lives) = table.split_once("[lives]").unwrap_or((table, ""));
        let phrases = |section: &'static str| {
            let lines = section.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
            let pairs = lines.map(|line| line.split_once(" => ").expect("each line has two sides"));
            let mut phrases: Vec<_> =
                pairs.map(|(english, translated)| Phrase { english, translated }).collect();
            phrases.sort_by_key(|phrase| phrase.english.contains('{'));
            phrases
        };
        Self { texts: phrases(texts), lives: phrases(lives) }
    }

    pub fn text(&self, english: &str) -> Option<String> {
        self.translate(&self.texts, english)
    }

    pub fn life(&self, label: &str) -> Option<String> {
        self.translate(&self.lives, label)
    }

    fn translate(&self, phrases: &[Phrase], english: &str) -> Option<String> {
        if english.len() > LONGEST {
            return None;
        }
        let (phrase, found) = phrases.iter().find_map(|phrase| Some((phrase, phrase.fit(english)?)))?;
        let (start, holes) = split(phrase.translated);
        let mut text = start.to_owned();
        for (name, after) in holes {
            let (_, value) = found.iter().find(|(own, _)| *own == name.trim_start_matches('*'))?;
            let nested = name.starts_with('*').then(|| self.text(value)).flatten();
            text.push_str(nested.as_deref().unwrap_or(value));
            text.push_str(&particles::resolve(&text, after));
        }
        Some(text)
    }
}

impl Phrase {
    /// What each placeholder stands for in `text`: as little as it can, and never nothing.
    fn fit<'a>(&self, text: &'a str) -> Option<Vec<(&'static str, &'a str)>> {
        let (start, holes) = split(self.english);
        let (mut rest, mut holes, mut found) = (text.strip_prefix(start)?, holes.peekable(), Vec::new());
        while let Some((name, after)) = holes.next() {
            let value;
            (value, rest) = match holes.peek() {
                Some(_) => rest.split_once(after)?,
                None => (rest.strip_suffix(after)?, ""),
            };
            found.push((name, Some(value).filter(|value| !value.is_empty())?));
        }
        rest.is_empty().then_some(found)
    }
}

/// The text before the first placeholder, then each placeholder with the text after it.
fn split(side: &str) -> (&str, impl Iterator<Item = (&str, &str)>) {
    let mut pieces = side.split('{');
    (pieces.next().unwrap_or_default(), pieces.filter_map(|piece| piece.split_once('}')))
}
