//! Moves data from one module to another.

use std::ops::Range;

use anyhow::{Context, Result, bail};
use wasm_encoder::{ConstExpr, DataSection, Module, RawSection, Section};
use wasmparser::{Data, DataKind, Operator, Parser, Payload};

/// A shorter run of bytes would cost more as a segment than it saves.
const LEAST_BYTES: usize = 32;

pub struct Segment {
    address: usize,
    bytes: Vec<u8>,
}

/// Gives the module with zeros at these addresses, and what was there.
pub fn take_data(wasm: &[u8], addresses: &[Range<usize>]) -> Result<(Vec<u8>, Vec<Segment>)> {
    let mut blanked = wasm.to_vec();
    let mut taken = Vec::new();
    for segment in segments(wasm)? {
        let start = address_of(&segment)?;
        let bytes = &mut blanked[segment.range.end - segment.data.len()..segment.range.end];
        for range in addresses.iter().filter(|range| range.len() >= LEAST_BYTES && range.start >= start) {
            if let Some(part) = bytes.get_mut(range.start - start..range.end - start) {
                taken.push(Segment { address: range.start, bytes: part.to_vec() });
                part.fill(0);
            }
        }
    }
    Ok((without_relocations(&blanked)?, taken))
}

/// The module must have no data yet.
pub fn add_data(wasm: &[u8], segments: &[Segment]) -> Result<Vec<u8>> {
    let mut section = DataSection::new();
    for Segment { address, bytes } in segments {
        section.active(0, &ConstExpr::i32_const((*address).try_into()?), bytes.iter().copied());
    }
    let mut module = wasm.to_vec();
    section.append_to(&mut module);
    Ok(module)
}

pub fn address_of(segment: &Data<'_>) -> Result<usize> {
    let DataKind::Active { offset_expr, .. } = &segment.kind else { bail!("a segment has no address") };
    let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? else {
        bail!("a segment's address is not a constant")
    };
    Ok(value.try_into()?)
}

fn segments(wasm: &[u8]) -> Result<Vec<Data<'_>>> {
    let section = Parser::new(0).parse_all(wasm).find_map(|payload| match payload {
        Ok(Payload::DataSection(section)) => Some(section),
        _ => None,
    });
    Ok(section.context("the module has no data")?.into_iter().collect::<Result<_, _>>()?)
}

/// wasm-bindgen passes them on, though they are no longer true.
fn without_relocations(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        let is_stale = matches!(&payload, Payload::CustomSection(own) if own.name() == "linking" || own.name().starts_with("reloc."));
        if let Some((id, range)) = payload.as_section().filter(|_| !is_stale) {
            module.section(&RawSection { id, data: &wasm[range] });
        }
    }
    Ok(module.finish())
}
