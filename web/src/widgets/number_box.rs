//! A box for a number, which says why it refuses one.

use std::ops::RangeInclusive;

use tickscope_format::message::Message;
use yew::prelude::*;

use super::handlers::on_value;
use crate::scene::prose;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: AttrValue,
    pub value: AttrValue,
    pub range: RangeInclusive<u64>,
    /// Takes the number, or gives the reason not to.
    pub on_change: Callback<String, Result<(), Message>>,
}

#[component]
pub fn NumberBox(Props { label, value, range, on_change }: &Props) -> Html {
    let refused = use_state_eq(|| None::<(String, Message)>);
    use_effect_with((value.clone(), refused.setter()), |(_, refused)| refused.set(None));
    let onchange = {
        let on_change = on_change.clone();
        let refused = refused.setter();
        on_value(move |typed| {
            let outcome = if typed.is_empty() { Ok(()) } else { on_change.emit(typed.clone()) };
            refused.set(outcome.err().map(|reason| (typed, reason)));
        })
    };
    html! {
        <>
            <input
                type="number"
                aria-label={label}
                aria-invalid={refused.is_some().then_some("true")}
                value={refused.as_ref().map_or_else(|| value.clone(), |(typed, _)| typed.clone().into())}
                min={range.start().to_string()}
                max={range.end().to_string()}
                {onchange}
            />
            if let Some((_, reason)) = &*refused {
                <span class="refusal bad" role="alert">
                    { prose(reason) }{ " " }{ t!("number-still", value = value.as_str()) }
                </span>
            }
        </>
    }
}
