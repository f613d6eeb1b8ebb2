//! A scenario with its data, read once. Each variant and each set of overrides is then built from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use aggro_rules::threat::Profile;
use aggro_rules::units::TickRate;
use aggro_sim::encounter::Encounter;

use crate::catalog::Catalog;
use crate::decode::Decoder;
use crate::diagnostic::{Diagnostic, Problem, Problems};
use crate::folders::{self, Round};
use crate::maps::Terrain;
use crate::registry::{Registries, Registry};
use crate::source::{Sources, Span};
use crate::tree::{self, Field, Node, Value};
use crate::{build, lints, paths, records};

/// The name of the scenario as it is written, beside its variants.
pub const BASE: &str = "base";
const LONGEST_CHAIN: usize = 64;

/// A `PATH=VALUE` from the command line.
#[derive(Clone, Debug)]
pub struct Override {
    /// The flag that it came with, for messages.
    pub flag: &'static str,
    pub text: String,
}

/// The result of a load. `value` is `None` exactly when a diagnostic is an error.
pub struct Loaded<T> {
    pub value: Option<T>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Data folders with their layers applied.
#[derive(Clone)]
pub struct Data {
    pub(crate) sources: Sources,
    pub(crate) registries: Registries,
    pub(crate) problems: Problems,
}

impl Data {
    /// The folders on their own, without a scenario.
    pub fn open(folders: &[PathBuf], overrides: &[Override]) -> Self {
        let mut data = Self::new();
        data.read_folders(folders.iter().map(|folder| (folder.clone(), None)).collect(), &[]);
        data.apply_overrides(None, overrides);
        data
    }

    /// Every error and warning.
    pub fn check(self) -> Vec<Diagnostic> {
        self.with_catalog(|catalog, decoder, problems| {
            lints::check(&lints::Subject { catalog, decoder, scenario: None }, problems);
            Some(())
        })
        .diagnostics
    }

    pub fn profile(self, key: &str, tick_rate: TickRate) -> Loaded<Profile> {
        let unknown = self.registries.unknown(Registry::Profiles, key, Span::default());
        self.with_catalog(|catalog, _, problems| match catalog.profiles.get(key) {
            Some(record) => Some(build::profile(record, tick_rate)),
            None => problems.fail(unknown?),
        })
    }

    pub(crate) fn with_catalog<T>(
        self,
        read: impl FnOnce(&Catalog, &Decoder, &mut Problems) -> Option<T>,
    ) -> Loaded<T> {
        let Self { sources, registries, mut problems } = self;
        let decoder = Decoder::new(&registries);
        let catalog = Catalog::read(&registries, &decoder, &mut problems);
        let value = read(&catalog, &decoder, &mut problems).filter(|_| !problems.has_errors());
        Loaded { value, diagnostics: problems.into_diagnostics(&sources) }
    }

    fn new() -> Self {
        let mut sources = Sources::default();
        sources.add("built in".to_owned(), None, String::new());
        Self { sources, registries: Registries::built_in(), problems: Problems::default() }
    }

    fn parse(&mut self, span: Span) -> Option<Node> {
        tree::parse(self.sources.text(span), span, &mut self.problems)
    }

    fn read_folders(&mut self, mut folders: Vec<(PathBuf, Option<Span>)>, defined: &[Node]) {
        folders::keep_first_of_each(&mut folders, |(folder, _)| folder);
        let mut files = Vec::new();
        for (folder, named_at) in &folders {
            match folders::data_files(folder, *named_at, &mut self.problems) {
                Some(found) => files.extend(found),
                None => Registry::ALL.into_iter().for_each(|registry| self.registries.mark_incomplete(registry)),
            }
        }
        folders::keep_first_of_each(&mut files, |file| &file.path);
        for round in [Round::Define, Round::Update, Round::Final] {
            for file in files.iter().filter(|file| file.round == round) {
                if self.apply_file(file).is_none() && round == Round::Define {
                    self.registries.mark_incomplete(file.registry);
                }
            }
            if round == Round::Define {
                defined.iter().for_each(|node| self.registries.define_named(node, &self.sources, &mut self.problems));
            }
        }
    }

