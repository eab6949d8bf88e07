//! `tickscope search`. Only the scenario goes to standard output, so that it can be saved as it is.

use std::io::Write;

use tickscope_systems::search::Search;
use tickscope_systems::systems;
use tickscope_systems::systems::Settings;

use crate::failure::{Failure, Outcome};
use crate::print::{self, counted};
use crate::scenario::{self, Assignment};

#[derive(clap::Args)]
pub struct Options {
    /// The system to search
    system: String,
    /// A switch to search under; may be repeated
    #[arg(long, value_name = "SWITCH=VALUE", value_parser = Assignment::parse)]
    set: Vec<Assignment>,
    /// The same seed gives the same search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(options: &Options, out: &mut impl Write) -> Outcome {
    let mut settings = Settings::new(systems::named(&options.system).map_err(Failure::new)?);
    settings.seed = options.seed;
    scenario::apply(&options.set, &mut settings)?;
    let mut search = Search::new(settings);
    let found = search.finish();
    let remarks = match &found {
        Some(found) => {
            out.write_all(found.scenario.as_bytes())?;
            vec![format!(
                "Found {}, in {}. No single line can go.",
                found.kind.name(),
                counted(found.commands, "line")
            )]
        }
        None => search.coverage().describe().iter().map(ToString::to_string).collect(),
    };
    out.flush()?;
    print::remark(remarks.join("\n"));
    Ok(found.is_none())
}
