//! Keeps one name from standing for two lives in one explanation.

use tickscope_format::message::{Arg, LifeName, Message, Part};

use crate::evidence::Evidence;
use crate::table::{LifeId, RowId};

/// Gives lives that would read alike what it takes to tell them apart, and lists every life that is named.
pub(super) fn tell_apart(evidence: &dyn Evidence, messages: &mut [&mut Message]) -> Vec<LifeName> {
    let mut named: Vec<LifeName> = Vec::new();
    for message in messages.iter_mut() {
        visit_lives(message, &mut |life| {
            if named.iter().all(|other| other.number != life.number) {
                named.push(life.clone());
            }
        });
    }
    let distinct: Vec<_> = named.iter().map(|life| distinguished(evidence, life, &named)).collect();
    for message in messages {
        visit_lives(message, &mut |life| {
            if let Some(better) =
                distinct.iter().find(|other| other.number == life.number && **other != *life)
            {
                *life = better.clone();
            }
        });
    }
    distinct
}

fn distinguished(evidence: &dyn Evidence, life: &LifeName, named: &[LifeName]) -> LifeName {
    let mut better = life.clone();
    let reads_alike = |other: &&LifeName| {
        other.number != life.number && other.label == life.label && other.ordinal == life.ordinal
    };
    let mut distinction = Vec::new();
    let alike = || named.iter().filter(reads_alike);
    if !life.space.is_empty() && alike().any(|other| other.space != life.space) {
        distinction.push(life.space.clone());
    }
    if alike().any(|other| other.space == life.space && other.full_id() != life.full_id()) {
        distinction.push(life.full_id());
    }
    if alike().any(|other| other.space == life.space && other.full_id() == life.full_id()) {
        better.ordinal = evidence.ordinal(LifeId::from_index(life.number as usize));
    }
    if !distinction.is_empty() {
        better.distinction = Some(distinction.join(" "));
    }
    better
}

fn visit_lives(message: &mut Message, visit: &mut impl FnMut(&mut LifeName)) {
    for (_, arg) in &mut message.args {
        match arg {
            Arg::Part(Part::Life(life)) => visit(life),
            Arg::Nested(nested) => visit_lives(nested, visit),
            _ => {}
        }
    }
}
