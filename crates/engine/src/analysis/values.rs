//! Recorded values as code. A built-in system's value may have words in it, which stay translatable.

use tickscope_format::event::Value;
use tickscope_format::message;
use tickscope_format::message::Quote;

use crate::recording::Recording;

/// `EntityId E0`.
pub(super) fn typed(recording: &Recording, value: &Value<'_>) -> Quote {
    let kind = value.kind.map(|kind| format!("{kind} ")).unwrap_or_default();
    joined(plain(kind), recording.quote(value.text)).code()
}

/// `EntityRegistry::get(id: E0)`.
pub(super) fn call(recording: &Recording, function: &str, args: &[Value<'_>]) -> Quote {
    let mut call = plain(format!("{function}("));
    for (index, arg) in args.iter().enumerate() {
        let comma = if index == 0 { "" } else { ", " };
        let name = arg.name.map(|name| format!("{name}: ")).unwrap_or_default();
        call = joined(joined(call, plain(format!("{comma}{name}"))), recording.quote(arg.text));
    }
    joined(call, plain(")".to_owned())).code()
}

fn plain(text: String) -> Quote {
    Quote { text, message: None, is_code: false }
}

fn joined(first: Quote, second: Quote) -> Quote {
    let has_words = first.message.is_some() || second.message.is_some();
    let message = has_words.then(|| message!("joined", first = first.clone(), second = second.clone()));
    Quote { text: first.text + &second.text, message: message.map(Box::new), is_code: false }
}
