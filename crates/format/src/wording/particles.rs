//! Korean particles, whose form depends on the last sound of the word before them.
//!
//! A catalogue cannot know that word, so it writes both forms in the customary way: `{ $life }이(가)`.

/// How a word ends when it is read aloud in Korean.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Vowel,
    /// ㄹ, which is a consonant to every particle but 로.
    Rieul,
    Consonant,
}

use Ending::{Consonant, Rieul, Vowel};

/// As written, after a consonant, and after a vowel.
const PARTICLES: &[(&str, &str, &str)] = &[
    ("은(는)", "은", "는"),
    ("이(가)", "이", "가"),
    ("을(를)", "을", "를"),
    ("과(와)", "과", "와"),
    ("와(과)", "과", "와"),
    ("이어야(여야)", "이어야", "여야"),
    ("(으)로", "으로", "로"),
    ("(이)", "이", ""),
];

/// Chooses each particle in `text`, which comes after `before`. After no word at all, both forms stay.
pub fn resolve(before: &str, text: &str) -> String {
    let mut done = String::new();
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let Some(&(written, closed, open)) = PARTICLES.iter().find(|(both, ..)| rest.starts_with(both))
        else {
            done.push(next);
            rest = &rest[next.len_utf8()..];
            continue;
        };
        done.push_str(match ending(&done).or_else(|| ending(before)) {
            Some(Rieul) if open == "로" => open,
            Some(Rieul | Consonant) => closed,
            Some(Vowel) => open,
            None => written,
        });
        rest = &rest[written.len()..];
    }
    done
}

/// Quotes, brackets and other signs are not read aloud.
fn ending(text: &str) -> Option<Ending> {
    let text = text.trim_end_matches(|character: char| !character.is_alphanumeric());
    let tail = |of: fn(char) -> bool| &text[text.trim_end_matches(of).len()..];
    match text.chars().next_back()? {
        // Syllables are numbered with their 28 endings running fastest.
        syllable @ '가'..='힣' => Some(match (syllable as u32 - '가' as u32) % 28 {
            0 => Vowel,
            8 => Rieul,
            _ => Consonant,
        }),
        '0'..='9' => Some(of_number(tail(|character| character.is_ascii_digit()))),
        'A'..='Z' | 'a'..='z' => Some(of_latin(tail(|character| character.is_ascii_alphabetic()))),
        _ => None,
    }
}

fn of_number(digits: &str) -> Ending {
    let significant = digits.trim_end_matches('0');
    match (significant.bytes().next_back(), digits.len() - significant.len()) {
        (Some(b'1' | b'7' | b'8'), 0) => Rieul,
        (Some(b'2' | b'4' | b'5' | b'9'), 0) => Vowel,
        // 조. The other round numbers end in 영, 십, 백, 천, 만, 억 or 경.
        (Some(_), 12..=15) => Vowel,
        _ => Consonant,
    }
}

/// A capital, or letters with no vowel, are read by name. A word goes by the usual way to write English
/// in Hangul; spelling cannot settle every word.
fn of_latin(word: &str) -> Ending {
    let is_vowel = |letter: &u8| b"aeiouy".contains(letter);
    let lower = word.to_ascii_lowercase().into_bytes();
    let spelt = word.ends_with(|last: char| last.is_ascii_uppercase()) || !lower.iter().any(is_vowel);
    match lower.as_slice() {
        [.., b'l' | b'r'] if spelt => Rieul,
        [.., b'm' | b'n'] => Consonant,
        _ if spelt => Vowel,
        [.., b'l'] | [_, .., b'l', b'e'] => Rieul,
        [.., b'n', b'g'] | [.., b'c', b'k'] => Consonant,
        [.., before, b'm' | b'n', b'e'] | [.., before, b'p' | b'b' | b'c'] if is_vowel(before) => Consonant,
        // A short vowel closes its syllable (슬롯), and a long one does not (시트).
        [.., first, second, b't' | b'k'] if is_vowel(first) && is_vowel(second) => Vowel,
        [.., before, b't' | b'k'] if is_vowel(before) => Consonant,
        _ => Vowel,
    }
}
