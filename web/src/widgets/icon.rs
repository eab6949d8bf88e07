//! Icons, and buttons that show only one.

use yew::prelude::*;

#[derive(Clone, Copy)]
pub enum Icon {
    Start,
    End,
    Play,
    Pause,
    Close,
    Maximise,
    Restore,
    Caret,
    Plus,
    Minus,
    Left,
    Right,
    Whole,
}

/// Icons are drawn, since no font can be counted on to have them.
pub fn icon(icon: Icon) -> Html {
    let (path, filled) = match icon {
        Icon::Start => ("M3 3v10M13 8H6M9 4.5 5.5 8 9 11.5", false),
        Icon::End => ("M13 3v10M3 8h7M7 4.5 10.5 8 7 11.5", false),
        Icon::Play => ("M4.5 3v10l8-5z", true),
        Icon::Pause => ("M4.5 3.5h2v9h-2zM9.5 3.5h2v9h-2z", true),
        Icon::Close => ("M4 4l8 8M12 4l-8 8", false),
        Icon::Maximise => ("M9.5 3H13v3.5M6.5 13H3V9.5M13 3 9.5 6.5M3 13l3.5-3.5", false),
        Icon::Restore => ("M13 7H9V3M3 9h4v4M9 7l4-4M7 9l-4 4", false),
        Icon::Caret => ("M4.5 6.5 8 10l3.5-3.5", false),
        Icon::Plus => ("M8 3.5v9M3.5 8h9", false),
        Icon::Minus => ("M3.5 8h9", false),
        Icon::Left => ("M10 3.5 5.5 8l4.5 4.5", false),
        Icon::Right => ("M6 3.5 10.5 8 6 12.5", false),
        Icon::Whole => ("M2 3.5v9M14 3.5v9M4.5 8h7M6.5 6l-2 2 2 2M9.5 6l2 2-2 2", false),
    };
    html! {
        <svg class={classes!("icon", filled.then_some("filled"))} viewBox="0 0 16 16" aria-hidden="true">
            <path d={path} />
        </svg>
    }
}

/// A small button that shows only an icon.
pub fn icon_button(shown: Icon, label: String, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="tool" aria-label={label.clone()} title={label} {onclick}>{ icon(shown) }</button> }
}
