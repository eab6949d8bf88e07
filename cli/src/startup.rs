//! What comes before any command: arguments that cannot drive a terminal, and a cap on memory.

use clap::Parser;
use tickscope_format::text::printable;

/// As `T::parse`, but a mistake is quoted with its control characters spelt out.
pub fn arguments<T: Parser>() -> T {
    T::try_parse().unwrap_or_else(|error| {
        let spelt = std::env::args_os().map(|argument| printable(&argument.to_string_lossy()).into_owned());
        // If spelling them out mends the mistake, its kind is all that can be said.
        T::try_parse_from(spelt).err().unwrap_or_else(|| clap::Error::new(error.kind())).exit()
    })
}

/// Linux promises memory that it lacks, and then kills the process. Under a cap, an allocation fails
/// instead, which the core foresees and turns into a message.
pub fn cap_memory() {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        use tickscope_format::limits::{MEMORY_BYTES, MEMORY_RESERVE};

        let given = getrlimit(Resource::As);
        let current = given.current.or(Some(MEMORY_BYTES + MEMORY_RESERVE));
        setrlimit(Resource::As, Rlimit { current, ..given }).ok();
    }
}
