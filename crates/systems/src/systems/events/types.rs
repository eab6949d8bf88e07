//! The entities, and the events that pass between them.

/// An entity's number. None is ever given out twice.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entity(pub u32);

/// The components that every entity has.
pub(super) struct Body {
    pub label: String,
    pub hp: u64,
    pub position: Point,
}

/// How an event says where something was.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Location {
    /// A copy, which stays good for ever.
    At(Point),
    /// A reference, good only while the entity exists.
    Of(Entity),
}

/// How hard an attacker strikes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Blow {
    pub amount: u64,
    /// How far the victim is pushed.
    pub knockback: u32,
}

/// Its receiver outlives it, so it goes in a buffer.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub number: u64,
    pub victim: Entity,
    pub blow: Blow,
    pub source: Location,
}

/// One hit from each attacker, on their way together.
pub(super) struct Attack {
    pub number: u64,
    pub victim: Entity,
    pub hits: Vec<Hit>,
}

/// One thread's share of the hits.
pub(super) struct Batch {
    pub number: usize,
    pub hits: Vec<Hit>,
}

/// It outlives its entity, so it goes in a queue.
pub(super) struct DeathEvent {
    /// Only names the event. It is never looked up.
    pub id: Entity,
    pub label: String,
    pub frame: u64,
    pub position: Location,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const ORIGIN: Self = Self { x: 0, y: 0 };
    /// The field ends this far from the origin.
    pub const EDGE: i32 = 1_000_000;

    /// The point `distance` further away from `source`.
    pub fn away_from(self, source: Self, distance: u32) -> Self {
        if self == source {
            return self;
        }
        let dx = f64::from(self.x - source.x);
        let dy = f64::from(self.y - source.y);
        let length = (dx * dx + dy * dy).sqrt();
        let scale = f64::from(distance) / length;
        let step = |part: f64| (part * scale).round() as i32;
        self.moved(step(dx), step(dy))
    }

    /// Stops at the edge of the field.
    pub fn moved(self, dx: i32, dy: i32) -> Self {
        let inside = |n: i32| n.clamp(-Self::EDGE, Self::EDGE);
        let x = inside(self.x + dx);
        let y = inside(self.y + dy);
        Self { x, y }
    }
}
