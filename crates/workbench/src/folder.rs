//! The scenarios that the workbench was opened on. It opens no others.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::play::load::Settings;
use aggro_runner::store::drafts::Written;
use aggro_runner::store::new_scenario::NewScenario;
use aggro_runner::store::stamps::{Stamps, Watched};
use serde_json::{Value, json};

/// Searching a large folder is slow, so between two searches it rests this many times as long as the last one took.
const REST_AFTER_A_SEARCH: u32 = 20;

/// A scenario to begin with.
pub struct Starter {
    pub name: &'static str,
    pub about: &'static str,
    /// Each file's path and text. The scenario is first.
    pub files: &'static [(&'static str, &'static str)],
}

pub(crate) struct Folder {
    /// A folder, or one scenario.
    root: PathBuf,
    starters: &'static [Starter],
    /// By their paths, which are the names that the page knows them by.
    scenarios: Mutex<BTreeMap<String, Option<(Watched, Stamps)>>>,
    next_search: Mutex<Instant>,
}

/// No holder of these locks can leave its value half changed.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Folder {
    pub(crate) fn open(root: &Path, starters: &'static [Starter]) -> Result<Self, Halt> {
        let folder =
            Self { root: root.to_owned(), starters, scenarios: Mutex::default(), next_search: Instant::now().into() };
        folder.search(&Host::default())?;
        Ok(folder)
    }

    pub(crate) fn holds(&self, file: &str) -> bool {
        let host = Host::default();
        locked(&self.scenarios).contains_key(file) && self.is_inside(&host, Path::new(file))
    }

    pub(crate) fn files(&self) -> Vec<PathBuf> {
        locked(&self.scenarios).keys().map(PathBuf::from).collect()
    }

    /// A link may lead out of the folder. A file that is gone for a moment, while an editor saves it, leads nowhere.
    fn is_inside(&self, host: &Host, file: &Path) -> bool {
        host.files.identity(file).is_none_or(|place| place.starts_with(host.files.identity_or_path(&self.root)))
    }

    fn search(&self, host: &Host) -> Result<(), Halt> {
        let began = Instant::now();
        let found =
            aggro_data::find(&*host.files, std::slice::from_ref(&self.root)).map_err(|error| Halt::refusal(*error))?;
        let inside = found.scenarios.iter().filter(|file| self.is_inside(host, file));
        let names: Vec<_> = inside.map(|file| name_of(file)).collect();
        *locked(&self.next_search) = Instant::now() + began.elapsed() * REST_AFTER_A_SEARCH;
        let mut scenarios = locked(&self.scenarios);
        *scenarios = names.into_iter().map(|name| (name.clone(), scenarios.remove(&name).flatten())).collect();
        Ok(())
    }

    /// Each scenario has a stamp, which changes when a file that it reads is saved.
    pub(crate) fn listing(&self, host: &Host) -> Value {
        if Instant::now() >= *locked(&self.next_search) {
            // A folder that cannot be read just now keeps its scenarios, which then give their own errors.
            self.search(host).ok();
        }
        // The lock is not held while files are read, since every request needs it.
        let scenario = |file: PathBuf| {
            let name = name_of(&file);
            let known = locked(&self.scenarios).get_mut(&name).and_then(Option::take);
            let (watched, stamps) =
                known.filter(|(watched, stamps)| watched.stamps() == *stamps).unwrap_or_else(|| {
                    let watched = Watched::of(host, &file, &Settings::default());
                    let stamps = watched.stamps();
                    (watched, stamps)
                });
            let stamp = fingerprint(&stamps);
            locked(&self.scenarios).entry(name.clone()).and_modify(|known| *known = Some((watched, stamps)));
            let within = file.strip_prefix(&self.root).ok().filter(|within| *within != Path::new(""));
            let label = within.or(file.file_name().map(Path::new)).unwrap_or(&file);
            json!({"file": name, "label": label.to_string_lossy().replace('\\', "/"), "stamp": stamp})
        };
        let starter = |Starter { name, about, .. }: &Starter| json!({"name": name, "about": about});
        json!({
            "root": host.files.identity_or_path(&self.root).file_name().map(|name| name.to_string_lossy()),
            "scenarios": self.files().into_iter().map(scenario).collect::<Value>(),
            "starters": self.starters.iter().map(starter).collect::<Value>(),
        })
    }

    /// Writes a starter into a folder of its own, and returns the name of its scenario.
    pub(crate) fn begin_with(&self, host: &Host, name: &str) -> Result<String, Halt> {
        let Some(Starter { files, .. }) =
            self.starters.iter().find(|it| it.name == name && host.files.is_folder(&self.root))
        else {
            return Err(Halt::usage(format!("the starter `{name}` cannot be written here"), "use `aggro new`"));
        };
        let scenario = NewScenario::at(files.iter().map(|(path, _)| self.root.join(name).join(path)).collect())?;
        scenario.draft(files.iter().map(|&(_, text)| text))?.into_iter().try_for_each(Written::keep)?;
        self.search(host)?;
        Ok(name_of(&scenario.paths[0]))
    }
}

fn name_of(file: &Path) -> String {
    file.strip_prefix(".").unwrap_or(file).to_string_lossy().into_owned()
}

/// It tells a change within one run of the program, and is never stored.
pub(crate) fn fingerprint(value: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
