//! No draft leaves unless its writer deletes it.

use tickscope_session::storage::Store;
use tickscope_tests::page::{Storage, Tab};

const ARENA: &str = "system arena\n";

#[test]
fn two_tabs_that_edit_by_turns_keep_one_draft_each() {
    let storage = Storage::new();
    let mut one = Tab::sharing(ARENA, &storage);
    one.type_in("# unrelated");
    one.open(ARENA);
    let mut other = Tab::sharing(ARENA, &storage);
    for _ in 0..40 {
        one.type_in("#");
        other.type_in("\n");
    }
    assert_eq!(one.drafts(), [other.text(), one.text(), "system arena\n# unrelated"]);
}

#[test]
fn two_tabs_that_edit_one_draft_keep_both_edits() {
    let storage = Storage::new();
    let mut one = Tab::sharing(ARENA, &storage);
    one.type_in("# mine");
    let mut other = Tab::sharing(one.text(), &storage);
    one.type_in("1");
    other.type_in("2");
    assert_eq!(one.drafts(), ["system arena\n# mine2", "system arena\n# mine1"]);
}

#[test]
fn there_is_no_limit_on_drafts_and_typing_through_one_keeps_it() {
    let mut tab = Tab::new(ARENA);
    for number in 0..50 {
        tab.open(ARENA);
        tab.type_in(&format!("# {number}"));
    }
    assert_eq!(tab.drafts().len(), 50);
}

#[test]
fn a_deleted_draft_stays_away_from_every_tab_until_it_is_restored() {
    let storage = Storage::new();
    let mut one = Tab::sharing(ARENA, &storage);
    let mut other = Tab::sharing(ARENA, &storage);
    one.type_in("#1");
    one.open(ARENA);
    one.change_drafts(|drafts| drafts.delete("system arena\n#1"));
    other.type_in("\n");
    assert_eq!(one.drafts(), ["system arena\n\n"]);
    one.change_drafts(|drafts| drafts.restore("system arena\n#1"));
    assert_eq!(other.drafts(), ["system arena\n\n", "system arena\n#1"]);
}

#[test]
fn with_storage_blocked_a_draft_lasts_the_visit_and_is_stored_once_it_can_be() {
    let storage = Storage::new();
    storage.quota.set(0);
    let mut tab = Tab::sharing(ARENA, &storage);
    tab.type_in("# note");
    assert!(!tab.is_kept);
    tab.open("system rooms\n");
    assert_eq!(tab.drafts(), ["system arena\n# note"]);
    storage.quota.set(usize::MAX);
    tab.open(ARENA);
    assert_eq!(Tab::sharing(ARENA, &storage).drafts(), ["system arena\n# note"]);
}

#[test]
fn deleting_drafts_makes_room_in_a_full_store() {
    let storage = Storage::new();
    let mut tab = Tab::sharing(ARENA, &storage);
    let long = |mark: &str, times| format!("{ARENA}#{}", mark.repeat(times));
    for text in [long("a", 500), long("b", 500)] {
        tab.change_drafts(|drafts| drafts.restore(&text));
    }
    storage.quota.set(1300);
    tab.change_drafts(|drafts| drafts.restore(&long("c", 1000)));
    for text in [long("a", 500), long("b", 500)] {
        tab.change_drafts(|drafts| drafts.delete(&text));
    }
    assert_eq!(Tab::sharing(ARENA, &storage).drafts(), [long("c", 1000)]);
}

#[test]
fn what_a_later_version_stored_is_never_overwritten() {
    let storage = Storage::new();
    let later = r#"{"version":2,"text":[]}"#;
    storage.set("tickscope.drafts", later);
    let mut tab = Tab::sharing(ARENA, &storage);
    tab.type_in("#");
    assert_eq!(storage.get("tickscope.drafts").as_deref(), Some(later));
    assert_eq!(tab.drafts(), ["system arena\n#"]);
}
