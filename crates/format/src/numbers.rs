//! Large numbers with their digits grouped, as both languages write them.

use crate::message::{Arg, Message};

/// The arguments whose numbers name something. They are typed and searched for, so they stay as they are.
const IDENTIFIERS: [&str; 4] = ["line", "column", "seed", "version"];

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// The message with its quantities grouped. As text they take the wording for "many", which is theirs anyway.
pub fn with_grouping(message: &Message) -> Message {
    let regroup = |(name, arg): &(&'static str, Arg)| match arg {
        Arg::Count(count @ 1000..) if !IDENTIFIERS.contains(name) => (*name, grouped(*count).into()),
        Arg::Nested(nested) => (*name, with_grouping(nested).into()),
        _ => (*name, arg.clone()),
    };
    Message {
        catalogue: message.catalogue,
        id: message.id.clone(),
        args: message.args.iter().map(regroup).collect(),
    }
}
