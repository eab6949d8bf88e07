//! The events themselves, packed into bytes, with one fixed-size row each.

use tickscope_format::event::Event;

use crate::names::Names;
use crate::table::{FrameId, HoldId, LifeId, Step, Symbol, Table};

const PAGE_BITS: u32 = 16;
const PAGE: usize = 1 << PAGE_BITS;

/// What an event turned out to be about, once its names were looked up.
#[derive(Clone, Copy, Debug, Default)]
pub struct About {
    /// The call it happened in. A `call` and its `return` are inside their own frame.
    pub frame: Option<FrameId>,
    /// The life it began, ended, reached, was aimed at or was bound to.
    pub life: Option<LifeId>,
    pub hold: Option<HoldId>,
}

#[derive(Clone)]
struct Row {
    /// Page number in the high bits, position within the page in the low ones.
    offset: u32,
    place: Option<Symbol>,
    line: u32,
    about: About,
}

#[derive(Clone, Default)]
pub(super) struct Store {
    pages: Vec<Box<[u8]>>,
    rows: Table<Step, Row>,
    places: Names<Symbol>,
    /// How much of the last page is taken.
    used: usize,
}

impl Store {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn has_room(&self) -> bool {
        self.pages.len() < 1 << (u32::BITS - PAGE_BITS)
    }

    pub fn push(&mut self, event: &Event<'_>, place: Option<&str>, line: u32, about: About) {
        if cfg!(target_arch = "wasm32") && (self.len() + 1).is_multiple_of(1 << 15) {
            // The allocator grows wasm memory by 64 KB at a time, and each growth is slow in a browser.
            // Asking for a large block and giving it back makes one growth do for many.
            drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
        }
        let offset = self.pack(event);
        let place = place.map(|place| self.places.add(place));
        self.rows.push(Row { offset, place, line, about });
    }

    /// Encodes straight into the last page, or else into a new one. An event never spans two.
    fn pack(&mut self, event: &Event<'_>) -> u32 {
        let room = self.pages.last_mut().map_or(&mut [][..], |page| &mut page[self.used..]);
        let fitted = write(event, room);
        let start = if fitted.is_some() { self.used } else { 0 };
        self.used = start + fitted.unwrap_or_else(|| self.start_page(event));
        ((self.pages.len() - 1) << PAGE_BITS | start) as u32
    }

    /// Gives the length of `event`. One that outgrows a page gets a page of just its size.
    #[cold]
    fn start_page(&mut self, event: &Event<'_>) -> usize {
        // Most recordings are tiny, so the first pages are too.
        let usual = PAGE >> 6_usize.saturating_sub(self.pages.len());
        let mut page = vec![0; usual];
        loop {
            if let Some(length) = write(event, &mut page) {
                page.truncate(length.max(usual));
                self.pages.push(page.into());
                return length;
            }
            page.resize(2 * page.len(), 0);
        }
    }

    pub fn event(&self, step: Step) -> Event<'_> {
        let offset = self.rows[step].offset as usize;
        postcard::from_bytes(&self.pages[offset >> PAGE_BITS][offset % PAGE..])
            .expect("the store wrote these bytes")
    }

    pub fn about(&self, step: Step) -> About {
        self.rows[step].about
    }

    pub fn line(&self, step: Step) -> u32 {
        self.rows[step].line
    }

    pub fn place_symbol(&self, step: Step) -> Option<Symbol> {
        self.rows[step].place
    }

    pub fn place(&self, step: Step) -> Option<&str> {
        Some(self.places.text(self.place_symbol(step)?))
    }

    pub fn places(&self) -> impl Iterator<Item = &str> {
        self.places.all()
    }
}

/// The length that `event` took, if it fitted.
fn write(event: &Event<'_>, bytes: &mut [u8]) -> Option<usize> {
    postcard::serialize_with_flavor(event, Bytewise { bytes, used: 0 }).ok()
}

/// Nearly all pieces of an event are a few bytes long, and in a browser each block copy is a call out of wasm.
struct Bytewise<'a> {
    bytes: &'a mut [u8],
    used: usize,
}

impl postcard::ser_flavors::Flavor for Bytewise<'_> {
    type Output = usize;

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        *self.bytes.get_mut(self.used).ok_or(postcard::Error::SerializeBufferFull)? = byte;
        self.used += 1;
        Ok(())
    }

    fn finalize(self) -> postcard::Result<usize> {
        Ok(self.used)
    }
}
