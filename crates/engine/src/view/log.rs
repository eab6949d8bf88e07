//! The lines of the log.

use crate::recording::{Recording, Step};
use crate::slices::Meter;

/// The steps of the lines that have `filter` in them, in any case, as recorded or as `translated`. `None` stands
/// for all of them.
pub async fn matching(
    recording: &Recording,
    filter: &str,
    translated: impl Fn(&str) -> String,
    meter: &Meter,
) -> Option<Vec<Step>> {
    let wanted = Some(filter.to_lowercase()).filter(|wanted| !wanted.is_empty())?;
    let matches = |text: &str| text.to_lowercase().contains(&wanted);
    let mut steps = Vec::new();
    for &step in recording.logs() {
        let text = recording.log_text(step)?;
        let shown = translated(text);
        steps.extend((matches(text) || shown != text && matches(&shown)).then_some(step));
        meter.item().await;
    }
    Some(steps)
}