    fn apply_file(&mut self, file: &folders::DataFile) -> Option<()> {
        let span = self.sources.read(&file.path, None, &mut self.problems)?;
        if tree::is_blank(self.sources.text(span)) {
            return Some(());
        }
        let node = self.parse(span)?;
        for record in if matches!(node.value, Value::List(_)) { node.items() } else { std::slice::from_ref(&node) } {
            match file.round {
                Round::Define => self.registries.define(file.registry, record, &self.sources, &mut self.problems),
                _ => self.registries.update(file.registry, record, &mut self.problems),
            }
        }
        Some(())
    }

    /// A scenario file, as a patch on those that it extends. `chain` holds the files that extend this one.
    fn read_scenario(&mut self, path: &Path, named_at: Option<Span>, chain: &mut Vec<PathBuf>) -> Option<Node> {
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if chain.contains(&identity) {
            let problem = Problem::error(
                "cycle",
                named_at,
                format!("`extends` goes round in a circle, back to {}", path.display()),
            );
            return self.problems.fail(problem.help("remove one of these links"));
        }
        if chain.len() > LONGEST_CHAIN {
            return self.problems.fail(Problem::error(
                "limit",
                named_at,
                "`extends` goes past the limit on nesting, which is 64",
            ));
        }
        chain.push(identity);
        let span = self.sources.read(path, named_at, &mut self.problems)?;
        let node = self.parse(span)?;
        let Some((extends, written)) = node.get("extends").and_then(|extends| Some((extends, extends.text()?))) else {
            return Some(node);
        };
        let mut parent =
            self.read_scenario(&self.sources.path_from(extends.span, written), Some(extends.span), chain)?;
        check_layer(&parent, &mut self.problems);
        parent.merge(&node.in_layer(self.registries.next_layer()));
        Some(Node { span: node.span, ..parent })
    }

    /// Applies a map from paths to values.
    fn apply_paths(&mut self, scenario: &mut Node, paths: &Node) {
        if !matches!(paths.value, Value::Map(_)) {
            let problem = Problem::error("wrong-type", paths.span, "this must be a map from paths to values");
            return self.problems.add(problem.help("write {\"party.mage.start\": 3}"));
        }
        check_layer(scenario, &mut self.problems);
        for path in paths.fields().iter().filter(|path| path.node.value != Value::Removed) {
            paths::apply(path, Some(scenario), &mut self.registries, &mut self.problems);
        }
    }

    fn apply_overrides(&mut self, mut scenario: Option<&mut Node>, overrides: &[Override]) {
        for setting in overrides {
            if let Some(scenario) = &scenario {
                check_layer(scenario, &mut self.problems);
            }
            if let Some(path) = self.read_override(setting) {
                paths::apply(&path, scenario.as_deref_mut(), &mut self.registries, &mut self.problems);
            }
        }
    }

