//! Asks of a recording what the panels and the command line ask.

use tickscope_engine::analysis::breakpoints::Breakpoint;
use tickscope_engine::analysis::compare::{Comparison, Runs};
use tickscope_engine::analysis::flow::Subject;
use tickscope_engine::analysis::why::Question;
use tickscope_engine::analysis::{align, breakpoints, findings, flow, narrate, report, tone, why};
use tickscope_engine::recording::{Recording, Step};
use tickscope_engine::view::motion::Motion;
use tickscope_engine::view::selection::Selection;
use tickscope_engine::view::slots::SlotTable;
use tickscope_engine::view::timeline::Axis;
use tickscope_engine::view::{code, motion, script, slots, source, timeline};
use tickscope_format::message::Message;
use tickscope_format::wording::{Language, Wording};
use tickscope_systems::random::Random;

thread_local! {
    /// Wasm has only English built in.
    static WORDINGS: Vec<Wording> =
        Language::ALL.into_iter().take(if cfg!(target_arch = "wasm32") { 1 } else { 2 }).map(Wording::new).collect();
}

/// Words a message in each language. A debug build asserts that it and its arguments exist.
pub fn say(message: &Message) {
    WORDINGS.with(|wordings| wordings.iter().for_each(|wording| drop(wording.text(message))));
}

fn below(bound: usize, random: &mut Random) -> usize {
    random.below(bound as u64) as usize
}

fn any_step(recording: &Recording, random: &mut Random) -> Step {
    below(recording.len(), random) as Step
}

pub fn ask_everything(recording: &Recording, random: &mut Random) {
    findings::notices(recording).iter().chain(&findings::coverage(recording)).for_each(say);
    for group in recording.findings().groups.iter().take(12) {
        let finding = report::finding(recording, group[0] as usize);
        finding.story.iter().map(|clause| &clause.message).chain([&finding.message]).for_each(say);
    }
    show(recording, &Selection::opening(recording), motion::opening(recording));
    for cursor in [0, any_step(recording, random), any_step(recording, random), recording.last_step()] {
        say(&narrate(recording, cursor));
        for question in questions(recording, random) {
            show(recording, &Selection::asking(recording, question, cursor), cursor);
        }
        move_from(recording, cursor);
        draw_slots(recording, cursor);
        draw_timeline(recording, cursor);
        draw_code(recording, cursor);
    }
}

/// About anything in the recording, whether or not the cursor has got to it.
fn questions(recording: &Recording, random: &mut Random) -> Vec<Question> {
    let mut questions = vec![Question::Event(any_step(recording, random))];
    questions.extend(recording.holds().id(below(recording.holds().len(), random)).map(Question::Item));
    let faults = recording.findings().all.len();
    questions.extend((faults > 0).then(|| Question::Finding(below(faults, random))));
    if let Some(life) = recording.lives().id(below(recording.lives().len(), random)) {
        let field = || "hp".to_owned();
        questions.extend([Question::Life(life), Question::Holders(life)]);
        questions.extend([Question::Field(life, field()), Question::History(life, field())]);
    }
    random.shuffle(&mut questions);
    questions.truncate(3);
    questions
}

/// Why and Value flow.
pub fn show(recording: &Recording, selection: &Selection, cursor: Step) {
    if let Some((question, asked_at)) = &selection.question {
        let explanation = why::explain(recording, question, *asked_at);
        for clause in explanation.because.iter().take(8).chain([&explanation.answer]) {
            assert!(clause.step <= recording.last_step());
            say(&clause.message);
        }
    }
    if let Some(subject) = selection.subject.or_else(|| Subject::near(recording, cursor)) {
        say(&subject.title(recording));
        for node in flow::flow(recording, subject, cursor).nodes.iter().take(12) {
            assert!(node.step <= cursor && !node.to_string().is_empty());
        }
        assert!(flow::next_step(recording, subject, cursor, true).is_none_or(|step| step > cursor));
        assert!(flow::next_step(recording, subject, cursor, false).is_none_or(|step| step < cursor));
    }
}

