//! The rules on imports in ARCHITECTURE.md, checked on the source. Test code is exempt.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};

/// A path from the crate's root, such as `["engine", "run"]`.
type Name = Vec<String>;

/// What each top-level module may import, beyond itself and the single files beside `lib.rs`.
const LAYERS: [(&str, &[&str]); 12] = [
    ("cli", &["report", "games", "library", "folder", "engine", "process", "puyo", "puzzle"]),
    ("report", &["engine"]),
    ("games", &["library", "engine", "process", "puyo", "puzzle"]),
    ("library", &["draws", "engine"]),
    ("folder", &["format", "draws", "program", "engine", "process"]),
    ("program", &["engine", "process"]),
    ("format", &["draws", "engine"]),
    ("draws", &["engine"]),
    ("engine", &[]),
    ("process", &[]),
    ("puyo", &[]),
    ("puzzle", &[]),
];

#[derive(Default)]
struct Module {
    /// Each path that its code names, as written.
    mentions: Vec<Name>,
    /// For each name that a `use` brings in, its path as written.
    imports: BTreeMap<String, Name>,
}

impl Module {
    fn add_use(&mut self, tree: &syn::UseTree, mut path: Name) {
        match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                self.add_use(&step.tree, path);
            }
            syn::UseTree::Group(group) => {
                group.items.iter().for_each(|it| self.add_use(it, path.clone()))
            }
            syn::UseTree::Name(syn::UseName { ident })
            | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                path.extend((ident != "self").then(|| ident.to_string()));
                self.imports.insert(path.last().unwrap().clone(), path);
            }
            syn::UseTree::Glob(_) => self.mentions.push(path),
        }
    }
}

impl<'a> Visit<'a> for Module {
    fn visit_item(&mut self, item: &'a syn::Item) {
        let attributes = match item {
            syn::Item::Mod(syn::ItemMod { attrs, .. })
            | syn::Item::Fn(syn::ItemFn { attrs, .. }) => &attrs[..],
            _ => &[],
        };
        let is_test = |attribute: &syn::Attribute| {
            attribute.path().is_ident("test")
                || attribute.meta.require_list().is_ok_and(|list| list.tokens.to_string() == "test")
        };
        if !attributes.iter().any(is_test) {
            visit::visit_item(self, item);
        }
    }

    fn visit_item_use(&mut self, item: &'a syn::ItemUse) {
        self.add_use(&item.tree, Name::new());
    }

    fn visit_visibility(&mut self, _: &'a syn::Visibility) {}

    fn visit_path(&mut self, path: &'a syn::Path) {
        if path.segments.len() > 1 {
            self.mentions.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

fn read_modules(path: &Path, name: Name, modules: &mut BTreeMap<Name, Module>) {
    for path in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let mut name = name.clone();
        name.extend((!["mod", "lib"].contains(&stem)).then(|| stem.to_owned()));
        if ["tests", "toy", "main"].contains(&stem) {
            continue;
        } else if path.is_dir() {
            read_modules(&path, name, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let file = syn::parse_file(&fs::read_to_string(&path).unwrap()).unwrap();
            modules.entry(name).or_default().visit_file(&file);
        }
    }
}

/// The file that defines `path`, as seen from the module `at`, past any re-exports.
fn home(modules: &BTreeMap<Name, Module>, at: &[String], path: &[String]) -> Name {
    let Some((first, rest)) = path.split_first() else { return at.to_vec() };
    let child = [at, std::slice::from_ref(first)].concat();
    let import = modules[at].imports.get(first).filter(|import| import[0] != *first);
    match (first.as_str(), import) {
        ("crate", _) => home(modules, &[], rest),
        ("super", _) => home(modules, &at[..at.len() - 1], rest),
        _ if modules.contains_key(&child) => home(modules, &child, rest),
        (_, Some(import)) => home(modules, at, &[import, rest].concat()),
        _ => at.to_vec(),
    }
}

/// For each file, the others that it uses.
fn dependencies() -> BTreeMap<Name, BTreeSet<Name>> {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Name::new(), &mut modules);
    let used = |(name, module): (&Name, &Module)| {
        let paths = module.mentions.iter().chain(module.imports.values());
        let homes = paths.map(|path| home(&modules, name, path));
        let is_other = |home: &Name| home != name && !home.is_empty();
        (name.clone(), homes.filter(is_other).collect())
    };
    modules.iter().map(used).collect()
}

#[test]
fn imports_point_one_way() {
    let is_layer = |name: &String| LAYERS.iter().any(|(layer, _)| layer == name);
    for (file, used) in dependencies() {
        let Some(top) = file.first().filter(|top| *top != "internal") else { continue };
        let allowed = LAYERS.iter().find(|(layer, _)| layer == top).map_or(&[][..], |(_, it)| it);
        for other in used.iter().filter(|other| other[0] != *top && is_layer(&other[0])) {
            assert!(allowed.contains(&other[0].as_str()), "{file:?} imports {other:?}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = dependencies();
    assert!(left.values().flatten().count() > 200, "too few imports were understood");
    loop {
        let has_part = |file: &Name| {
            left[file].iter().any(|other| left.contains_key(other))
                && left.values().any(|used| used.contains(file))
        };
        let Some(free) = left.keys().find(|file| !has_part(file)).cloned() else { break };
        left.remove(&free);
    }
    assert!(left.is_empty(), "a circle runs through some of {:?}", left.keys());
}
