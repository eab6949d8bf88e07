//! The steps at which a built-in system's switches took effect.

use crate::table::Step;

/// No system has as many, so a file that names more cannot make every story long.
const MOST_SWITCHES: usize = 16;

#[derive(Clone, Default)]
pub struct SwitchReads {
    /// Rising.
    pub steps: Vec<Step>,
    by_name: Vec<(String, Vec<Step>)>,
}

impl SwitchReads {
    pub(crate) fn add(&mut self, name: &str, step: Step) {
        self.steps.push(step);
        if let Some((_, steps)) = self.by_name.iter_mut().find(|(known, _)| known == name) {
            steps.push(step);
        } else if self.by_name.len() < MOST_SWITCHES {
            self.by_name.push((name.to_owned(), vec![step]));
        }
    }

    /// Keeps, of those before `horizon`, only the latest of each switch.
    pub(crate) fn forget_before(&mut self, horizon: Step) {
        for (_, reads) in &mut self.by_name {
            reads.drain(..reads.partition_point(|&read| read < horizon).saturating_sub(1));
        }
        self.steps = self.by_name.iter().flat_map(|(_, reads)| reads).copied().collect();
        self.steps.sort_unstable();
    }

    pub fn contains(&self, step: Step) -> bool {
        self.steps.binary_search(&step).is_ok()
    }

    /// For each switch that had taken effect by `until`, the time that is nearest to any of `steps`.
    pub(crate) fn nearest(&self, steps: &[Step], until: Step) -> Vec<Step> {
        let nearest_of = |(_, reads): &(String, Vec<Step>)| {
            let reads = &reads[..reads.partition_point(|&read| read <= until)];
            let around = |&step: &Step| {
                let next = reads.partition_point(|&read| read < step);
                reads
                    .iter()
                    .skip(next.saturating_sub(1))
                    .take(2)
                    .map(move |&read| (read.abs_diff(step), read))
            };
            steps.iter().flat_map(around).min().map(|(_, read)| read)
        };
        self.by_name.iter().filter_map(nearest_of).collect()
    }
}
