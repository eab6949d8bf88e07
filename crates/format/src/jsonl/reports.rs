//! What engines write in a log by themselves: their reports of a dead object, and the frames of a call stack.

use std::borrow::Cow;

use crate::event::is_integer;

/// An engine's report that the game used an object which was gone.
pub(super) struct Report<'a> {
    pub detail: &'a str,
    pub place: Option<String>,
}

/// The report that starts on this line.
pub(super) fn report(line: &str) -> Option<Report<'_>> {
    let placeless = |detail| Report { detail, place: None };
    unity(line).or_else(|| godot(line)).map(placeless).or_else(|| bevy(line))
}

fn unity(line: &str) -> Option<&str> {
    Some(&line[line.find("MissingReferenceException: ")?..])
}

/// A game may print these words too, so the line must also look like an error.
fn godot(line: &str) -> Option<&str> {
    const OPENINGS: [&str; 5] = ["Invalid ", "Attempt", "Trying to ", "Cannot ", "Left operand "];
    if !["previously freed", "freed instance", "a freed object"].iter().any(|words| line.contains(words)) {
        return None;
    }
    // The second is how the editor's debugger copies an error.
    let marked = line.split_once("ERROR:").or_else(|| line.strip_prefix("E ")?.split_once(": "));
    let bare = || OPENINGS.iter().any(|opening| line.starts_with(opening)).then_some(line);
    marked.map(|(_, detail)| detail.trim_start()).or_else(bare)
}

/// From 0.16 on it names no caller. The place in `despawned by` is the despawn's, so it stays in the text.
fn bevy(line: &str) -> Option<Report<'_>> {
    if let Some((_, rest)) = line.split_once("error[B0003]: ") {
        let (caller, detail) = rest.split_at(rest.find("Could not")?);
        let detail = detail.split(" See: http").next()?;
        return Some(Report { detail, place: rust_place(caller) });
    }
    let detail = &line[line.find("The entity with ID ")?..];
    let is_gone =
        [" does not exist", " was despawned", " is invalid"].iter().any(|words| detail.contains(words));
    let is_bevys =
        ["bevy", "error in command", "Entity despawned: "].iter().any(|words| line.contains(words));
    (is_gone && is_bevys).then_some(Report { detail, place: None })
}

/// For the line with which Rust opens a panic, its place if that is the game's own.
pub(super) fn panic(line: &str) -> Option<Option<String>> {
    let (_, place) = line.strip_prefix("thread '")?.split_once(" panicked at ")?;
    Some(rust_place(place))
}

/// `src/main.rs:18:11:` without its column.
fn rust_place(text: &str) -> Option<String> {
    let (place, _) = text.trim_end_matches([':', ' ']).rsplit_once(':')?;
    let is_library = [".cargo", "/rustc/", "bevy_ecs"].iter().any(|folder| place.contains(folder));
    (is_place(place) && !is_library).then(|| place.to_owned())
}

/// What a line below an event or a report is to it.
pub(super) enum Below {
    /// A frame of the game's own code, with its place.
    Own(String),
    /// More of the same message, or another frame.
    More,
    Unrelated,
}

pub(super) fn below(line: &str) -> Below {
    const MORE: [&str; 10] = [
        "UnityEngine.",
        "(at ",
        "(Filename: ",
        "(wrapper ",
        "Your script should either",
        "You probably need to reassign",
        "GDScript backtrace",
        "<C++ ",
        "at: ",
        "At: ",
    ];
    if let Some(place) = unity_place(line).or_else(|| godot_place(line)) {
        return Below::Own(place);
    }
    let is_call =
        line.ends_with(')') && line.split('(').next().is_some_and(|name| !name.trim_end().contains(' '));
    let is_frame = is_call || line.starts_with("at ") || line.starts_with("0x");
    if is_frame || MORE.iter().any(|words| line.contains(words)) { Below::More } else { Below::Unrelated }
}

/// Whether the line shows that the log is Unity's.
pub(super) fn is_unitys(line: &str) -> bool {
    ["UnityEngine.", "Initialize engine version", "(Filename: "].iter().any(|words| line.contains(words))
}

/// `Bow:Shoot () (at Assets/Bow.cs:18)`, `at Bow.Shoot () [0x0001] in C:\Bow.cs:18` or `(Filename: Bow.cs Line: 18)`.
fn unity_place(line: &str) -> Option<String> {
    const NAMESPACES: [&str; 5] = ["UnityEngine.", "UnityEditor.", "Unity.", "System.", "Tickscope."];
    const FOLDERS: [&str; 3] = ["PackageCache", "Packages/", "Tickscope.cs"];
    let (call, place) = line
        .rsplit_once("(at ")
        .or_else(|| line.rsplit_once("] in "))
        .or_else(|| line.split_once("(Filename: "))?;
    let place = place.trim_end_matches(')').replace(" Line: ", ":");
    let function = call.split('(').next()?.split_whitespace().next_back().unwrap_or_default();
    let is_library = NAMESPACES.iter().any(|name| function.starts_with(name))
        || FOLDERS.iter().any(|name| place.contains(name));
    (is_place(&place) && place.contains(".cs:") && !is_library).then_some(place)
}

/// `at: land (res://arrow.gd:52)`, `[0] land (res://arrow.gd:52)` or `<Stack Trace> arrow.gd:52 @ land()`.
fn godot_place(line: &str) -> Option<String> {
    let is_frame = line.contains("at: ") || line.contains("At: ") || line.starts_with('[');
    let place = match line.find("res://") {
        Some(start) if is_frame => line[start..].trim_end_matches([')', '.']),
        _ => line.strip_prefix('<')?.split_once('>')?.1.split(" @ ").next()?.trim(),
    };
    (is_place(place) && !place.contains(".cpp:") && !place.contains(".h:")).then(|| place.to_owned())
}

fn is_place(text: &str) -> bool {
    text.rsplit_once(':').is_some_and(|(_, line)| is_integer(line) && line != "0")
}

/// The line without a terminal's colour codes.
pub(super) fn uncoloured(line: &str) -> Cow<'_, str> {
    let Some((start, rest)) = line.split_once("\x1B[") else { return line.into() };
    let pieces = rest.split("\x1B[").map(|piece| piece.split_once('m').map_or(piece, |(_, text)| text));
    std::iter::once(start).chain(pieces).collect()
}
