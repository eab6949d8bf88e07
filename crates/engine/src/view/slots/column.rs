//! The columns that a table of slots can have.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Column {
    Slot,
    Generation,
    Occupant,
    Field(String),
    Pending,
    Earlier,
}

impl Column {
    /// The column that a filter means by `name`. A field goes before a column that every table has.
    pub(crate) fn named(name: &str, fields: &[&str]) -> Option<Self> {
        let lower = name.to_lowercase();
        let exact = fields.iter().find(|field| **field == name);
        if let Some(field) = exact.or_else(|| fields.iter().find(|field| field.to_lowercase() == lower)) {
            return Some(Self::Field((*field).to_owned()));
        }
        match lower.as_str() {
            "slot" | "id" => Some(Self::Slot),
            "generation" | "gen" => Some(Self::Generation),
            "occupant" | "label" => Some(Self::Occupant),
            "pending" => Some(Self::Pending),
            "earlier" => Some(Self::Earlier),
            _ => None,
        }
    }

    pub(crate) fn field(&self) -> Option<&str> {
        match self {
            Self::Field(field) => Some(field),
            _ => None,
        }
    }
}
