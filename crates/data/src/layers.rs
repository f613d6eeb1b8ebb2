//! Reading the layers: data folders, scenario files, and the paths and overrides that patch them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use aggro_rules::threat::Profile;
use aggro_rules::units::TickRate;

use crate::catalog::Catalog;
use crate::decode::Decoder;
use crate::diagnostic::{Code, Diagnostic, Loaded, Problem, Problems};
use crate::files::Files;
use crate::folders::{self, Content, DataFile, Round};
use crate::limits::NESTING;
use crate::location::Span;
use crate::params::Params;
use crate::paths::ItemIndex;
use crate::registries::Registries;
use crate::schema::{self, Registry};
use crate::sheet::{self, SheetRow};
use crate::show::{self, Shown};
use crate::sources::Sources;
use crate::tree::{self, Field, Node, Value};
use crate::{build, definitions, lints, paths};

/// A `PATH=VALUE` from the command line.
#[derive(Clone, Debug)]
pub struct Override {
    /// The flag that it came with, for messages.
    pub flag: &'static str,
    pub text: String,
}

impl Override {
    pub fn path(&self) -> &str {
        self.text.split('=').next().unwrap_or_default().trim()
    }
}

/// Data folders with their layers applied.
#[derive(Clone)]
pub struct Data {
    pub(crate) sources: Sources,
    pub(crate) registries: Registries,
    pub(crate) problems: Problems,
    /// The folders whose patches may name records that are not loaded, and those of their patches that did.
    pub(crate) mods: Vec<PathBuf>,
    pub(crate) passed_over: Problems,
    /// The latest override, and what was written in each place that it reached.
    pub(crate) replaced: Option<(Span, Vec<Option<Node>>)>,
    /// The paths that have reached several places, in the order in which they were applied.
    pub(crate) shared_paths: Vec<Field>,
    /// Each record's definition and patches, as they stand in their files and in the order in which they were applied.
    pub(crate) written: Arc<Vec<(Registry, Node)>>,
}

impl Data {
    /// The folders on their own, without a scenario.
    pub fn open(files: Arc<dyn Files>, folders: &[PathBuf], overrides: &[Override]) -> Self {
        let mut data = Self::new(files);
        data.read_folders(folders.iter().map(|folder| (folder.clone(), None)).collect(), &[]);
        data.apply_overrides(None, overrides);
        data
    }

    /// Every error and warning.
    pub fn check(self) -> Vec<Diagnostic> {
        self.with_catalog(None, |catalog, decoder, problems| {
            lints::check(&lints::Subject { catalog, decoder, scenario: None }, problems);
            Some(())
        })
        .diagnostics
    }

    pub fn profile(self, key: &str, tick_rate: TickRate) -> Loaded<Profile> {
        let unknown = self.registries.unknown(Registry::Profiles, key, Span::default());
        self.with_catalog(None, |catalog, _, problems| match catalog.profiles.get(key) {
            Some(record) => {
                catalog.require(Registry::Profiles, key, problems);
                Some(build::profile(record, tick_rate))
            }
            None => problems.fail(unknown?),
        })
    }

    /// The record of that key in each registry that has it.
    pub fn show(self, key: &str) -> Loaded<Vec<Shown>> {
        let (only, key) = paths::split_registry(key);
        let shown = show::records(&self.registries, &self.sources, |registry, known| {
            known == key && only.is_none_or(|only| only == registry)
        });
        self.with_catalog(None, |catalog, _, problems| {
            let registries = catalog.registries;
            Some(shown).filter(|shown| !shown.is_empty()).or_else(|| {
                let problem = Problem::error(Code::UnknownKey, None, format!("no record has the key `{key}`"));
                let problem = problem.suggest(key, registries.all_keys().map(|(_, key)| key));
                let help =
                    "name the folders to look in with --data; `show` reads no scenario, so it cannot see a `define`";
                // A list of the choices would otherwise be lost to this help.
                problems.fail(Problem { label: problem.label.or(problem.help), help: Some(help.to_owned()), ..problem })
            })
        })
    }

    /// The records' formulas read the params of `scenario`.
    pub(crate) fn with_catalog<T>(
        self,
        scenario: Option<&Node>,
        read: impl FnOnce(&Catalog, &Decoder, &mut Problems) -> Option<T>,
    ) -> Loaded<T> {
        let Self { sources, registries, mut problems, .. } = self;
        let params = scenario.map(|scenario| Params::read(scenario, &mut problems)).unwrap_or_default();
        let decoder = Decoder::new(&registries, Some(&params));
        let catalog = Catalog::read(&registries, &decoder, &mut problems);
        build::check_records(&catalog, &decoder, &mut problems);
        let value = read(&catalog, &decoder, &mut problems).filter(|_| !problems.has_errors());
        Loaded { value, diagnostics: sources.diagnostics(problems) }
    }

