//! Which files of a crate import which, read from their `use` lines and full paths.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::Visit;
use syn::{ItemMod, ItemUse, UseTree, Visibility};

/// A module's or an item's path from the root of its crate.
type Path = Vec<String>;

/// Each file, by its module's path, with the files that it takes something from. A re-export is looked through.
pub struct Imports(BTreeMap<Path, BTreeSet<Path>>);

impl Imports {
    /// Takes each file's path under `src`, and its text.
    pub fn of<'a>(sources: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let files: BTreeMap<_, _> = sources.into_iter().map(|(path, text)| File::parse(path, text)).collect();
        let imported = |(module, file): (&Path, &File)| {
            let homes = file.used.iter().filter_map(|path| home(&files, module, path));
            (module.clone(), homes.filter(|home| home != module).collect())
        };
        Self(files.iter().map(imported).collect())
    }

    pub fn without(mut self, is_left_out: impl Fn(&str) -> bool) -> Self {
        self.0.retain(|module, _| !is_left_out(&module.join("/")));
        self
    }

    /// Each set of files that can all reach each other.
    pub fn rings(&self) -> BTreeSet<Vec<String>> {
        let reached: BTreeMap<_, _> =
            self.0.keys().map(|module| (module, self.reached_from(module))).collect();
        let ring = |module: &Path| {
            let returns = |other: &&&Path| reached.get(**other).is_some_and(|back| back.contains(module));
            reached[module].iter().filter(returns).map(|other| other.join("/")).collect::<Vec<_>>()
        };
        self.0.keys().map(ring).filter(|ring| !ring.is_empty()).collect()
    }

    fn reached_from(&self, module: &Path) -> BTreeSet<&Path> {
        let mut reached = BTreeSet::new();
        let mut waiting: Vec<_> = self.0[module].iter().collect();
        while let Some(next) = waiting.pop() {
            if reached.insert(next) {
                waiting.extend(self.0.get(next).into_iter().flatten());
            }
        }
        reached
    }
}

/// The file that defines what `path` names, as written in `module`. `None` for another crate's item.
fn home(files: &BTreeMap<Path, File>, module: &Path, path: &[String]) -> Option<Path> {
    let mut here = module.clone();
    for (index, name) in path.iter().enumerate() {
        let child = [&here[..], std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => here.clear(),
            "super" => drop(here.pop()),
            "self" => {}
            _ if files.contains_key(&child) => here = child,
            _ if index == 0 => return None,
            _ => {
                let Some(origin) = files.get(&here)?.names.get(name) else { break };
                return home(files, &here, &[origin, &path[index + 1..]].concat());
            }
        }
    }
    Some(here)
}

#[derive(Default)]
struct File {
    used: Vec<Path>,
    /// What each name that a `use` brings in stands for.
    names: BTreeMap<String, Path>,
}

impl File {
    fn parse(path: &str, text: &str) -> (Path, Self) {
        let parts = path.trim_end_matches(".rs").split('/');
        let module = parts.filter(|part| !["mod", "lib", "main"].contains(part)).map(str::to_owned).collect();
        let mut file = Self::default();
        file.visit_file(&syn::parse_file(text).unwrap_or_else(|error| panic!("{path}: {error}")));
        (module, file)
    }

    fn add(&mut self, before: &[String], tree: &UseTree, is_reexport: bool) {
        let with = |name: &syn::Ident| [before, &[name.to_string()]].concat();
        let (name, path) = match tree {
            UseTree::Path(step) => return self.add(&with(&step.ident), &step.tree, is_reexport),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add(before, tree, is_reexport));
            }
            UseTree::Name(leaf) => (leaf.ident.to_string(), with(&leaf.ident)),
            UseTree::Rename(leaf) => (leaf.rename.to_string(), with(&leaf.ident)),
            UseTree::Glob(_) => ("*".to_owned(), before.to_vec()),
        };
        self.used.extend((!is_reexport).then(|| path.clone()));
        self.names.insert(name, path);
    }
}

impl Visit<'_> for File {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add(&[], &item.tree, matches!(item.vis, Visibility::Public(_) | Visibility::Restricted(_)));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names: Path = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        if names.len() > 1 && ["crate", "super"].contains(&names[0].as_str()) {
            self.used.push(names);
        }
        syn::visit::visit_path(self, path);
    }

    /// A module within a file is its tests, where `super` is the file itself.
    fn visit_item_mod(&mut self, _: &ItemMod) {}
}
