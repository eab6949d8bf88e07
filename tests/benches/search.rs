//! How long search takes to find and shrink each bug, over several seeds, and how short the result is.

use std::time::Instant;

use tickscope_systems::search::Search;
use tickscope_systems::systems::{SYSTEMS, Settings};
use tickscope_tests::{assert_passes, bugs, kinds, run, run_mended, settings};

const SEEDS: u64 = 20;

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64() * 1000.0, result)
}

fn main() {
    // A search that finds nothing is the baseline: the ratio says how much of its budget a bug needs.
    let mut baselines = Vec::new();
    println!("| System | Finding nothing, ms | Scenarios |\n| --- | --- | --- |");
    for system in SYSTEMS {
        let mut search = Search::new(Settings::new(system));
        let (time, found) = timed(|| search.finish());
        assert_eq!(found, None, "{} fails with its defaults", system.name);
        println!(
            "| {} | {time:.0} | {} |",
            system.name,
            search.coverage().sequences + search.coverage().random_scenarios
        );
        baselines.push((system.name, time));
    }
    println!(
        "\n| Bug, over {SEEDS} seeds | Median ms | Worst ms | Worst ÷ finding nothing | Lines |\n| --- | --- | --- | --- | --- |"
    );
    for (system, switch, bug) in bugs() {
        let search = |seed| {
            let (time, found) = timed(|| Search::new(settings(system, &[(switch, bug)], seed)).finish());
            let found = found.unwrap_or_else(|| panic!("{switch} {bug} was not found from seed {seed}"));
            assert!(kinds(&run(&found.scenario)).contains(&found.kind.name()));
            assert_passes(&run_mended(&found.scenario));
            (time, found.commands)
        };
        let (mut times, mut lengths): (Vec<_>, Vec<_>) = (0..SEEDS).map(search).unzip();
        times.sort_by(f64::total_cmp);
        lengths.sort_unstable();
        let median = times[times.len() / 2];
        let worst = times[times.len() - 1];
        let ratio = worst
            / baselines.iter().find(|(name, _)| *name == system.name).map_or(f64::NAN, |(_, time)| *time);
        let shortest = lengths[0];
        let longest = lengths[lengths.len() - 1];
        let lines =
            if shortest == longest { shortest.to_string() } else { format!("{shortest}–{longest}") };
        println!("| {} `{switch} {bug}` | {median:.0} | {worst:.0} | {ratio:.3} | {lines} |", system.name);
    }
}
