//! One undo and redo history for typing, switches and buttons, and one for each document.

use tickscope_session::Action;
use tickscope_systems::random::Random;
use tickscope_tests::gallery;
use tickscope_tests::page::Tab;

fn after(tab: &mut Tab, action: Action) -> String {
    tab.act(action);
    tab.text().to_owned()
}

#[test]
fn typing_and_a_switch_are_undone_and_redone_in_turn() {
    let first = gallery("arena/goblin");
    let mut tab = Tab::new(&first);
    tab.type_in("# note");
    let noted = format!("{first}# note");
    let switched = after(&mut tab, Action::SetSwitch("target", "handle".into()));
    assert_eq!(switched, noted.replace("target slot", "target handle"));
    assert_eq!(after(&mut tab, Action::Undo), noted);
    assert_eq!(after(&mut tab, Action::Undo), first);
    assert_eq!(after(&mut tab, Action::Undo), first);
    assert_eq!(after(&mut tab, Action::Redo), noted);
    assert_eq!(after(&mut tab, Action::Redo), switched);
    assert_eq!(after(&mut tab, Action::Redo), switched);
}

#[test]
fn each_typed_line_is_one_step_and_so_is_a_composed_word() {
    let mut tab = Tab::new("system arena\n");
    tab.type_in("tick\ntick");
    assert_eq!(after(&mut tab, Action::Undo), "system arena\ntick");
    for composing in ["ㅎ", "하", "한", "한ㄱ", "한그", "한글"] {
        tab.act(Action::Edit(format!("system arena\ntick{composing}").into()));
    }
    assert_eq!(after(&mut tab, Action::Undo), "system arena\ntick");
    assert_eq!(after(&mut tab, Action::Undo), "system arena\n");
}

#[test]
fn a_document_has_its_own_history_and_gets_it_back() {
    let mut tab = Tab::new("system arena\n");
    tab.type_in("tick");
    tab.open("system rooms\n");
    assert_eq!(after(&mut tab, Action::Undo), "system rooms\n");
    tab.open("system arena\ntick");
    assert_eq!(after(&mut tab, Action::Undo), "system arena\n");
}

fn random_edit(text: &str, random: &mut Random) -> Action {
    let mut characters: Vec<_> = text.chars().collect();
    let at = random.below(characters.len() as u64 + 1) as usize;
    match random.below(8) {
        0 => return Action::Append("tick".into()),
        1 => return Action::SetSwitch("target", ["slot", "handle"][at % 2].into()),
        2 => drop(characters.drain(at.saturating_sub(1)..at)),
        3 => characters.truncate(at.max(13)),
        key => characters.insert(at, ['a', '\n', '한', '🙂'][key as usize - 4]),
    }
    Action::Edit(String::from_iter(characters).into())
}

#[test]
fn undo_and_redo_give_only_texts_that_were_there_in_their_order() {
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let mut tab = Tab::new("system arena\n");
        let mut texts = vec![tab.text().to_owned()];
        for _ in 0..40 {
            let edit = random_edit(tab.text(), &mut random);
            texts.push(after(&mut tab, edit));
        }
        let mut earlier = texts.iter().rev().peekable();
        for _ in 0..40 {
            let undone = after(&mut tab, Action::Undo);
            while earlier.next_if(|text| **text != undone).is_some() {}
            assert!(earlier.peek().is_some(), "seed {seed}: {undone:?} was never there");
        }
        assert_eq!(tab.text(), texts[0]);
        (0..40).for_each(|_| tab.act(Action::Redo));
        assert_eq!(tab.text(), texts[40]);
    }
}
