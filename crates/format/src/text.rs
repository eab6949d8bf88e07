//! Text on its way in from a file and out to a person.

mod encoding;
mod fingerprint;
mod printable;
mod spelling;

pub(crate) use encoding::Decoder;
pub use encoding::{decode, normalise};
pub use fingerprint::fingerprint;
pub use printable::{PrintableJson, excerpt, is_unprintable, printable};
pub use spelling::near_miss;
