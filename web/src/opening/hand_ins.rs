//! Reading the files that a class has handed in.

use tickscope_course::{looks_like_hand_in, looks_like_lesson};
use tickscope_format::{limits, text};
use tickscope_session::GradebookAction;

use crate::browser::files::SourceFile;

const SAMPLE_BYTES: f64 = 256.0;

/// A game's folder may have thousands of JSON files, so only one that was picked by itself is looked into.
pub async fn are_among(files: &[SourceFile]) -> bool {
    for file in files {
        let is_sampled = file.has_ending("json") && !file.in_folder();
        let start = if is_sampled { file.read(0.0, SAMPLE_BYTES).await } else { None };
        if looks_like_hand_in(file.name(), &start.unwrap_or_default()) {
            return true;
        }
    }
    false
}

/// A file that cannot be read comes as an empty one, and so is named as damaged.
pub async fn read(files: Vec<SourceFile>) -> GradebookAction {
    let mut hand_ins = Vec::new();
    let mut lessons = Vec::new();
    for file in files {
        let bytes = file.read(0.0, limits::LESSON_BYTES.most as f64 + 1.0).await.unwrap_or_default();
        let is_meant =
            !file.in_folder() || file.has_ending("json") || looks_like_hand_in(file.name(), &bytes);
        match text::decode(&bytes) {
            Ok(text) if looks_like_lesson(&file.path, &text) => lessons.push(text),
            _ => hand_ins.extend(is_meant.then_some((file.path, bytes))),
        }
    }
    GradebookAction::Add(hand_ins, lessons)
}
