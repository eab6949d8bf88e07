//! How the text of two cells compares.

use smallvec::SmallVec;

/// Orders cells as people do: numbers by value and before text, and `Bat 9` before `bat 10`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SortKey {
    Number(Decimal),
    /// In lower case, with the length of each run of digits before that run.
    Text(String),
    Null,
}

/// A number of any length, exactly. A float cannot tell neighbouring 64-bit ids apart.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Decimal {
    sign: i8,
    /// Where the point is, from the first digit that is not 0. Below zero, this and the digits are inverted.
    magnitude: i64,
    digits: SmallVec<[u8; 16]>,
}

impl SortKey {
    pub fn of(text: &str) -> Self {
        match Decimal::parse(text) {
            Some(number) => Self::Number(number),
            None if text.eq_ignore_ascii_case("null") => Self::Null,
            None => Self::Text(with_lengths(&text.to_lowercase())),
        }
    }

    /// Whether it makes sense to ask which of the two is less.
    pub fn is_comparable(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Number(_), Self::Number(_)) | (Self::Text(_), Self::Text(_)))
    }
}

fn with_lengths(mut text: &str) -> String {
    let mut key = String::with_capacity(text.len() + 4);
    while let Some(start) = text.find(|next: char| next.is_ascii_digit()) {
        let length = text[start..].bytes().take_while(u8::is_ascii_digit).count();
        key.push_str(&text[..start]);
        // The `0` gives the run a digit's place among the other characters.
        key.extend(['0', char::from(u8::try_from(length).unwrap_or(u8::MAX))]);
        key.push_str(&text[start..start + length]);
        text = &text[start + length..];
    }
    key + text
}

impl Decimal {
    fn parse(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let written = || whole.bytes().chain(fraction.bytes());
        if written().next().is_none() || !written().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let exponent: i32 = exponent.parse().ok()?;
        let zeros = written().take_while(|&digit| digit == b'0').count();
        let mut digits: SmallVec<_> = written().skip(zeros).collect();
        let Some(last) = digits.iter().rposition(|&digit| digit != b'0') else {
            return Some(Self::default());
        };
        digits.truncate(last + 1);
        let magnitude = whole.len() as i64 - zeros as i64 + i64::from(exponent);
        if !text.starts_with('-') {
            return Some(Self { sign: 1, magnitude, digits });
        }
        // The last byte puts -1.5 above -1.55.
        let inverted = digits.iter().map(|digit| !digit).chain([u8::MAX]);
        Some(Self { sign: -1, magnitude: -magnitude, digits: inverted.collect() })
    }
}
