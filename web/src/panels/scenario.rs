//! The Scenario panel: switches, the editor, and buttons that write lines.

use std::rc::Rc;

use tickscope_format::{Error, message};
use tickscope_session::Action;
use tickscope_systems::scenario::edit;
use tickscope_systems::systems::Settings;
use yew::prelude::*;

use super::editor::Editor;
use super::frame::{Panel, PanelId};
use super::rules::Rules;
use crate::scene::{Scene, prose};
use crate::widgets::{Icon, Menu, Switches, icon};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    pub text: AttrValue,
    pub mistake: Option<Error>,
    pub next_commands: Rc<[String]>,
}

#[component]
pub fn ScenarioPanel(Props { scene, text, mistake, next_commands }: &Props) -> Html {
    let settings = Settings::of(&scene.recording.header());
    let rules = use_context::<Rules>();
    let may_edit = rules.iter().all(|rules| rules.may_edit);
    let may_switch = rules.iter().all(|rules| rules.may_switch);
    let names_bugs = rules.iter().all(|rules| rules.names_bugs);
    let switches = settings.as_ref().filter(|_| may_switch).map(|settings| {
        let named = edit::switches_set(text);
        let buggy = || {
            settings
                .system
                .switches
                .iter()
                .filter(|switch| !switch.bugs.is_empty())
                .map(|switch| switch.name.to_owned())
        };
        let featured: Vec<_> = buggy().filter(|name| named.contains(name)).collect();
        let mut featured = if featured.is_empty() { buggy().take(1).collect() } else { featured };
        // When the task is to find the switch, all of them are candidates.
        featured.retain(|_| may_edit);
        html! {
            <Switches
                settings={settings.clone()}
                {featured}
                {names_bugs}
                on_change={scene.act.reform(|(switch, value)| Action::SetSwitch(switch, value))}
            />
        }
    });
    let tools = match mistake {
        Some(_) => html! { <span class="bad">{ t!("scenario-out-of-date") }</span> },
        None if may_edit => html! { <span class="hint">{ t!("scenario-hint") }</span> },
        None => Html::default(),
    };
    let system = settings.map_or("", |settings| settings.system.name);
    html! {
        <Panel id={PanelId::Scenario} {tools}>
            <div class="switch-area">{ switches }</div>
            <Editor scene={scene.clone()} {text} readonly={!may_edit} mistake={mistake.clone()} />
            <div role="alert">{ mistake.as_ref().map(explain) }</div>
            <CommandButtons
                {system}
                lines={if may_edit { next_commands.clone() } else { Rc::default() }}
                act={&scene.act}
                disabled={mistake.is_some()}
            />
        </Panel>
    }
}

fn explain(mistake: &Error) -> Html {
    let place = (mistake.line() > 0)
        .then(|| t!("mistake-place", line = i64::from(mistake.line()), column = i64::from(mistake.column())));
    html! { <p class="mistake"><strong>{ place }</strong>{ " " }{ prose(mistake.message()) }</p> }
}

#[derive(Properties, PartialEq)]
struct ButtonsProps {
    system: &'static str,
    lines: Rc<[String]>,
    act: Callback<Action>,
    disabled: bool,
}

/// One button for each command that could come next. Where it has several forms, the button is a menu.
#[component]
fn CommandButtons(ButtonsProps { system, lines, act, disabled }: &ButtonsProps) -> Html {
    let word_of = |line: &str| line.split_whitespace().next().unwrap_or_default().to_owned();
    let mut words: Vec<String> = Vec::new();
    for word in lines.iter().map(|line| word_of(line)) {
        words.extend(Some(word).filter(|word| !words.contains(word)));
    }
    let button = |word: &String| {
        let forms: Vec<_> = lines.iter().filter(|line| word_of(line) == *word).cloned().collect();
        let help = crate::words::text(&if word == "tick" {
            message!("command-tick")
        } else {
            message!(format!("{system}-command-{word}"))
        });
        let act = act.clone();
        let append = move |line: &String| {
            let line = line.clone();
            act.reform(move |_| Action::Append(line.clone()))
        };
        if let [only] = &forms[..] {
            return html! {
                <span key={word.as_str()}>
                    <button title={format!("{help}\n{only}")} onclick={append(only)}>{ word }</button>
                </span>
            };
        }
        let content = move |()| {
            forms
                .iter()
                .map(|line| html! { <button class="item code" onclick={append(line)}>{ line }</button> })
                .collect::<Html>()
        };
        html! { <span key={word.as_str()}><Menu label={html! {{word}}} title={help} {content} /></span> }
    };
    html! {
        <fieldset
            class="commands"
            aria-label={t!("scenario-add-line")}
            disabled={*disabled}
            hidden={words.is_empty()}
        >
            <span class="hint" key="" title={t!("scenario-add-line")}>{ icon(Icon::Plus) }</span>
            { for words.iter().map(button) }
        </fieldset>
    }
}
