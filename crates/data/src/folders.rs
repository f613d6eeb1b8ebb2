//! Finding files: the layers in data folders, and the scenarios under a path.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Code, Diagnostic, Problem, Problems, nearest};
use crate::files::{Files, Kind};
use crate::location::Span;
use crate::schema::Registry;

/// When a file is applied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Round {
    Define,
    Update,
    Final,
}

pub(crate) struct DataFile {
    pub(crate) path: PathBuf,
    pub(crate) registry: Registry,
    pub(crate) round: Round,
}

/// The files of a data folder, or of one registry's folder, in the order in which they apply within a round.
pub(crate) fn data_files(
    files: &dyn Files,
    folder: &Path,
    named_at: Option<Span>,
    problems: &mut Problems,
) -> Option<Vec<DataFile>> {
    let names = match files.list(folder) {
        Ok(names) => names,
        Err(error) => return problems.fail(Problem::unreadable(files, folder, &error, named_at)),
    };
    let mut roots = vec![folder.to_owned()];
    if registry_of(files, folder).is_none() {
        roots = names.iter().map(|name| folder.join(name)).filter(|child| files.is_folder(child)).collect();
        warn_of_unread_folders(files, folder, &roots, named_at, problems);
    }
    let mut found = Vec::new();
    for (root, registry) in roots.iter().filter_map(|root| Some((root, registry_of(files, root)?))) {
        let paths = match ron_files(files, root, |_| true) {
            Ok(paths) => paths,
            Err(Unreadable { path, error }) => {
                return problems.fail(Problem::unreadable(files, &path, &error, named_at));
            }
        };
        found.extend(paths.into_iter().map(|path| {
            let round = match Path::new(path.file_stem().unwrap_or_default()) {
                stem if has_extension(stem, "update") => Round::Update,
                stem if has_extension(stem, "final") => Round::Final,
                _ => Round::Define,
            };
            DataFile { path, registry, round }
        }));
    }
    Some(found)
}

/// A mod whose folder is misspelt would otherwise change nothing, and seem harmless.
fn warn_of_unread_folders(
    files: &dyn Files,
    folder: &Path,
    children: &[PathBuf],
    named_at: Option<Span>,
    problems: &mut Problems,
) {
    let known = Registry::ALL.map(Registry::folder);
    for child in children.iter().filter(|child| registry_of(files, child).is_none()) {
        let name = child.file_name().unwrap_or_default().to_string_lossy();
        if let Some(meant) = nearest(&name, known).filter(|meant| meant.len() > 4 || meant.starts_with(&*name)) {
            let problem =
                Problem::warning(Code::UnreadFolder, named_at, format!("the folder {} is not read", child.display()));
            problems.add(problem.help(format!("did you mean to call it `{meant}`?")));
        }
    }
    if children.iter().all(|child| registry_of(files, child).is_none()) {
        let problem = Problem::warning(Code::UnreadFolder, named_at, format!("{} holds no data", folder.display()));
        problems.add(problem.help(format!("data goes in folders called {}", known.join(", "))));
    }
}

/// What lies under the paths that a command was given.
#[derive(Default)]
pub struct Found {
    pub scenarios: Vec<PathBuf>,
    /// Folders that hold registries, or a registry's own folder where the path leads into one.
    pub data: Vec<PathBuf>,
}

/// Registry folders are known by their names. Hidden files and Cargo's `target` folder are passed over.
pub fn find(files: &dyn Files, paths: &[PathBuf]) -> Result<Found, Box<Diagnostic>> {
    let mut found = Found::default();
    for path in paths {
        let unreadable = |Unreadable { path, error }| Box::new(Diagnostic::unreadable(files, &path, &error, None));
        let is_folder =
            files.kind(path).map_err(|error| unreadable(Unreadable { path: path.clone(), error }))? == Kind::Folder;
        let own_folder = if is_folder { Some(path.as_path()) } else { path.parent() };
        if let Some(registry) = own_folder.filter(|folder| registry_of(files, folder).is_some()) {
            found.data.push(registry.to_owned());
        } else if is_folder {
            let enter = |folder: &Path| {
                let is_registry = registry_of(files, folder).is_some();
                found.data.extend(folder.parent().filter(|_| is_registry).map(Path::to_owned));
                !is_registry && files.kind(&folder.join("CACHEDIR.TAG")).is_err()
            };
            let scenarios = ron_files(files, path, enter).map_err(unreadable)?;
            found.scenarios.extend(scenarios);
        } else {
            found.scenarios.push(path.clone());
        }
    }
    keep_first_of_each(files, &mut found.scenarios, PathBuf::as_path);
    keep_first_of_each(files, &mut found.data, PathBuf::as_path);
    Ok(found)
}

/// Drops the items that lead to the same file or folder as an earlier one.
pub(crate) fn keep_first_of_each<T>(files: &dyn Files, items: &mut Vec<T>, path: impl Fn(&T) -> &Path) {
    let mut seen = BTreeSet::new();
    items.retain(|item| seen.insert(files.identity_or_path(path(item))));
}

struct Unreadable {
    path: PathBuf,
    error: io::Error,
}

/// The `.ron` files under `root`, in the folders for which `enter` is true. They are sorted by their text with `/`
/// between folders, so that the order is the same on every system.
fn ron_files(files: &dyn Files, root: &Path, mut enter: impl FnMut(&Path) -> bool) -> Result<Vec<PathBuf>, Unreadable> {
    let mut found = Vec::new();
    walk(files, root, &mut vec![files.identity_or_path(root)], &mut enter, &mut found)?;
    found.sort_by_cached_key(|path| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
    Ok(found)
}

/// `ancestors` are the identities of `folder` and of those that the walk came through, so that a link back up is not
/// followed.
fn walk(
    files: &dyn Files,
    folder: &Path,
    ancestors: &mut Vec<PathBuf>,
    enter: &mut impl FnMut(&Path) -> bool,
    found: &mut Vec<PathBuf>,
) -> Result<(), Unreadable> {
    let names = files.list(folder).map_err(|error| Unreadable { path: folder.to_owned(), error })?;
    for path in names.iter().filter(|name| !name.as_encoded_bytes().starts_with(b".")).map(|name| folder.join(name)) {
        match files.kind(&path) {
            Ok(Kind::File) if has_extension(&path, "ron") => found.push(path),
            Ok(Kind::Folder) => {
                let identity = files.identity_or_path(&path);
                if !ancestors.contains(&identity) && enter(&path) {
                    ancestors.push(identity);
                    walk(files, &path, ancestors, enter, found)?;
                    ancestors.pop();
                }
            }
            Err(error) if has_extension(&path, "ron") => return Err(Unreadable { path, error }),
            // A link that leads nowhere holds no records, unless its name says that it was meant to.
            Ok(Kind::File | Kind::Other) | Err(_) => {}
        }
    }
    Ok(())
}

/// The folder that holds the registry that a file is in.
pub(crate) fn data_folder_of<'a>(files: &dyn Files, file: &'a Path) -> Option<&'a Path> {
    let folder = file.ancestors().skip(1).find(|folder| registry_of(files, folder).is_some())?.parent()?;
    Some(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
}

/// A path such as `.` does not show its folder's name, so that is looked up.
fn registry_of(files: &dyn Files, folder: &Path) -> Option<Registry> {
    let named = if folder.file_name().is_some() { folder.to_owned() } else { files.identity(folder)? };
    Registry::of_folder(named.file_name().and_then(OsStr::to_str)?)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
