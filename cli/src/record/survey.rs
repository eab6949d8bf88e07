//! Holds the options against what the game declares, so that nobody plays for ten minutes with a slip in one.

use tickscope_record::{Kind, Names, Survey, suggest};

use super::plan::Plan;
use crate::failure::Failure;

pub fn check(plan: &Plan, survey: Option<&Survey>) -> Result<(), Failure> {
    let names = &plan.names;
    let Some(survey) = survey.filter(|survey| !survey.is_empty()) else { return Ok(()) };
    if let Some(slip) = survey.unmatched(names) {
        let nearest = slip.nearest.map_or(String::new(), |name| format!("; the nearest is {name}"));
        let said = format!("{} matches no {} in the game's source{nearest}", slip.option, slip.wanted);
        let help =
            matches!(plan.runtime.kind, Kind::Python).then_some("code outside this folder needs --source");
        return Err(Failure::new(said).with_help(help));
    }
    let lack = match (names.tell_of_entities(), names.tell_of_deaths()) {
        _ if survey.needs_no_options() || (plan.has_lines && names.is_empty()) => return Ok(()),
        (true, true) => return Ok(()),
        (true, false) => "nothing says how an entity dies: give --dies, --dead or --alive",
        (false, _) => "nothing says which objects are entities: give --entity",
    };
    let guess = as_options(&names.clone().or(suggest(survey)));
    let example = match guess.filter(|guess| Some(guess) != as_options(names).as_ref()) {
        Some(guess) => {
            format!("going by the names in the source, try\ntickscope record {guess} -- {}", plan.title())
        }
        None => {
            "for example: --entity Monster --dies Monster.die --dead is_dead --tick Game.update".to_owned()
        }
    };
    Err(Failure::new(lack).with_advice(example))
}

/// The options that the source suggests.
pub fn suggestion(survey: &Survey) -> Option<String> {
    as_options(&suggest(survey))
}

fn as_options(names: &Names) -> Option<String> {
    let options: Vec<_> = names.all().map(|(option, name)| format!("--{option} {name}")).collect();
    (!options.is_empty()).then(|| options.join(" "))
}
