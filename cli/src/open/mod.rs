//! `tickscope open`: a trace in the page, followed as it grows.

mod server;
mod site;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tickscope_format::jsonl;

pub use self::server::Server;
use crate::failure::{Failure, Outcome};
use crate::{input, print};

/// Long enough for a page that follows a trace to ask for its end.
pub const TIME_TO_CATCH_UP: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Options {
    /// A trace, an engine's log or Unity's journal. It may still be growing
    file: PathBuf,
    /// The port on 127.0.0.1; by default 7425, or any other if that is taken
    #[arg(long)]
    port: Option<u16>,
    /// Only print the page's address
    #[arg(long)]
    no_browser: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Outcome {
    check_file(&options.file)?;
    let server = Server::start(&options.file, options.port)?;
    writeln!(out, "{}", server.address)?;
    out.flush()?;
    if !options.no_browser {
        show_in_browser(&server);
    }
    print::remark("The page at this address follows the file. Press Ctrl+C to stop.");
    server.wait();
    Ok(true)
}

/// Shows a trace that is about to be written.
pub fn serve(trace: &Path) -> Result<Server, Failure> {
    let server = Server::start(trace, None)?;
    print::remark(format_args!("The page follows the run at {}", server.address));
    show_in_browser(&server);
    Ok(server)
}

fn show_in_browser(server: &Server) {
    if open::that_detached(&server.address).is_err() {
        print::remark("No browser could be started, so open the address yourself.");
    }
}

/// Refuses here what the page could only refuse after a long wait.
fn check_file(path: &Path) -> Result<(), Failure> {
    let name = input::name_of(path);
    if path == "-" || (path.exists() && !path.is_file()) {
        let failure = Failure::new(format_args!("{name} is not a file, and a reload has to read it again"));
        return Err(failure.with_help(Some("save the trace to a file, and open that")));
    }
    let start = input::read_start(path)?;
    let start = &start[..start.len().min(1 << 16)];
    if !start.is_empty() && !jsonl::looks_like_trace(&name, start) {
        let help = "for a scenario, save its trace with `tickscope run FILE --record trace.jsonl`";
        return Err(Failure::new(format_args!("{name} does not look like a trace")).with_help(Some(help)));
    }
    let (size, end) = size_and_end(path).map_err(|error| input::unreadable(path, &error))?;
    match jsonl::too_large(size, start, &end) {
        Some(large) if large.is_certain => {
            return Err(Failure::new(format_args!("{name}: {}", large.message)));
        }
        Some(large) => print::remark(print::safe(format_args!("{name}: {}", large.message))),
        None => {}
    }
    Ok(())
}

/// The last four bytes are where gzip states a size.
fn size_and_end(path: &Path) -> io::Result<(u64, Vec<u8>)> {
    let mut file = File::open(path)?;
    let size = file.metadata()?.len();
    file.seek(SeekFrom::Start(size.saturating_sub(4)))?;
    let mut end = Vec::new();
    file.take(4).read_to_end(&mut end)?;
    Ok((size, end))
}