    fn read_override(&mut self, Override { flag, text }: &Override) -> Option<Field> {
        let whole = self.sources.add((*flag).to_owned(), None, text.clone());
        let Some((path, value)) = text.split_once('=').filter(|(_, value)| !value.trim().is_empty()) else {
            let problem = Problem::error("bad-path", whole, format!("`{flag}` needs a path, `=` and a value"));
            return self.problems.fail(problem.help(format!("write {flag} party.mage.start=3")));
        };
        let span = Span { start: whole.end - value.len() as u32, ..whole };
        let node = tree::parse(value, span, &mut Problems::default()).or_else(|| {
            let problem = Problem::error("syntax", span, "this is not a value as a file would write it");
            let help = format!(
                "text needs double quotes that the shell leaves alone: {flag} 'creatures.ogre.profile=\"crypt:boss\"'"
            );
            self.problems.fail(problem.help(help))
        });
        let indent = path.len() - path.trim_start().len();
        // Read again, so that a repeated field in a sound value is reported.
        node.and_then(|_| self.parse(span)).map(|node| Field {
            name: path.trim().to_owned(),
            span: whole.inside_quotes(text, indent..indent + path.trim().len()),
            node,
        })
    }
}

fn check_layer(scenario: &Node, problems: &mut Problems) {
    Decoder::for_layer().decode::<records::Scenario<records::Actor>>(scenario, "", problems);
}

/// A scenario with every layer applied up to its `set`.
#[derive(Clone)]
pub struct Document {
    data: Data,
    /// `None` if it could not be read.
    scenario: Option<Node>,
    /// Its map as it was written, and as it was read. All that leave the map alone share it.
    terrain: (Option<Node>, Option<Arc<Terrain>>),
    /// Whether to warn of records in its data folders that it does not use.
    pub lint_unused: bool,
}

/// One variant of a scenario, ready to run.
pub struct Built {
    pub about: Option<String>,
    pub encounter: Encounter,
}

impl Document {
    /// `more_data` comes after the scenario's own folders. Errors are given by [`build`](Self::build).
    pub fn open(path: &Path, more_data: &[PathBuf]) -> Self {
        let mut data = Data::new();
        let mut scenario = data.read_scenario(path, None, &mut Vec::new());
        if let Some(scenario) = &mut scenario {
            let list = |name| scenario.get(name).map_or(&[][..], Node::items);
            let own = list("data")
                .iter()
                .filter_map(|item| Some((data.sources.path_from(item.span, item.text()?), Some(item.span))));
            let folders = own.chain(more_data.iter().map(|folder| (folder.clone(), None))).collect();
            data.read_folders(folders, list("define"));
            if let Some(set) = scenario.get("set").cloned() {
                data.apply_paths(scenario, &set);
            }
        }
        let map = scenario.as_ref().and_then(|scenario| scenario.get("map"));
        let terrain = (map.cloned(), data.read_terrain(map));
        Self { data, scenario, terrain, lint_unused: false }
    }

    /// [`BASE`], then the others in the order of the file.
    pub fn variants(&self) -> Vec<String> {
        [BASE]
            .into_iter()
            .chain(self.variant_fields().map(|variant| variant.name.as_str()))
            .map(str::to_owned)
            .collect()
    }

    /// The data folders that the scenario names.
    pub fn data_folders(&self) -> Vec<PathBuf> {
        let items = self.scenario.as_ref().and_then(|scenario| scenario.get("data")).map_or(&[][..], Node::items);
        items.iter().filter_map(|item| Some(self.data.sources.path_from(item.span, item.text()?))).collect()
    }

    fn variant_fields(&self) -> impl Iterator<Item = &Field> {
        let variants = self.scenario.as_ref().and_then(|scenario| scenario.get("variants"));
        variants.map_or(&[][..], Node::fields).iter().filter(|variant| !variant.node.is_none())
    }

    pub fn build(&self, variant: &str, overrides: &[Override]) -> Loaded<Built> {
        let Self { mut data, scenario, terrain: (map, mut terrain), lint_unused } = self.clone();
        let Some(mut scenario) = scenario else { return data.with_catalog(|_, _, _| None) };
        let variants = self.variants();
        build::check_variant_names(self.variant_fields(), &mut data.problems);
        match self.variant_fields().find(|field| field.name == variant) {
            Some(paths) => data.apply_paths(&mut scenario, &paths.node),
            None if variant == BASE => {}
            None => {
                let problem = Problem::error("unknown-name", None, format!("the scenario has no variant `{variant}`"));
                data.problems.add(problem.help(format!("the choices are {}", variants.join(", "))));
            }
        }
        data.apply_overrides(Some(&mut scenario), overrides);
        if scenario.get("map") != map.as_ref() {
            terrain = data.read_terrain(scenario.get("map"));
        }
        data.with_catalog(|catalog, decoder, problems| {
            let context = build::Context {
                catalog,
                decoder,
                terrain: terrain.as_deref(),
                variant,
                variants: &variants,
                lint_unused,
            };
            build::scenario(&scenario, context, problems)
        })
    }
}
