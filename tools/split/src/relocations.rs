//! Reads the graph from what `--emit-relocs` leaves in a linked module.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use wasmparser::{
    Data, ExternalKind, KnownCustom, Linking, LinkingSectionReader, Parser, Payload, RelocationEntry,
    RelocationType, SymbolInfo, TypeRef,
};

use crate::graph::{Graph, Item};
use crate::sections::address_of;

/// The parts of a module that matter here. An offset is from the start of the file.
#[derive(Default)]
struct Module<'a> {
    imported_functions: usize,
    exported_functions: Vec<u32>,
    bodies: Vec<Range<usize>>,
    segments: Vec<Data<'a>>,
    segment_names: Vec<&'a str>,
    symbols: Vec<SymbolInfo<'a>>,
    /// Each with its offset.
    relocations: Vec<(usize, RelocationEntry)>,
}

pub fn read(wasm: &[u8]) -> Result<Graph> {
    let module = Module::parse(wasm)?;
    ensure!(!module.relocations.is_empty(), "the module was linked without --emit-relocs");
    let mut builder = Builder::default();
    let targets: Vec<_> =
        module.symbols.iter().map(|symbol| builder.add(&module, symbol)).collect::<Result<_>>()?;
    let Builder { mut graph, functions, owners } = builder;
    graph.roots.extend(module.exported_functions.iter().filter_map(|index| functions.get(index)));
    for (offset, relocation) in &module.relocations {
        // That one has the index of a type, and not of a symbol.
        if relocation.ty == RelocationType::TypeIndexLeb {
            continue;
        }
        let Some(target) = targets[relocation.index as usize] else { continue };
        match owners.get(offset) {
            Some(owners) => owners.iter().for_each(|&owner| graph.references[owner].push(target)),
            None => graph.roots.push(target),
        }
    }
    Ok(graph)
}

#[derive(Default)]
struct Builder {
    graph: Graph,
    /// The item of each function, by its index.
    functions: HashMap<u32, usize>,
    /// The items that each relocation lies in, by its offset.
    owners: HashMap<usize, Vec<usize>>,
}

impl Builder {
    /// Gives the symbol's item, if it is something that can be moved.
    fn add(&mut self, module: &Module<'_>, symbol: &SymbolInfo<'_>) -> Result<Option<usize>> {
        let (item, offsets) = match *symbol {
            SymbolInfo::Func { index, .. } if self.functions.contains_key(&index) => {
                return Ok(Some(self.functions[&index]));
            }
            SymbolInfo::Func { index, name: Some(name), .. }
                if index as usize >= module.imported_functions =>
            {
                let body = module.bodies[index as usize - module.imported_functions].clone();
                self.functions.insert(index, self.graph.items.len());
                (Item::Function { mangled_name: name.to_owned(), size: body.len() }, body)
            }
            SymbolInfo::Data { symbol: Some(place), .. } if module.is_read_only(place.index) => {
                let segment = &module.segments[place.index as usize];
                let from =
                    |start| start + place.offset as usize..start + (place.offset + place.size) as usize;
                let addresses = from(address_of(segment)?);
                (Item::Constant { addresses }, from(segment.range.end - segment.data.len()))
            }
            _ => return Ok(None),
        };
        let item = self.graph.add(item);
        for (offset, _) in module.relocations_in(offsets) {
            self.owners.entry(*offset).or_default().push(item);
        }
        Ok(Some(item))
    }
}

impl<'a> Module<'a> {
    fn parse(wasm: &'a [u8]) -> Result<Self> {
        let mut module = Self::default();
        let mut section_starts = Vec::new();
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            section_starts.extend(payload.as_section().map(|(_, range)| range.start));
            module.take(payload, &section_starts)?;
        }
        module.relocations.sort_by_key(|(offset, _)| *offset);
        Ok(module)
    }

    fn take(&mut self, payload: Payload<'a>, section_starts: &[usize]) -> Result<()> {
        match payload {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    self.imported_functions += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    self.exported_functions
                        .extend((export.kind == ExternalKind::Func).then_some(export.index));
                }
            }
            Payload::CodeSectionEntry(body) => self.bodies.push(body.range()),
            Payload::DataSection(segments) => {
                self.segments = segments.into_iter().collect::<Result<_, _>>()?
            }
            Payload::CustomSection(section) => match section.as_known() {
                KnownCustom::Linking(linking) => self.take_linking(linking)?,
                KnownCustom::Reloc(section) => {
                    let start =
                        section_starts.get(section.section_index() as usize).context("no such section")?;
                    for entry in section.entries() {
                        let entry = entry?;
                        self.relocations.push((start + entry.offset as usize, entry));
                    }
                }
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn take_linking(&mut self, linking: LinkingSectionReader<'a>) -> Result<()> {
        for subsection in linking {
            match subsection? {
                Linking::SymbolTable(symbols) => {
                    self.symbols = symbols.into_iter().collect::<Result<_, _>>()?
                }
                Linking::SegmentInfo(segments) => {
                    self.segment_names =
                        segments.into_iter().map(|own| Ok(own?.name)).collect::<Result<_>>()?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn is_read_only(&self, segment: u32) -> bool {
        self.segment_names.get(segment as usize) == Some(&".rodata")
    }

    fn relocations_in(&self, offsets: Range<usize>) -> &[(usize, RelocationEntry)] {
        let before = |limit| self.relocations.partition_point(|(offset, _)| *offset < limit);
        &self.relocations[before(offsets.start)..before(offsets.end)]
    }
}
