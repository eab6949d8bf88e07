//! Korean wording: particles, and the text that systems record.

use tickscope_engine::analysis::findings;
use tickscope_format::message;
use tickscope_format::message::{Catalogue, Part};
use tickscope_format::wording::{Language, Wording};
use tickscope_tests::{gallery, run};

pub static CATALOGUE: Catalogue =
    Catalogue { files: &[["", PARTICLES]], builds_on: &[&tickscope_session::CATALOGUE] };
const PARTICLES: &str = "
all = { $word }은(는) { $word }이(가) { $word }을(를) { $word }과(와) { $word }(으)로 { $word }(이)라는
";

fn korean() -> Wording {
    Wording::new(Language::Korean)
}

#[test]
fn a_particle_follows_the_last_sound() {
    let vowel = "생애 2 4 5 9 E12 T5 1000000000000 Goblin-A HP hp id Wolf Orc seat event Ana resolve() “큐”";
    let consonant = "슬롯 0 3 6 10 20 100 E0 10000 M N slot tick Goblin item None Kong drop f(3) “틱”";
    let rieul = "핸들 1 7 8 E21 L R handle pool";
    let wording = korean();
    for (words, particles) in [
        (vowel, "는 가 를 와 로 라는"),
        (consonant, "은 이 을 과 으로 이라는"),
        (rieul, "은 이 을 과 로 이라는"),
    ] {
        for word in words.split(' ') {
            let said = wording.text(&message!("all", word = word));
            assert_eq!(said.replace(word, ""), particles, "{word}");
        }
    }
}

#[test]
fn a_persons_text_is_never_taken_for_a_particle() {
    let said = korean().text(&message!("say-log", text = "나은(는)"));
    assert_eq!(said, "로그 출력: 나은(는)");
}

#[test]
fn a_particle_follows_a_life_as_it_is_shown() {
    let recording = run(&gallery("arena/goblin"));
    let message =
        message!("finding-double-despawn", life = recording.life_name(recording.lives().id(0).unwrap()));
    let after = |shown: &str| korean().parts_naming(&message, &|_| shown.to_owned()).remove(1);
    assert_eq!(after("Goblin-A"), Part::Text("가 두 번 제거되었습니다.".into()));
    assert_eq!(after("Goblin-A #3"), Part::Text("이 두 번 제거되었습니다.".into()));
}

#[test]
fn a_systems_text_is_translated_and_a_games_is_not() {
    let finding = |recording| korean().text(&findings::headline(&recording, 0));
    assert_eq!(
        finding(run(&gallery("arena/goblin"))),
        "“피해 35”의 대상은 Goblin-A지만, 나중에 슬롯 E0을 차지한 Goblin-B에 도달했습니다."
    );
    let game = r#"{"ev":"check","name":"a restart keeps every session","ok":false,"detail":"35 damage"}"#;
    assert_eq!(
        finding(tickscope_engine::recording::read(game.as_bytes()).unwrap()),
        "“a restart keeps every session” 규칙이 깨졌습니다. 35 damage."
    );
}

#[test]
fn a_tag_may_have_a_region() {
    let (korean, english) = (Some(Language::Korean), Some(Language::English));
    assert_eq!(
        ["ko-KR", "KO", "en-GB", "kok", ""].map(Language::from_tag),
        [korean, korean, english, None, None]
    );
}
