//! The events themselves, packed into pages of bytes, with a row of numbers each.

mod pack;
mod unpack;

use pack::Recent;
use tickscope_format::event::Event;

use crate::names::Names;
use crate::rows::Rows;
use crate::table::{FrameId, HoldId, LifeId, RowId, Step, Symbol};

const PAGE_BITS: u32 = 16;
const PAGE: usize = 1 << PAGE_BITS;
/// No event starts this near a page's end, so few make their page grow.
const PAGE_MARGIN: usize = 256;

/// What an event turned out to be about, once its names were looked up.
#[derive(Clone, Copy, Debug, Default)]
pub struct About {
    /// The call it happened in. A `call` and its `return` are inside their own frame.
    pub frame: Option<FrameId>,
    /// The life it began, ended, reached, was aimed at or was bound to.
    pub life: Option<LifeId>,
    pub hold: Option<HoldId>,
}

enum Column {
    /// Page number in the high bits, position within the page in the low ones.
    Offset,
    Place,
    /// Less the step and one, which in a file of nothing but events leaves nothing to keep.
    Line,
    Frame,
    Life,
    Hold,
}

#[derive(Clone, Default)]
pub(super) struct Store {
    full_pages: Vec<Box<[u8]>>,
    page: Vec<u8>,
    recent: Recent,
    rows: Rows<6>,
    places: Names<Symbol>,
}

impl Store {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn has_room(&self) -> bool {
        self.full_pages.len() + 1 < 1 << (u32::BITS - PAGE_BITS)
    }

    pub fn push(&mut self, event: &Event<'_>, place: Option<&str>, line: u32, about: About) {
        if self.page.len() > PAGE - PAGE_MARGIN {
            self.turn_page();
        }
        let offset = (self.full_pages.len() << PAGE_BITS | self.page.len()) as u32;
        pack::pack(event, &mut self.page, &mut self.recent);
        let place = place.map(|place| self.places.add(place));
        let About { frame, life, hold } = about;
        let line = line.wrapping_sub(self.len() as Step + 1);
        self.rows.push([offset, number(place), line, number(frame), number(life), number(hold)]);
    }

    #[cold]
    fn turn_page(&mut self) {
        self.full_pages.push(std::mem::take(&mut self.page).into());
        if cfg!(target_arch = "wasm32") && self.full_pages.len().is_multiple_of(4) {
            // The allocator grows wasm memory by 64 KB at a time, and each growth is slow in a browser.
            // Asking for a large block and giving it back makes one growth do for many.
            drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 20)));
        }
        self.page.reserve_exact(PAGE);
        // Most recordings fit in one page, and are spared the table.
        self.recent.enable();
    }

    pub fn event(&self, step: Step) -> Event<'_> {
        let offset = self.cell(step, Column::Offset) as usize;
        let page = self.full_pages.get(offset >> PAGE_BITS).map_or(&self.page[..], |page| page);
        unpack::unpack(page, offset % PAGE)
    }

    pub fn about(&self, step: Step) -> About {
        About {
            frame: self.id(step, Column::Frame),
            life: self.id(step, Column::Life),
            hold: self.id(step, Column::Hold),
        }
    }

    pub fn line(&self, step: Step) -> u32 {
        self.cell(step, Column::Line).wrapping_add(step + 1)
    }

    pub fn place_symbol(&self, step: Step) -> Option<Symbol> {
        self.id(step, Column::Place)
    }

    pub fn place(&self, step: Step) -> Option<&str> {
        Some(self.places.text(self.place_symbol(step)?))
    }

    pub fn places(&self) -> impl Iterator<Item = &str> {
        self.places.all()
    }

    fn cell(&self, step: Step, column: Column) -> u32 {
        self.rows.get(step as usize, column as usize)
    }

    fn id<I: RowId>(&self, step: Step, column: Column) -> Option<I> {
        let index = self.cell(step, column).checked_sub(1)?;
        Some(I::from_index(index as usize))
    }
}

/// Zero stands for none.
#[inline(always)]
fn number(id: Option<impl RowId>) -> u32 {
    id.map_or(0, |id| id.index() as u32 + 1)
}

#[cfg(test)]
mod tests {
    use tickscope_format::event::{Hold, Id, Spawn};

    use super::*;

    /// Texts that come again, near and far, and lengths on both sides of each bound.
    #[test]
    fn every_event_and_row_comes_back() {
        let lengths = [0, 1, 2, 3, 126, 127, 128, 300, 40_000, 70_000];
        let long: Vec<_> = lengths.iter().map(|&length| "x".repeat(length)).collect();
        let short: Vec<_> = (0..3000).map(|number| format!("é{}", number * 7)).collect();
        let event = |step: usize| {
            let label =
                if step.is_multiple_of(97) { &long[step / 97 % long.len()] } else { &short[step % 11] };
            let id =
                Id { slot: &short[step % short.len()], generation: step.is_multiple_of(3).then_some("1") };
            let due = [None, Some(0), Some(-1), Some(i64::MIN), Some(i64::MAX)][step % 5];
            match step % 2 {
                0 => Event::Spawn(Spawn { id, set: vec![("hp", &**label); step % 3], ..Spawn::default() }),
                _ => Event::Hold(Hold { name: label, id: Some(id), due, ..Hold::default() }),
            }
        };
        let line = |step: usize| [0, step as u32, u32::MAX][step / 200 % 3].max(step as u32 % 2);
        let life =
            |step: usize| (!step.is_multiple_of(4)).then(|| LifeId::from_index(step * step % 20_000_000));
        let mut store = Store::default();
        for step in 0..20_000 {
            store.push(&event(step), None, line(step), About { life: life(step), ..About::default() });
        }
        for step in 0..20_000 {
            assert_eq!(store.event(step as Step), event(step));
            assert_eq!(store.line(step as Step), line(step));
            assert_eq!(store.about(step as Step).life, life(step));
            assert_eq!(store.place(step as Step), None);
        }
    }
}
