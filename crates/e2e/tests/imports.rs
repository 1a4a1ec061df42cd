//! Imports run one way: within a crate, no file depends on itself through other files.
//!
//! A file depends on the files that define what it names. Declaring a module and re-exporting an
//! item are not dependencies, and tests may name anything.
#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};

/// A path from the crate's root, such as `["vault", "model", "Grid"]`.
type ItemPath = Vec<String>;

/// The paths that one file names, each as it is written.
#[derive(Default)]
struct Source {
    named: Vec<ItemPath>,
    reexported: Vec<ItemPath>,
}

fn leaves(tree: &syn::UseTree) -> Vec<ItemPath> {
    match tree {
        syn::UseTree::Path(path) => leaves(&path.tree)
            .into_iter()
            .map(|rest| [vec![path.ident.to_string()], rest].concat())
            .collect(),
        syn::UseTree::Name(syn::UseName { ident })
        | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
            vec![vec![ident.to_string()]]
        }
        syn::UseTree::Glob(_) => vec![Vec::new()],
        syn::UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
    }
}

impl Visit<'_> for Source {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let is_private = matches!(item.vis, syn::Visibility::Inherited);
        let paths = if is_private { &mut self.named } else { &mut self.reexported };
        paths.extend(leaves(&item.tree));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.named
                .push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, _inline_tests: &syn::ItemMod) {}
}

/// The files of a crate, by their modules.
#[derive(Default)]
struct Crate(BTreeMap<ItemPath, Source>);

impl Crate {
    fn add_file(&mut self, module: ItemPath, text: &str) {
        self.0.entry(module).or_default().visit_file(&syn::parse_file(text).unwrap());
    }

    fn add_folder(&mut self, module: &[String], folder: &Path) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let child = [module, &[name.to_owned()]].concat();
            if path.is_dir() && !name.starts_with("test") {
                self.add_folder(&child, &path);
            } else if path.extension().is_some_and(|ending| ending == "rs")
                && !name.starts_with("test")
            {
                let child = if matches!(name, "lib" | "main") { Vec::new() } else { child };
                self.add_file(child, &std::fs::read_to_string(&path).unwrap());
            }
        }
    }

    /// The module that defines what `path` names in `module`; `None` if it is in another crate.
    fn definer(&self, module: &[String], path: &[String]) -> Option<ItemPath> {
        let Some((first, rest)) = path.split_first() else { return Some(module.to_vec()) };
        let child = [module, &path[..1]].concat();
        let reexport =
            self.0.get(module)?.reexported.iter().find(|path| path.last() == Some(first));
        match (first.as_str(), reexport) {
            ("crate", _) => self.definer(&[], rest),
            ("super", _) => self.definer(module.split_last()?.1, rest),
            ("self", _) => self.definer(module, rest),
            _ if self.0.contains_key(&child) => self.definer(&child, rest),
            (_, Some(path)) if path.len() == 1 => Some(module.to_vec()),
            (_, Some(path)) if path[0] == "self" => self.definer(module, path),
            (_, Some(_)) => None,
            (_, None) => Some(module.to_vec()),
        }
    }

    fn dependencies(&self, module: &ItemPath) -> BTreeSet<ItemPath> {
        let definers = self.0[module].named.iter().filter_map(|path| self.definer(module, path));
        definers.filter(|definer| definer != module).collect()
    }

    /// Each group of files that depend on each other.
    fn cycles(&self) -> Vec<Vec<ItemPath>> {
        let modules: Vec<_> = self.0.keys().cloned().collect();
        let groups = pathfinding::prelude::strongly_connected_components(&modules, |module| {
            self.dependencies(module)
        });
        groups.into_iter().filter(|group| group.len() > 1).collect()
    }
}

fn read_crate(folder: &Path) -> Crate {
    let mut files = Crate::default();
    files.add_folder(&[], &folder.join("src"));
    files
}

#[test]
fn no_files_import_each_other() {
    let crates = e2e::root().join("crates").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for folder in crates.chain([e2e::root().join("xtask")]) {
        let cycles = read_crate(&folder).cycles();
        assert!(cycles.is_empty(), "{}: {cycles:?}", folder.display());
    }
}

#[test]
fn each_folder_of_core_imports_only_those_below_it() {
    let level = |module: &ItemPath| match module.first().map(String::as_str) {
        Some("common") => 0,
        Some("facility" | "vault") => 1,
        Some("puzzle") => 2,
        Some("text") => 3,
        Some("read") => 4,
        _ => 5,
    };
    let core = read_crate(&e2e::root().join("crates/core"));
    for module in core.0.keys() {
        for dependency in core.dependencies(module) {
            let is_allowed =
                level(&dependency) < level(module) || dependency.first() == module.first();
            assert!(is_allowed, "{module:?} imports {dependency:?}");
        }
    }
}

#[test]
fn a_cycle_is_found_through_a_reexport() {
    let mut files = Crate::default();
    files.add_file(Vec::new(), "mod a; mod b; pub use self::a::A;");
    files.add_file(vec!["a".into()], "pub struct A(super::b::B);");
    files.add_file(vec!["b".into()], "use crate::A; pub struct B(Box<A>);");
    assert_eq!(files.cycles().concat().len(), 2);
}
