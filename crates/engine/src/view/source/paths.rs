//! Matches a recorded path to the files that a person gave. The two seldom agree in full, since a game
//! records paths on the machine that built it.

use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    pub index: usize,
    /// The two paths name different folders, or another file fits as well.
    pub is_doubtful: bool,
}

/// Which of `paths` is the recorded `file`: the first of those that share the most trailing parts with it.
pub fn best_match<'a>(file: &str, paths: impl Iterator<Item = &'a str>) -> Option<Match> {
    let score = |path: &str| {
        let pairs = parts(file).zip(parts(path));
        let shared =
            pairs.clone().take_while(|(recorded, given)| recorded.eq_ignore_ascii_case(given)).count();
        (shared, shared == pairs.count())
    };
    let scores: Vec<_> = paths.map(score).collect();
    let (index, &(shared, agrees)) = scores.iter().enumerate().min_by_key(|&(_, score)| Reverse(score))?;
    let has_rival = scores[index + 1..].contains(&scores[index]);
    (shared > 0).then_some(Match { index, is_doubtful: !agrees || has_rival })
}

/// Whether `tail` is the last whole parts of `path`, with either kind of slash.
pub fn path_ends_with(path: &str, tail: &str) -> bool {
    let mut own = parts(path);
    parts(tail).next().is_some() && parts(tail).all(|part| own.next() == Some(part))
}

/// The folders and the name that a copy of the file may share with `path`.
pub fn path_parts(path: &str) -> Vec<&str> {
    let mut all: Vec<_> = parts(path).collect();
    all.reverse();
    all
}

/// Whether `path` starts at a machine's root or drive, on any system. `res://` is a project's root.
pub fn is_rooted(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.get(1..2) == Some(":") || path.starts_with("file:")
}

/// From the file's name upwards. A root, a drive, `res://` and `..` say nothing of where a copy is.
fn parts(path: &str) -> impl Iterator<Item = &str> + Clone {
    let parts = path.rsplit(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    parts.take_while(|part| *part != ".." && !part.ends_with(':'))
}