    pub(crate) fn new(files: Arc<dyn Files>) -> Self {
        let (sources, mut registries) = (Sources::new(files), Registries::default());
        for record in schema::built_in_records() {
            definitions::define_named(&mut registries, record, &sources, &mut Problems::default());
        }
        Self {
            sources,
            registries,
            problems: Problems::default(),
            mods: Vec::new(),
            passed_over: Problems::default(),
            replaced: None,
            shared_paths: Vec::new(),
            written: Arc::default(),
        }
    }

    pub(crate) fn parse(&mut self, span: Span) -> Option<Node> {
        tree::parse(self.sources.text(span), span, &mut self.problems)
    }

    pub(crate) fn read_folders(&mut self, mut folders: Vec<(PathBuf, Option<Span>)>, defined: &[Node]) {
        folders::keep_first_of_each(self.sources.files(), &mut folders, |(folder, _)| folder);
        let mut files = Vec::new();
        for (folder, named_at) in &folders {
            match folders::data_files(self.sources.files(), folder, *named_at, &mut self.problems) {
                Some(found) => files.extend(found),
                None => Registry::ALL.into_iter().for_each(|registry| self.registries.mark_incomplete(registry)),
            }
        }
        folders::keep_first_of_each(self.sources.files(), &mut files, |file| &file.path);
        folders::warn_of_unread_files(self.sources.files(), &folders, &files, &mut self.problems);
        for round in [Round::Define, Round::Update, Round::Final] {
            for file in files.iter().filter(|file| file.round == round) {
                if self.apply_file(file).is_none() && round == Round::Define {
                    self.registries.mark_incomplete(file.registry);
                }
            }
            if round == Round::Define {
                for node in defined {
                    let registry =
                        definitions::define_named(&mut self.registries, node, &self.sources, &mut self.problems);
                    Arc::make_mut(&mut self.written).extend(registry.map(|registry| (registry, node.clone())));
                }
            }
        }
    }

    /// `None` if some of it could not be read.
    fn apply_file(&mut self, file: &DataFile) -> Option<()> {
        if file.is_sheet {
            let is_patch = file.round != Round::Define;
            let (rows, is_whole) =
                sheet::read(&file.path, file.registry, is_patch, &mut self.sources, &mut self.problems);
            rows.into_iter().for_each(|row| self.apply_row(file, row));
            return is_whole.then_some(());
        }
        let span = self.sources.read(&file.path, None, &mut self.problems)?;
        if tree::is_blank(self.sources.text(span)) {
            return Some(());
        }
        let node = self.parse(span)?;
        for record in if matches!(node.value, Value::List(_)) { node.items() } else { std::slice::from_ref(&node) } {
            self.apply_record(file, record);
        }
        Some(())
    }

    /// Returns false for a patch whose record is not there.
    fn apply_record(&mut self, file: &DataFile, record: &Node) -> bool {
        Arc::make_mut(&mut self.written).push((file.registry, record.clone()));
        if file.round == Round::Define {
            definitions::define(&mut self.registries, file.registry, record, &self.sources, &mut self.problems);
        } else if let Some(unknown) =
            definitions::update(&mut self.registries, file.registry, record, &mut self.problems)
        {
            let is_mod = self.mods.iter().any(|folder| file.path.starts_with(folder));
            if is_mod { &mut self.passed_over } else { &mut self.problems }.add(unknown);
            return false;
        }
        true
    }

    fn apply_row(&mut self, file: &DataFile, SheetRow { record, items }: SheetRow) {
        if self.apply_record(file, &record)
            && let Some(key) = record.get("id").and_then(Node::text)
        {
            for item in items {
                let path = Field { name: format!("{}/{key}.{}", file.registry.folder(), item.name), ..item };
                self.apply_path(&path, None, &mut ItemIndex::default());
            }
        }
    }

    /// A scenario file, as a patch on those that it extends. `chain` holds the files that extend this one.
    pub(crate) fn read_scenario(
        &mut self,
        path: &Path,
        named_at: Option<Span>,
        chain: &mut Vec<PathBuf>,
    ) -> Option<Node> {
        let identity = self.sources.files().identity_or_path(path);
        if chain.contains(&identity) {
            let problem = Problem::error(
                Code::Cycle,
                named_at,
                format!("`extends` goes round in a circle, back to {}", path.display()),
            );
            return self.problems.fail(problem.help("remove one of these links"));
        }
        if chain.len() > NESTING.max {
            return self.problems.fail(Problem::error(
                Code::Limit,
                named_at,
                format!("`extends` {}", NESTING.exceeded),
            ));
        }
        chain.push(identity);
        let span = self.sources.read(path, named_at, &mut self.problems)?;
        let node = self.parse(span)?;
        if Content::of(&node) == Some(Content::Data) {
            let message = format!("{} is a data file, not a scenario", path.display());
            let help = match folders::data_folder_of(self.sources.files(), path) {
                Some(folder) => format!(
                    "name a scenario instead, and load the folder {} with its `data` or with --data",
                    folder.display()
                ),
                None => "name a scenario instead, and put these records in its `define` or in a data folder".to_owned(),
            };
            return self
                .problems
                .fail(Problem::error(Code::WrongType, named_at.unwrap_or(node.span), message).help(help));
        }
        let Some((extends, written)) = node.get("extends").and_then(|extends| Some((extends, extends.text()?))) else {
            return Some(node);
        };
        let mut parent =
            self.read_scenario(&self.sources.path_from(extends.span, written), Some(extends.span), chain)?;
        check_layer(&parent, &mut self.problems);
        let patch = with_inherited_lines(node.in_layer(self.registries.next_layer()), &parent);
        parent.merge(&patch);
        Some(Node { span: node.span, ..parent })
    }

