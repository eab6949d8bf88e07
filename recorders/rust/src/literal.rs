//! Undoes the quoting that `Debug` gives a string. An id is any `Debug`, so its type cannot be asked.

use std::str::Chars;

/// The text of a string or character literal. `None` if `debug` is anything else.
pub fn parse(debug: &str) -> Option<String> {
    let mut chars = debug.chars();
    let quote = chars.next().filter(|c| matches!(c, '"' | '\''))?;
    let mut text = String::new();
    loop {
        match chars.next()? {
            '\\' => text.push(escaped(&mut chars)?),
            c if c == quote => return chars.next().is_none().then_some(text),
            c => text.push(c),
        }
    }
}

fn escaped(chars: &mut Chars<'_>) -> Option<char> {
    match chars.next()? {
        '0' => Some('\0'),
        't' => Some('\t'),
        'n' => Some('\n'),
        'r' => Some('\r'),
        'u' => {
            let (digits, rest) = chars.as_str().strip_prefix('{')?.split_once('}')?;
            *chars = rest.chars();
            char::from_u32(u32::from_str_radix(digits, 16).ok()?)
        }
        c @ ('\\' | '"' | '\'') => Some(c),
        _ => None,
    }
}
