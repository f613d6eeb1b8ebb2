//! The shape of the code that `docs/architecture.md` describes, where the compiler does not enforce it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The parts of `fight/` from the bottom up. Each may use only those in the rows before its own.
const FIGHT: [&[&str]; 8] = [
    &["stage"],
    &["motion", "minds", "pacing"],
    &["world"],
    &["evaluate"],
    &["actions"],
    &["inputs"],
    &["tick"],
    &["view"],
];

/// A source file, less its comments and its tests.
struct Source {
    /// Such as `sim/fight/stage/mod`.
    path: String,
    code: String,
}

impl Source {
    /// Its module's path, starting with its crate.
    fn module(&self) -> Vec<&str> {
        self.path.split('/').filter(|part| !["mod", "lib", "main"].contains(part)).collect()
    }

    /// The paths that it names through `crate::` or `super::`, each starting with its crate.
    fn imports(&self) -> Vec<Vec<&str>> {
        let mut imports = Vec::new();
        let is_in_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
        for (at, _) in self.code.match_indices("crate::").chain(self.code.match_indices("super::")) {
            // `pub(in crate::fight)` is no import, and the second `super` of two has been seen with the first.
            if self.code[..at].ends_with("in ") || self.code[..at].ends_with(is_in_path) {
                continue;
            }
            let written = self.code[at..].split(|c| !is_in_path(c)).next().unwrap();
            let mut path = self.module();
            for step in written.split("::").filter(|step| !step.is_empty()) {
                match step {
                    "crate" => path.truncate(1),
                    "super" => drop(path.pop()),
                    name => path.push(name),
                }
            }
            match self.code[at + written.len()..].strip_prefix('{') {
                Some(list) => {
                    let names =
                        list[..list.find('}').unwrap()].split(',').filter_map(|item| item.trim().split("::").next());
                    imports.extend(names.map(|name| [&path[..], &[name]].concat()));
                }
                None => imports.push(path),
            }
        }
        imports
    }
}

fn sources() -> Vec<Source> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut sources = Vec::new();
    for entry in walkdir::WalkDir::new(crates).into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(crates).unwrap().to_str().unwrap().replace('\\', "/");
        if let Some((name, file)) = path.strip_suffix(".rs").and_then(|path| path.split_once("/src/")) {
            let text = std::fs::read_to_string(entry.path()).unwrap();
            let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
            let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
            sources.push(Source { path: format!("{name}/{file}"), code });
        }
    }
    sources
}

/// The paths of the files whose code holds any of these texts.
fn files_with(texts: &[&str]) -> Vec<String> {
    let found = sources().into_iter().filter(|source| texts.iter().any(|text| source.code.contains(text)));
    found.map(|source| source.path).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn the_parts_of_a_fight_use_only_those_below_them() {
    let level = |part: &str| FIGHT.iter().position(|row| row.contains(&part));
    for source in sources() {
        let ["sim", "fight", own, ..] = source.module()[..] else { continue };
        assert!(level(own).is_some(), "give `{own}` a place in FIGHT");
        for import in source.imports() {
            if let ["sim", "fight", other, ..] = import[..] {
                let is_below = level(other).is_some_and(|_| level(other) < level(own));
                assert!(other == own || is_below, "{} uses {}", source.path, import.join("::"));
            }
        }
    }
}

#[test]
fn only_the_tick_changes_a_whole_fight() {
    assert_eq!(files_with(&["> Fight<", "impl Fight<"]), ["sim/fight/tick", "sim/fight/view"]);
    assert_eq!(files_with(&["&mut Fight"]), [] as [&str; 0]);
    assert!(!files_with(&["&mut "]).contains(&"sim/fight/view".to_owned()));
}

/// This is checked among the children of each module. What a child takes from its parent's own file is not followed.
#[test]
fn no_modules_import_each_other_in_a_circle() {
    let sources = sources();
    let is_module = |path: &[&str]| sources.iter().any(|source| source.module().starts_with(path));
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for source in &sources {
        let own = source.module();
        // Expressions are made of ids and encounters hold expressions, so the ids count as being below both.
        for import in source.imports().into_iter().filter(|import| !import.starts_with(&["sim", "encounter", "ids"])) {
            let shared = own.iter().zip(&import).take_while(|(own, other)| own == other).count();
            if let (Some(from), Some(to)) = (own.get(..=shared), import.get(..=shared))
                && is_module(to)
            {
                uses.entry(from.join("::")).or_default().insert(to.join("::"));
            }
        }
    }
    assert!(uses.len() > 100, "the imports were not understood");
    // A module that uses none of those left is in no circle. What cannot be taken away so is in one, or leads to one.
    while let Some(free) =
        uses.keys().find(|&module| uses[module].iter().all(|other| !uses.contains_key(other))).cloned()
    {
        uses.remove(&free);
    }
    assert!(uses.is_empty(), "there is a circle among these: {uses:#?}");
}

#[test]
fn loading_reaches_the_disk_in_one_file() {
    let on_disk = files_with(&[
        "std::fs",
        ".exists()",
        ".is_dir()",
        ".is_file()",
        ".read_dir()",
        ".metadata()",
        ".canonicalize()",
    ]);
    assert_eq!(on_disk.iter().filter(|path| path.starts_with("data/")).collect::<Vec<_>>(), ["data/files/disk"]);
}

#[test]
fn there_is_no_global_state_but_two_constants_that_are_worked_out_once() {
    assert_eq!(
        files_with(&["\nstatic ", " static ", "thread_local!", "build_global"]),
        ["data/paths/mod", "data/schema/defaults"]
    );
}

/// Such text changes whenever a type is renamed or Rust is updated.
#[test]
fn no_output_is_made_by_debug_formatting() {
    assert_eq!(files_with(&[":?}", ":#?}"]), [] as [&str; 0]);
}
