//! The switches of `rooms`. In each, the first value is correct.

use crate::systems::Settings;

#[derive(Clone, Copy)]
pub(super) struct Config {
    pub directions: Directions,
    pub opposite: Opposite,
    pub share_with: ShareWith,
    pub store_at: StoreAt,
    pub neighbours: Neighbours,
}

/// Which table positions the borders.
#[derive(Clone, Copy)]
pub(super) enum Directions {
    Shared,
    Mismatched,
}

/// How the opposite of a direction is worked out.
#[derive(Clone, Copy)]
pub(super) enum Opposite {
    Parenthesised,
    Precedence,
}

/// Which neighbour is given a new border.
#[derive(Clone, Copy)]
pub(super) enum ShareWith {
    Facing,
    Opposite,
}

/// Where in its `borders` that neighbour keeps it.
#[derive(Clone, Copy)]
pub(super) enum StoreAt {
    Opposite,
    Same,
}

/// Which rooms count as neighbours.
#[derive(Clone, Copy)]
pub(super) enum Neighbours {
    ByPosition,
    ByTree,
}

impl Config {
    pub fn new(settings: &Settings) -> Self {
        Self {
            directions: match settings.get("directions") {
                "mismatched" => Directions::Mismatched,
                _ => Directions::Shared,
            },
            opposite: match settings.get("opposite") {
                "precedence" => Opposite::Precedence,
                _ => Opposite::Parenthesised,
            },
            share_with: match settings.get("share-with") {
                "opposite" => ShareWith::Opposite,
                _ => ShareWith::Facing,
            },
            store_at: match settings.get("store-at") {
                "same" => StoreAt::Same,
                _ => StoreAt::Opposite,
            },
            neighbours: match settings.get("neighbours") {
                "by-tree" => Neighbours::ByTree,
                _ => Neighbours::ByPosition,
            },
        }
    }
}