fn move_from(recording: &Recording, cursor: Step) {
    use Motion::{Back, BackOver, End, Forward, NextTick, Out, Over, PreviousTick, Start};
    let motions = [Start, End, Back, Forward, Over, BackOver, Out, NextTick, PreviousTick];
    let mut landings = motions.map(|motion| motion::moved(recording, cursor, motion)).to_vec();
    let mut stops =
        breakpoints::suggestions(recording, if cursor.is_multiple_of(2) { "" } else { "e" }, 4).stops;
    stops.extend(
        tickscope_engine::analysis::find::find_lives(recording, "0", 1).into_iter().map(Breakpoint::Life),
    );
    stops.iter().for_each(|stop| say(&stop.title(recording)));
    landings.extend(breakpoints::next_stop(recording, &stops, cursor, cursor.is_multiple_of(3)));
    if let Some(line) = script::running_line(recording, cursor) {
        script::mark(recording, line, cursor);
        landings.extend(motion::after_line(recording, line, cursor));
    }
    assert!(landings.iter().all(|&step| step <= recording.last_step()));
    let _ = (tone(recording, cursor), Subject::recent(recording, cursor, 4));
    let _ = source::place_near(recording, cursor).map(|place| place.short());
}

fn draw_slots(recording: &Recording, cursor: Step) {
    for space in slots::spaces(recording, cursor).into_iter().take(3) {
        let table = SlotTable::new(recording, space, cursor);
        (0..table.len()).take(4).chain(table.len().checked_sub(1)).for_each(|index| drop(table.row(index)));
        slots::lists(recording, Some(&table), cursor, 8);
    }
}

fn draw_timeline(recording: &Recording, cursor: Step) {
    let axis = Axis(recording);
    let window = axis.window(&axis.extent(), cursor, recording.about(cursor).hold);
    assert!(window.start < window.end && window.end.is_finite());
    assert!(axis.marks(&window, 10).len() <= 20 && axis.step_at(window.end) <= recording.last_step());
    for lane in recording.lanes().ids().take(timeline::lane_count(recording, cursor).min(4)) {
        timeline::lane(recording, lane, &window, cursor, &[]);
    }
}

pub fn compare(runs: Runs<'_>, random: &mut Random) {
    let comparison = Comparison::new(runs);
    let any = random.pick(&comparison.positions).copied();
    for cursors in [any, comparison.first_path, comparison.first_state].into_iter().flatten() {
        comparison.differences(runs, cursors, 4).iter().for_each(|difference| say(&difference.what));
        for (side, subject) in comparison.subjects(runs, cursors).into_iter().enumerate() {
            show(runs[side], &Selection { subject, ..Selection::default() }, cursors[side]);
        }
    }
    // As after an edit, which keeps the cursor and the selection where it can.
    let cursor = any_step(runs[0], random);
    let selection = Selection::asking(runs[0], questions(runs[0], random).swap_remove(0), cursor);
    show(runs[1], &selection.carried_over(runs[0], runs[1]), align::carry_over(runs[0], runs[1], cursor));
}

fn draw_code(recording: &Recording, cursor: Step) {
    code::variables(recording, cursor);
    code::output(recording, cursor);
    code::ending(recording);
    for forward in [true, false] {
        assert!(code::moved(recording, cursor, code::LineMotion::Out, forward) <= recording.last_step());
    }
    let file = code::just_ran(recording, cursor).map_or("", |place| place.file);
    code::notes(recording, file, |_| true, cursor).iter().flat_map(|note| &note.changes).for_each(say);
    let diagram = code::Diagram::at(recording, cursor, &Default::default(), None, 600.0);
    for write in diagram.cards.iter().flat_map(|card| &card.rows).filter_map(|row| row.write).take(20) {
        say(&code::last_write(recording, write, cursor).0);
        code::Lineage::of(recording, write).hops.iter().flat_map(|hop| &hop.wait).for_each(say);
    }
}
