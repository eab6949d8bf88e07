//! The size and scroll position of an element, so that only what is visible need be rendered.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub width: f64,
    pub height: f64,
    /// How far it is scrolled.
    pub top: f64,
}

impl Viewport {
    fn of(element: &Element) -> Self {
        Self {
            width: element.client_width().into(),
            height: element.client_height().into(),
            top: element.scroll_top().into(),
        }
    }
}

/// A scrolling element, and what is known of its viewport.
#[derive(Clone)]
pub struct Scroller {
    node: NodeRef,
    known: Rc<Cell<Viewport>>,
    update: UseForceUpdateHandle,
}

impl Scroller {
    pub fn viewport(&self) -> Viewport {
        self.known.get()
    }

    fn measure(&self) {
        let Some(viewport) = self.node.cast().as_ref().map(Viewport::of) else { return };
        if self.known.replace(viewport) != viewport {
            self.update.force_update();
        }
    }
}

/// Whether the window fits a CSS media query.
#[hook]
pub fn use_media(query: &'static str) -> bool {
    let update = use_force_update();
    let watched = use_memo(query, |query| {
        let list = super::globals::window().match_media(query).ok()??;
        let listener = EventListener::new(&list, "change", move |_| update.force_update());
        Some((list, listener))
    });
    watched.iter().any(|(list, _)| list.matches())
}

/// Measures `node`, which must be rendered for as long as the component is.
#[hook]
pub fn use_viewport(node: &NodeRef) -> Viewport {
    use_scroller(node).viewport()
}

#[hook]
pub fn use_scroller(node: &NodeRef) -> Scroller {
    let known = use_memo((), |()| Cell::new(Viewport { width: 600.0, height: 240.0, top: 0.0 }));
    let scroller = Scroller { node: node.clone(), known, update: use_force_update() };
    let watched = scroller.clone();
    use_effect_with(node.clone(), move |node| {
        let watching = node.cast::<Element>().map(|element| {
            let measure = move || watched.measure();
            measure();
            // To render from within the observer can resize what it watches, which Firefox reports as an error.
            let later = Cell::new(None);
            let deferred = measure.clone();
            let on_resize =
                Closure::<dyn Fn()>::new(move || later.set(Some(Timeout::new(0, deferred.clone()))));
            let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok();
            observer.iter().for_each(|observer| observer.observe(&element));
            (observer, on_resize, EventListener::new(&element, "scroll", move |_| measure()))
        });
        move || watching.iter().flat_map(|(observer, ..)| observer).for_each(ResizeObserver::disconnect)
    });
    scroller
}

/// The rows to render. Whenever `shown` changes, its row is scrolled into view with `margin` rows around
/// it; its second number changes when the rows stand for other things. The rows are those of the new scroll
/// position already, so a seek renders them once.
#[hook]
pub fn use_visible_rows(
    scroller: &Scroller,
    rows: Rows,
    shown: Option<(usize, usize)>,
    margin: f64,
) -> VisibleRows {
    let before = scroller.viewport();
    let scrolled = scroller.clone();
    let top = use_memo((shown, before.height), |_| {
        let top = rows.top_showing(before, shown?.0, margin)?;
        scroller.known.set(Viewport { top, ..before });
        Some(top)
    });
    use_effect_with((shown, before.height), move |_| {
        if let Some((element, top)) = scrolled.node.cast::<Element>().zip(*top) {
            element.set_scroll_top(top as i32);
            scrolled.measure();
        }
    });
    let mut visible = rows.visible(scroller.viewport());
    let last = use_memo((), |()| Cell::new((0, 0, 0)));
    let (start, end, shift): (usize, usize, usize) = last.get();
    let occasion = use_mut_ref(|| 0);
    let is_other_list = shown.is_some_and(|(_, now)| occasion.replace(now) != now);
    let has_jumped = is_other_list || visible.range.start >= end || visible.range.end <= start;
    visible.shift =
        if has_jumped { shift.wrapping_add(start).wrapping_sub(visible.range.start) } else { shift };
    last.set((visible.range.start, visible.range.end, visible.shift));
    visible
}

/// A long list of equal rows in a scrolling element.
#[derive(Clone, Copy, PartialEq)]
pub struct Rows {
    pub count: usize,
    pub row_height: f64,
    /// Height that something sticky takes from the rows.
    pub inset: f64,
}

