//! Guesses a game's options from the names in its source. They are only ever shown, for the user to choose from.

use heck::ToSnakeCase;

use crate::options::Names;
use crate::survey::{Survey, Type};

const DEAD: &str = "dead is_dead destroyed is_destroyed removed is_removed killed despawned";
const ALIVE: &str = "alive is_alive active is_active in_use";
const HEALTH: &str = "hp health hit_points hitpoints";
const DIES: &str = "die kill destroy despawn on_death remove_entity";
const TAKES: &str = "acquire obtain take rent get spawn";
const GIVES: &str = "release return give_back give recycle free put despawn";
const TICKS: &str = "tick update step on_update advance next_turn";
const WORLDS: &str = "game engine world sim app level scene";
const MOST_ENTITIES: usize = 3;

pub fn suggest(survey: &Survey) -> Names {
    let is_mortal =
        |class: &&Type| [DEAD, ALIVE, HEALTH, DIES].into_iter().any(|names| member(class, names).is_some());
    let mortals: Vec<_> =
        survey.classes().filter(|class| !is_pool(class) && !is_world(class)).filter(is_mortal).collect();
    let is_root = |class: &&&Type| {
        !mortals.iter().any(|base| base.name != class.name && survey.is_a(class, &base.name))
    };
    let roots: Vec<_> = mortals.iter().filter(is_root).take(MOST_ENTITIES).copied().collect();
    let flag = |names| roots.iter().find_map(|class| member(class, names)).map(str::to_owned);
    let pools = || survey.classes().filter(|class| is_pool(class));
    let worlds = || survey.classes().filter(|class| is_world(class));
    let dies = function(pools(), GIVES).or_else(|| function(roots.iter().copied().chain(worlds()), DIES));
    let others = survey.types.iter().filter(|own| !is_mortal(own) && own.bases.is_empty());
    Names {
        entity: roots.iter().map(|class| class.name.clone()).collect(),
        born: function(pools(), TAKES).into_iter().collect(),
        dies: dies.into_iter().collect(),
        alive: flag(ALIVE).filter(|_| flag(DEAD).is_none()).into_iter().collect(),
        dead: flag(DEAD).into_iter().collect(),
        tick: function(worlds().chain(others), TICKS).into_iter().collect(),
    }
}

fn is_pool(class: &Type) -> bool {
    class.name.to_lowercase().contains("pool")
}

fn is_world(class: &Type) -> bool {
    WORLDS.split(' ').any(|word| class.name.to_lowercase().trim_end_matches("ulation").ends_with(word))
}

fn member<'a>(class: &'a Type, names: &str) -> Option<&'a str> {
    names
        .split(' ')
        .find_map(|name| class.members().find(|own| own.to_snake_case() == name))
        .map(String::as_str)
}

/// The first of the `types` to have a function with one of the `names`, and that function.
fn function<'a>(mut types: impl Iterator<Item = &'a Type>, names: &str) -> Option<String> {
    types.find_map(|own| {
        let place = names
            .split(' ')
            .find_map(|name| own.functions.iter().position(|own| own.to_snake_case() == name))?;
        own.function_names().nth(place)
    })
}
