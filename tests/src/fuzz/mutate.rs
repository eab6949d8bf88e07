//! Changes a text line by line and word by word, so that most of it still parses.

use std::ops::Range;

use tickscope_systems::random::Random;

/// The edges of each integer type, with 32 bits among them because that is `usize` in wasm.
const NUMBERS: &str = "0 1 2 3 -1 7 64 255 1000 65536 1000000 2147483647 2147483648 -2147483648 4294967295 \
    4294967296 9007199254740993 9223372036854775807 -9223372036854775808 18446744073709551615 \
    18446744073709551616 1e308 0.5 007";
const ODD: &str = "\"|\\|#|@|.|:|{|}|[|]|,|null|true|\"\"|\n|\r|\t|\0|\x1b|\\u001b|\\ud800|é|İ|고|🙂|“|\u{202E}|\u{FEFF}|<b>|```|{$x}";

/// `input` after one to four changes.
pub fn mutate(input: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = input.to_vec();
    for _ in 0..=random.below(2) * random.below(4) {
        let (place, with) = change(&bytes, random);
        bytes.splice(place, with);
    }
    bytes
}

/// A part of `bytes`, and what to put there.
fn change(bytes: &[u8], random: &mut Random) -> (Range<usize>, Vec<u8>) {
    let line = |random: &mut Random| {
        let line = run_of(bytes, |byte| byte != b'\n', random);
        line.start..bytes.len().min(line.end + 1)
    };
    let word =
        |random: &mut Random| run_of(bytes, |byte| byte.is_ascii_alphanumeric() || byte == b'-', random);
    let before = |range: Range<usize>| range.start..range.start;
    match random.below(16) {
        0..=2 => (line(random), Vec::new()),
        3..=6 => (before(line(random)), bytes[line(random)].to_vec()),
        7..=10 => (run_of(bytes, |byte| byte.is_ascii_digit(), random), one_of(NUMBERS, ' ', random)),
        11..=12 => (word(random), bytes[word(random)].to_vec()),
        13 => (word(random), one_of(ODD, '|', random)),
        14 => (before(word(random)), one_of(ODD, '|', random)),
        _ => (random.below(bytes.len() as u64) as usize..bytes.len(), vec![random.below(256) as u8]),
    }
}

/// One of the longest runs of bytes that fit.
fn run_of(bytes: &[u8], fits: fn(u8) -> bool, random: &mut Random) -> Range<usize> {
    let begins = |&at: &usize| fits(bytes[at]) && (at == 0 || !fits(bytes[at - 1]));
    let start = random.pick(&(0..bytes.len()).filter(begins).collect::<Vec<_>>()).map_or(0, |start| *start);
    start..start + bytes[start..].iter().take_while(|&&byte| fits(byte)).count()
}

fn one_of(list: &str, separator: char, random: &mut Random) -> Vec<u8> {
    random
        .pick(&list.split(separator).collect::<Vec<_>>())
        .map_or(Vec::new(), |item| item.as_bytes().to_vec())
}