/// Browsers cap an element's height. A longer list scrolls faster than its scroll bar.
const TALLEST: f64 = 8_000_000.0;

/// The rows to render, and the empty space that stands for the others.
pub struct VisibleRows {
    pub range: Range<usize>,
    pub above: f64,
    pub below: f64,
    shift: usize,
}

impl Rows {
    fn height(self) -> f64 {
        (self.count as f64 * self.row_height).min(TALLEST)
    }

    /// List pixels for each scrolled pixel.
    fn gearing(self, room: f64) -> f64 {
        let full = self.count as f64 * self.row_height;
        if full > TALLEST { (full - room) / (TALLEST - room) } else { 1.0 }
    }

    pub fn visible(self, viewport: Viewport) -> VisibleRows {
        /// Beyond each edge, for the Tab key to go on to.
        const SPARE: usize = 1;
        let room = viewport.height - self.inset;
        let top = viewport.top.min(self.height() - room).max(0.0);
        let offset = top * self.gearing(room);
        let start = ((offset / self.row_height) as usize).saturating_sub(SPARE);
        let end = (((offset + room) / self.row_height) as usize + 1 + SPARE).min(self.count);
        let above = (top - (offset - start as f64 * self.row_height)).max(0.0);
        let below = (self.height() - above - end.saturating_sub(start) as f64 * self.row_height).max(0.0);
        VisibleRows { range: start..end, above, below, shift: 0 }
    }

    /// Scrolls so that row `index` is in view, with `margin` rows around it where there is room.
    pub fn reveal(self, node: &NodeRef, index: usize, margin: f64) {
        let Some(element) = node.cast::<Element>() else { return };
        if let Some(top) = self.top_showing(Viewport::of(&element), index, margin) {
            element.set_scroll_top(top as i32);
        }
    }

    /// Where to scroll to for that, unless the row is in view.
    fn top_showing(self, viewport: Viewport, index: usize, margin: f64) -> Option<f64> {
        let room = viewport.height - self.inset;
        let margin = (margin * self.row_height).min((room - self.row_height) / 2.0).max(0.0);
        let row = index as f64 * self.row_height;
        let offset = viewport.top * self.gearing(room);
        let wanted = offset.max(row + self.row_height + margin - room).min(row - margin);
        // After a jump, what is around the row is as new as the row.
        let wanted =
            if (wanted - offset).abs() > room { row - (room - self.row_height) / 2.0 } else { wanted };
        (wanted != offset).then(|| (wanted / self.gearing(room)).ceil().min(self.height() - room).max(0.0))
    }
}

impl VisibleRows {
    pub fn all(count: usize) -> Self {
        Self { range: 0..count, above: 0.0, below: 0.0, shift: 0 }
    }

    /// A row keeps its elements, and so the focus, while the list scrolls. After a jump the new rows take
    /// over the elements of the old, which is cheaper than making them.
    pub fn key(&self, index: usize) -> usize {
        index.wrapping_add(self.shift)
    }

    pub fn padding(&self) -> String {
        format!("padding-top:{}px;padding-bottom:{}px", self.above, self.below)
    }
}

/// Scrolls `container` just enough to show its first descendant that matches `selector`, with `margin`
/// pixels around it where there is room.
pub fn reveal_child(container: &NodeRef, selector: &str, margin: f64) {
    let Some(container) = container.cast::<Element>() else { return };
    let Ok(Some(child)) = container.query_selector(selector) else { return };
    let outer = container.get_bounding_client_rect();
    let inner = child.get_bounding_client_rect();
    // Rectangles are in the window's pixels, and scrolling is in the element's own, which CSS may zoom.
    let zoom = js_sys::Reflect::get(&container, &"currentCSSZoom".into()).ok().and_then(|zoom| zoom.as_f64());
    let zoom = zoom.unwrap_or(1.0);
    let bottom = outer.top() + f64::from(container.client_height()) * zoom;
    let margin = margin.min((bottom - outer.top() - inner.height()) / 2.0).max(0.0);
    let shift = (inner.bottom() + margin - bottom).max(0.0).min(inner.top() - margin - outer.top());
    container.set_scroll_top(container.scroll_top() + (shift / zoom).round() as i32);
}
