//! Event handlers that many controls need.

use yew::prelude::*;

/// A handler that passes on the value of the input or select that sent the event.
pub fn on_value<E: AsRef<Event> + 'static>(then: impl Fn(String) + 'static) -> Callback<E> {
    Callback::from(move |event: E| {
        let value = event
            .as_ref()
            .target()
            .and_then(|target| js_sys::Reflect::get(&target, &"value".into()).ok()?.as_string());
        then(value.unwrap_or_default());
    })
}

/// A handler that sets some state to `value`.
pub fn set_to<T: Clone + 'static, E>(state: &UseStateHandle<T>, value: T) -> Callback<E> {
    let state = state.setter();
    Callback::from(move |_| state.set(value.clone()))
}
