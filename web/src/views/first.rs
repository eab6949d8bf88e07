//! The first screen: one puzzle, its picture, two panels and one button.

use tickscope_engine::view::selection::Selection;
use tickscope_format::message;
use tickscope_session::{Action, Beat, CodeAction, Command, Debugger, FirstScreen, View};
use yew::prelude::*;

use super::why::Why;
use crate::panels::{Placement, Slots, Source, Timeline, ValueFlow};
use crate::pictures::Picture;
use crate::scene::{Scene, prose};
use crate::widgets::{Dialog, Icon, icon, set_to};

const COMMANDS: [(&str, &str); 3] = [
    ("Python", "tickscope record --open -- python main.py"),
    ("Godot", "tickscope record --open -- godot --path ."),
    (".NET", "tickscope record --open --entity Enemy --dead Dead -- dotnet run"),
];

#[derive(Properties, PartialEq)]
pub struct Props {
    pub debugger: Debugger,
    pub act: Callback<Action>,
    pub command: Callback<Command>,
}

#[component]
pub fn First(Props { debugger, act, command }: &Props) -> Html {
    let tells_of_games = use_state_eq(|| false);
    let Some(screen) = FirstScreen::of(debugger) else { return Html::default() };
    let scene = Scene::new(debugger, act);
    let on = |own: Command| command.reform(move |_: MouseEvent| own.clone());
    let beat = format!("{:?}", screen.beat).to_lowercase();
    let onward = if screen.beat == Beat::Fixed { Command::Show(View::Lessons) } else { Command::GoOn };
    let story = screen.story.iter().map(|said| html! { <>{ scene.phrase(said) }{ " " }</> });
    let write = Callback::from({
        let command = command.clone();
        move |_| {
            command.emit(Command::Show(View::Code));
            command.emit(Command::Code(CodeAction::ShowEditor(true)));
        }
    });
    html! {
        <div class={classes!("first-screen", beat.clone())}>
            <header>
                <div role="status">
                    <h2>{ prose(&screen.headline) }</h2>
                    <p class="story">{ for story }</p>
                </div>
                <div class="choices">
                    <button onclick={on(Command::Show(View::Debug))}>{ t!("first-all-panels") }</button>
                    <button class="primary" onclick={on(onward)}>{ t!(format!("first-on-{beat}")) }{ icon(Icon::Right) }</button>
                </div>
            </header>
            <ContextProvider<Placement> context={Placement::Plain}>
                <div class="stage">{ panels(&screen, &scene, debugger) }</div>
            </ContextProvider<Placement>>
            <>if screen.beat != Beat::Guilty { <Why scene={scene.clone()} breakpoints={debugger.breakpoints.clone()} /> }</>
            <nav class="ways" aria-label={t!("first-ways")}>
                { way("learn", on(Command::Show(View::Lessons))) }
                { way("code", write) }
                { way("game", set_to(&tells_of_games, true)) }
            </nav>
            <>if *tells_of_games { { for_games(set_to(&tells_of_games, false)) } }</>
        </div>
    }
}

fn panels(screen: &FirstScreen, scene: &Scene, debugger: &Debugger) -> Html {
    let following = Selection { subject: Some(screen.subject), ..scene.selection.clone() };
    let at_fault = Scene { cursor: screen.guilty.unwrap_or(scene.cursor), ..scene.clone() };
    html! {
        <>
            <Picture scene={scene.clone()} />
            <Timeline scene={scene.clone()} />
            {
                match screen.beat {
                    Beat::Watching | Beat::Struck => html! { <Slots scene={scene.clone()} /> },
                    Beat::Guilty => html! { <Source scene={at_fault} breakpoints={&debugger.breakpoints} /> },
                    Beat::Fixed => html! { <ValueFlow scene={Scene { selection: following, ..scene.clone() }} /> },
                }
            }
        </>
    }
}

fn way(name: &str, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button {onclick}>
            <strong>{ t!(format!("first-{name}")) }{ icon(Icon::Right) }</strong>
            <span>{ t!(format!("first-{name}-help")) }</span>
        </button>
    }
}

fn for_games(on_close: Callback<()>) -> Html {
    let command =
        |(runtime, text): (&str, &str)| html! { <><dt>{ runtime }</dt><dd><code>{ text }</code></dd></> };
    html! {
        <Dialog title={t!("first-game")} class="notice" {on_close}>
            <div>
                <p>{ prose(&message!("first-game-how")) }</p>
                <dl>{ for COMMANDS.map(command) }</dl>
                <p>{ t!("first-game-then") }</p>
            </div>
        </Dialog>
    }
}
