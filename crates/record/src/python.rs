//! Python. Its recorder is in `python/`, and starts as `sitecustomize`.

use crate::runtime::{Kind, Runtime};
use crate::survey::{Survey, Type};

macro_rules! recorder {
    ($($module:literal)*) => {
        &[
            ("sitecustomize.py", include_str!("../python/sitecustomize.py")),
            $((concat!("_tickscope/", $module, ".py"), include_str!(concat!("../python/_tickscope/", $module, ".py"))),)*
        ]
    };
}

pub static PYTHON: Runtime = Runtime {
    name: "Python",
    kind: Kind::Python,
    aliases: &[],
    files: recorder!(
        "__init__" "build" "calls" "destinations" "frames" "guards" "holds" "hooks" "lifecycle"
        "lives" "loading" "making" "outline" "peek" "plan" "provenance" "recorder" "rewrite"
        "scopes" "settings" "shield" "sites" "sprites" "start" "stores" "storing" "syntax"
        "touches" "trace" "watch" "page"
        "lines/__init__" "lines/activation" "lines/binding" "lines/boxes" "lines/bytecode"
        "lines/calls" "lines/closures" "lines/comprehensions" "lines/compute" "lines/console"
        "lines/defaults" "lines/effects" "lines/expressions" "lines/heap" "lines/interrupts"
        "lines/journal" "lines/launch" "lines/library" "lines/methods" "lines/places"
        "lines/replay" "lines/statements" "lines/steps" "lines/streams" "lines/text" "lines/tracer"
        "lines/units" "lines/values"
    ),
    if_not_started: "run it from the game's folder, or name that with --source; Python's -I, -E and -S keep the recorder out",
    is_own,
};

pub const EXTENSIONS: [&str; 2] = ["py", "pyw"];

fn is_own(word: &str) -> bool {
    const PROGRAMS: &str = "python pythonw pypy py pytest pgzrun uv uvx poetry pipenv pdm hatch";
    let program = word.trim_end_matches(".exe").trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    PROGRAMS.split(' ').any(|known| program == known) || word.ends_with(".py") || word.ends_with(".pyw")
}

/// By lines and their indentation. It is only for advice and for catching slips, so it errs on the side of more.
pub fn read_source(module: &str, text: &str, survey: &mut Survey) {
    survey.types.push(Type { name: module.to_owned(), is_module: true, ..Type::default() });
    let mut open = vec![(None, survey.types.len() - 1)];
    for line in text.lines() {
        let code = line.trim_start();
        let indent = Some(line.len() - code.len());
        let declared = |keyword| {
            code.trim_start_matches("async ").strip_prefix(keyword).and_then(|rest| words(rest).next())
        };
        if declared("class ").or(declared("def ")).is_some() {
            open.retain(|&(opened, _)| opened < indent);
        }
        let own = &mut survey.types[open[open.len() - 1].1];
        if let Some(name) = declared("class ") {
            let bases = words(code).skip(2).map(str::to_owned).collect();
            survey.types.push(Type { name: name.to_owned(), bases, ..Type::default() });
            open.push((indent, survey.types.len() - 1));
        } else if let Some(name) = declared("def ") {
            own.functions.push(name.to_owned());
        } else if words(code).any(|word| word == "import") && words(code).any(|word| word == "pygame") {
            survey.uses_engine = true;
        }
        survey.types[open[open.len() - 1].1].fields.extend(fields_in(code).map(str::to_owned));
        survey.has_engine_entities |= words(code).any(|word| word == "Sprite" || word == "DirtySprite");
        survey.words.extend(words(code).map(str::to_owned));
    }
}

/// `hp`, of `self.hp` or of a line that starts `hp: int`.
fn fields_in(code: &str) -> impl Iterator<Item = &str> {
    let annotated =
        code.split_once(": ").map(|(name, _)| name).filter(|&name| words(name).next() == Some(name));
    code.split("self.").skip(1).filter_map(|rest| words(rest).next()).chain(annotated)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Names, suggest};

    const GAME: &str = "\
class Unit:
    def __init__(self):
        self.hp = 3
        self.is_dead = False
    def die(self): ...
class Orc(Unit): ...
class BulletPool:
    def acquire(self): ...
    def release(self, bullet): ...
class Game:
    async def update(self): ...
def step(): ...
";

    fn surveyed() -> Survey {
        let mut found = Survey::default();
        read_source("main", GAME, &mut found);
        found
    }

    #[test]
    fn a_command_is_told_by_any_of_its_words() {
        for command in [
            "python3.12 -m game",
            "env A=1 /usr/bin/pypy3",
            "./Game.py",
            "C:\\Python\\python.exe",
            "uv run game",
        ] {
            assert!(Runtime::of_command(command.split(' ')).is_some(), "{command}");
        }
        assert!(Runtime::of_command(["node", "python/game.js"]).is_none());
    }

    #[test]
    fn sprites_need_no_options_however_pygame_is_imported() {
        for import in ["import sys, pygame as pg", "from pygame.sprite import Sprite"] {
            let mut found = Survey::default();
            read_source("main", &format!("{import}\nclass Rock(pg.sprite.Sprite): ..."), &mut found);
            assert!(found.needs_no_options(), "{import}");
        }
    }

    #[test]
    fn a_slip_gets_the_nearest_name() {
        let nearest = |names: Names| surveyed().unmatched(&names).map(|slip| slip.nearest.unwrap());
        let one = |name: &str| vec![name.to_owned()];
        for sound in ["Unit.die", "Orc.die", "main.Unit.die", "step", "main.step", "die"] {
            assert_eq!(nearest(Names { dies: one(sound), ..Names::default() }), None, "{sound}");
        }
        assert_eq!(nearest(Names { entity: one("unit"), ..Names::default() }).unwrap(), "Unit");
        assert_eq!(nearest(Names { tick: one("Game.updat"), ..Names::default() }).unwrap(), "Game.update");
        assert_eq!(nearest(Names { dies: one("Game.die"), ..Names::default() }).unwrap(), "Unit.die");
        assert_eq!(nearest(Names { dead: one("isdead"), ..Names::default() }).unwrap(), "is_dead");
    }

    #[test]
    fn options_are_suggested_from_the_source() {
        let names = suggest(&surveyed());
        let said: Vec<_> = names.all().map(|(option, name)| format!("{option} {name}")).collect();
        let expected =
            "entity Unit, born BulletPool.acquire, dies BulletPool.release, dead is_dead, tick Game.update";
        assert_eq!(said.join(", "), expected);
    }
}
