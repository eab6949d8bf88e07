//! "Did you mean …?"

/// The candidate that `word` is probably a slip for.
pub fn near_miss<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 64;
    let word = word.to_lowercase();
    let length = word.chars().count();
    let allowed = if length > 4 { 2 } else { 1 };
    let close = candidates.into_iter().filter(|candidate| candidate.len().max(length) <= LONGEST);
    let scored = close.map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate));
    // A one-letter word is one slip away from every other.
    scored
        .filter(|&(slips, _)| slips <= allowed && slips < length)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, hit)| hit)
}
