//! A system's code, as the Source panel shows it.

use tickscope_engine::view::source::Listing;

/// The line of logic that `line` is or tells of.
pub(crate) fn logic_line(file: &str, code: &str, line: u32) -> u32 {
    let listing = Listing::new(file, code, true).without_recording();
    listing.row_of(line).map_or(line, |row| listing.lines[row].number)
}

/// That line as the Source panel shows it.
pub(crate) fn line_text(file: &str, code: &str, line: u32) -> String {
    let listing = Listing::new(file, code, true).without_recording();
    let spans = listing.row_of(line).into_iter().flat_map(|row| &listing.lines[row].spans);
    spans.map(|span| span.text.as_str()).collect::<String>().trim().to_owned()
}
