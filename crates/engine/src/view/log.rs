//! The lines of the log.

use crate::recording::{Recording, Step};
use crate::slices::Meter;

/// The steps of the lines that have `filter` in them, in any case. `None` stands for all of them.
pub async fn matching(recording: &Recording, filter: &str, meter: &Meter) -> Option<Vec<Step>> {
    let wanted = Some(filter.to_lowercase()).filter(|wanted| !wanted.is_empty())?;
    let mut steps = Vec::new();
    for &step in recording.logs() {
        steps.extend(recording.log_text(step)?.to_lowercase().contains(&wanted).then_some(step));
        meter.item().await;
    }
    Some(steps)
}
