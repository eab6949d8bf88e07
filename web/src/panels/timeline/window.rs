//! The stretch of time on screen: it follows the cursor until a person zooms or drags it.

use std::ops::Range;

use gloo_events::{EventListener, EventListenerOptions};
use tickscope_engine::view::timeline::Axis;
use tickscope_session::{Action, PanelChange, PanelState};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::browser::document;
use crate::keys::is_free;
use crate::scene::Scene;

pub const AXIS_HEIGHT: f64 = 22.0;
const RIGHT_MARGIN: f64 = 14.0;

/// Maps positions in time to pixels.
#[derive(Clone, PartialEq)]
pub struct Scale {
    pub range: Range<f64>,
    pub left: f64,
    pub width: f64,
}

impl Scale {
    pub fn x(&self, position: f64) -> f64 {
        self.left + (position - self.range.start) / self.span() * self.width
    }

    pub fn position(&self, x: f64) -> f64 {
        self.range.start + (x - self.left) / self.width * self.span()
    }

    fn span(&self) -> f64 {
        self.range.end - self.range.start
    }
}

#[derive(Clone, Copy)]
pub enum Change {
    /// Multiplies the span, about this many pixels from the left or else about the cursor.
    Zoom(f64, Option<f64>),
    /// By this part of the span.
    Pan(f64),
    /// This start and span.
    Show(f64, f64),
    Whole,
    Reset,
}

impl Change {
    pub const IN: Self = Self::Zoom(0.5, None);
    pub const OUT: Self = Self::Zoom(2.0, None);
    pub const EARLIER: Self = Self::Pan(-0.5);
    pub const LATER: Self = Self::Pan(0.5);
}

pub struct Window {
    pub scale: Scale,
    pub is_moved: bool,
    pub change: Callback<Change>,
    pub on_press: Callback<PointerEvent>,
    pub on_drag: Callback<PointerEvent>,
}

#[hook]
pub fn use_window(scene: &Scene, node: &NodeRef, width: f64, gutter: f64) -> Window {
    let moved = use_context::<PanelState>().and_then(|panels| panels.zoom);
    let extent = use_memo(scene.recording.clone(), |recording| Axis(recording).extent());
    let axis = Axis(&scene.recording);
    let cursor = axis.position(scene.cursor);
    let range = moved.clone().unwrap_or_else(|| axis.window(&extent, scene.cursor, scene.selection.item()));
    let scale = Scale { range, left: gutter, width: (width - gutter - RIGHT_MARGIN).max(50.0) };
    let change = {
        let scale = scale.clone();
        let recording = scene.recording.clone();
        scene.act.reform(move |change| {
            let wanted = changed(&scale, change, cursor, &extent);
            Action::Panel(PanelChange::Zoom(
                wanted.map(|(start, span)| Axis(&recording).fitted(&extent, start, span)),
            ))
        })
    };
    {
        let change = change.clone();
        let scale = scale.clone();
        // A window that was dragged away from the cursor stays there until the cursor moves.
        let has_moved = use_mut_ref(|| scene.cursor).replace(scene.cursor) != scene.cursor;
        let follows = has_moved && moved.is_some();
        use_effect_with(scene.cursor, move |_| {
            if follows && !scale.range.contains(&cursor) {
                change.emit(Change::Show(cursor - scale.span() / 2.0, scale.span()));
            }
        });
    }
    use_wheel_and_keys(node, &change);

    let grabbed = use_mut_ref(|| None::<(i32, Scale)>);
    let on_press = {
        let grabbed = grabbed.clone();
        let scale = scale.clone();
        Callback::from(move |event: PointerEvent| {
            *grabbed.borrow_mut() = Some((event.client_x(), scale.clone()))
        })
    };
    let node = node.clone();
    let on_change = change.clone();
    let on_drag = Callback::from(move |event: PointerEvent| {
        const SLACK: i32 = 4;
        let grab = grabbed.borrow_mut().take().filter(|_| event.buttons() == 1);
        grabbed.replace(grab.clone());
        let Some(((x, scale), element)) = grab.zip(node.cast::<Element>()) else { return };
        if (x - event.client_x()).abs() > SLACK || element.has_pointer_capture(event.pointer_id()) {
            // The drag then goes on outside the panel, and does not end in a click on what was grabbed.
            element.set_pointer_capture(event.pointer_id()).ok();
            on_change.emit(Change::Show(
                scale.position(scale.left + f64::from(x - event.client_x())),
                scale.span(),
            ));
        }
    });
    Window { scale, is_moved: moved.is_some(), change, on_press, on_drag }
}

/// The start and span that `change` asks for, or none to follow the cursor.
fn changed(scale: &Scale, change: Change, cursor: f64, extent: &Range<f64>) -> Option<(f64, f64)> {
    let start = scale.range.start;
    let span = scale.span();
    match change {
        Change::Zoom(factor, x) => {
            let kept = if scale.range.contains(&cursor) { cursor } else { start + span / 2.0 };
            let kept = x.map_or(kept, |x| scale.position(x));
            Some((kept - (kept - start) * factor, span * factor))
        }
        Change::Pan(part) => Some((start + part * span, span)),
        Change::Show(start, span) => Some((start, span)),
        Change::Whole => Some((extent.start, extent.end - extent.start)),
        Change::Reset => None,
    }
}

/// Yew's own wheel listener is passive, and could not keep the browser from zooming the page.
#[hook]
fn use_wheel_and_keys(node: &NodeRef, change: &Callback<Change>) {
    let latest = use_mut_ref(Callback::noop);
    latest.replace(change.clone());
    use_effect_with(node.clone(), move |node| {
        let listeners = node.cast::<Element>().map(|element| {
            let timeline = element.clone();
            let handle = move |event: &Event| {
                let by_key = || key_change(event.dyn_ref()?);
                if let Some(change) =
                    event.dyn_ref().map_or_else(by_key, |wheel| wheel_change(wheel, &timeline))
                {
                    event.prevent_default();
                    let current = latest.borrow().clone();
                    current.emit(change);
                }
            };
            let options = EventListenerOptions::enable_prevent_default();
            [
                EventListener::new_with_options(&element, "wheel", options, handle.clone()),
                EventListener::new_with_options(&document(), "keydown", options, handle),
            ]
        });
        move || drop(listeners)
    });
}

/// Ctrl and the wheel, a pinch, or the wheel over the axis zooms. Shift and the wheel, or a sideways scroll, pans.
fn wheel_change(event: &WheelEvent, timeline: &Element) -> Option<Change> {
    let frame = timeline.get_bounding_client_rect();
    let across = event.delta_x();
    let down = event.delta_y();
    if across.abs() > down.abs() || event.shift_key() {
        return Some(Change::Pan((across + down) / frame.width()));
    }
    let zooms = event.ctrl_key() || f64::from(event.client_y()) - frame.top() < AXIS_HEIGHT;
    let x = f64::from(event.client_x()) - frame.left();
    zooms.then(|| Change::Zoom(1.005f64.powi(down.clamp(-100.0, 100.0).round() as i32), Some(x)))
}

/// None of these walks the player in `stairs`.
fn key_change(event: &KeyboardEvent) -> Option<Change> {
    let change = match event.code().as_str() {
        "Equal" | "NumpadAdd" => Change::IN,
        "Minus" | "NumpadSubtract" => Change::OUT,
        "BracketLeft" => Change::EARLIER,
        "BracketRight" => Change::LATER,
        "KeyV" => Change::Whole,
        "Digit0" => Change::Reset,
        _ => return None,
    };
    (is_free(event) && event.key() != "?").then_some(change)
}