    /// Applies a map from paths to values.
    pub(crate) fn apply_paths(&mut self, scenario: &mut Node, paths: &Node) {
        if !matches!(paths.value, Value::Map(_)) {
            let problem = Problem::error(Code::WrongType, paths.span, "this must be a map from paths to values");
            return self.problems.add(problem.help("write {\"party.mage.start\": 3}"));
        }
        check_layer(scenario, &mut self.problems);
        let mut index = ItemIndex::default();
        for path in paths.fields().iter().filter(|path| path.node.value != Value::Removed) {
            self.apply_path(path, Some(scenario), &mut index);
        }
    }

    /// Returns what was in each place that the path reached.
    fn apply_path(&mut self, path: &Field, scenario: Option<&mut Node>, index: &mut ItemIndex) -> Vec<Option<Node>> {
        let replaced =
            paths::apply(path, scenario, index, &mut self.registries, &mut self.problems).unwrap_or_default();
        if replaced.len() > 1 {
            self.shared_paths.push(path.clone());
        }
        replaced
    }

    pub(crate) fn apply_overrides(&mut self, mut scenario: Option<&mut Node>, overrides: &[Override]) {
        for setting in overrides {
            if let Some(scenario) = &scenario {
                check_layer(scenario, &mut self.problems);
            }
            if let Some(path) = self.read_override(setting) {
                let old = self.apply_path(&path, scenario.as_deref_mut(), &mut ItemIndex::default());
                self.replaced = Some((path.span, old));
            }
        }
    }

    pub(crate) fn read_override(&mut self, Override { flag, text }: &Override) -> Option<Field> {
        let whole = self.sources.add((*flag).to_owned(), None, text.clone());
        let Some((path, value)) = text.split_once('=').filter(|(_, value)| !value.trim().is_empty()) else {
            let problem = Problem::error(Code::BadPath, whole, format!("`{flag}` needs a path, `=` and a value"));
            return self.problems.fail(problem.help(format!("write {flag} party.mage.start=3")));
        };
        let span = Span { start: whole.end - value.len() as u32, ..whole };
        let mut doubts = Problems::default();
        let Some(node) = paths::read_value(path, value, span, &self.registries, &mut doubts) else {
            let problem = Problem::error(Code::Syntax, span, "this is not a value as a file would write it");
            return self.problems.fail(problem.help(value_advice(flag, value)));
        };
        self.problems.absorb(doubts);
        let indent = path.len() - path.trim_start().len();
        let span = whole.inside_quotes(text, indent..indent + path.trim().len());
        Some(Field { name: path.trim().to_owned(), span, node })
    }
}

/// Unlike any other list, a scenario's `also` adds to that of its `parent`.
pub(crate) fn with_inherited_lines(mut scenario: Node, parent: &Node) -> Node {
    if let Value::Record(_, fields) = &mut scenario.value
        && let Some(also) = Arc::make_mut(fields).iter_mut().find(|field| field.name == "also")
        && let Value::List(lines) = &mut also.node.value
    {
        Arc::make_mut(lines).splice(..0, parent.get("also").map_or(&[][..], Node::items).iter().cloned());
    }
    scenario
}

/// For the value of a flag that is not RON.
fn value_advice(flag: &str, value: &str) -> String {
    let is_number = value.trim_start_matches([' ', '-', '.']).starts_with(|c: char| c.is_ascii_digit());
    // An expression may start with a number too, and it is text.
    if is_number && !value.contains(['<', '>', '=', '*', '+']) {
        let plain = "write a number without a unit, such as 1.5, and a pair in round brackets, such as (1, 5)";
        return tree::advice(value).unwrap_or_else(|| plain.to_owned());
    }
    tree::advice(value).filter(|_| !is_number).unwrap_or_else(|| {
        format!(
            "a formula, and text inside brackets, need double quotes that the shell leaves alone; or reach the text by \
             its own path, where it needs none: {flag} creatures.ogre.profile=crypt:boss"
        )
    })
}

fn check_layer(scenario: &Node, problems: &mut Problems) {
    Decoder::for_layer().decode::<schema::Scenario<schema::Actor>>(scenario, "", problems);
}
