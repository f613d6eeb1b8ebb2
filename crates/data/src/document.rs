//! A scenario with its data, read once. Each variant and each set of overrides is then built from it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use aggro_rules::units::TickRate;

use crate::build::{self, Built, Lints};
use crate::decode::Decoder;
use crate::diagnostic::{Code, Diagnostic, Loaded, Problem, Problems};
use crate::files::{Files, Overlay};
use crate::layers::{Data, Override};
use crate::location::Span;
use crate::maps::{self, Terrain};
use crate::names::{BASE, check_variant_names, parts_of_variant};
use crate::order::Gather;
use crate::params::Params;
use crate::paths::bare_text;
use crate::recording::{self, Recording};
use crate::registries::Registries;
use crate::schema::Num;
use crate::schema::unit::Rate;
use crate::show::{self, Records, Shown};
use crate::tree::{Field, Node, Value};

/// A scenario with every layer applied up to its `set`. It holds one snapshot of the files, so whatever is built from
/// it later sees them as they were first read.
#[derive(Clone)]
pub struct Document {
    path: PathBuf,
    more_data: Vec<PathBuf>,
    data: Data,
    /// `None` if it could not be read. Its variants have been taken out, so that a build does not go through them all.
    scenario: Option<Node>,
    /// [`BASE`], then the others in the order of the file.
    variant_names: Vec<String>,
    /// The paths that each variant sets.
    variants: BTreeMap<String, Node>,
    /// Its map as it was written, and as it was read. All that leave the map alone share it.
    terrain: (Option<Node>, Option<Arc<Terrain>>),
    /// Likewise its recording, which is read for one tick rate.
    recording: ((Option<Node>, TickRate), Option<Arc<Recording>>),
}

impl Document {
    /// `more_data` comes after the scenario's own folders. Errors are given by [`build`](Self::build).
    pub fn open(files: Arc<dyn Files>, path: &Path, more_data: &[PathBuf]) -> Self {
        Self::open_with_mods(files, path, more_data, &[])
    }

    /// The `mods` come last, and their patches for records that are not loaded are [passed over](Self::passed_over).
    pub fn open_with_mods(files: Arc<dyn Files>, path: &Path, more_data: &[PathBuf], mods: &[PathBuf]) -> Self {
        let mut data = Data { mods: mods.to_vec(), ..Data::new(files) };
        let mut scenario = data.read_scenario(path, None, &mut Vec::new());
        if let Some(scenario) = &mut scenario {
            let list = |name| scenario.get(name).map_or(&[][..], Node::items);
            let own = list("data")
                .iter()
                .filter_map(|item| Some((data.sources.path_from(item.span, item.text()?), Some(item.span))));
            let folders = own.chain(more_data.iter().chain(mods).map(|folder| (folder.clone(), None))).collect();
            data.read_folders(folders, list("define"));
            if let Some(set) = scenario.get("set").cloned() {
                data.apply_paths(scenario, &set);
            }
        }
        let map = scenario.as_ref().and_then(|scenario| scenario.get("map"));
        let terrain = (map.cloned(), read_terrain(&mut data, map));
        let (node, rate) = scenario.as_ref().map(recording_of).unwrap_or_default();
        let read = recording::read(node.as_ref(), rate, &mut data.sources, &mut data.problems);
        check_variant_names(variant_fields(scenario.as_ref()), &mut data.problems);
        let variants = variant_fields(scenario.as_ref()).map(|variant| (variant.name.clone(), variant.node.clone()));
        Self {
            path: path.to_owned(),
            more_data: more_data.to_vec(),
            data,
            variant_names: variant_names(scenario.as_ref()),
            variants: variants.gather(),
            scenario: scenario.map(without_sound_variants),
            terrain,
            recording: ((node, rate), read),
        }
    }

    /// The same scenario, as it would be with new contents in one of its files. No other file is read again.
    pub(crate) fn with_file(&self, path: &Path, contents: Vec<u8>) -> Self {
        let files = Overlay::new(self.data.sources.shared_files(), path, contents);
        Self::open_with_mods(Arc::new(files), &self.path, &self.more_data, &self.data.mods)
    }

    /// Opens a scenario that exists only as this text, and sees the files as this document has seen them.
    pub fn open_unsaved(&self, path: &Path, text: String) -> Self {
        Self::open(Arc::new(Overlay::new(self.data.sources.shared_files(), path, text.into_bytes())), path, &[])
    }

    /// A `value` that a flag gives to `path`, with the quotes that a file would need if it is bare text.
    pub fn as_in_a_file(&self, path: &str, value: &str) -> String {
        let text = bare_text(path, value, Span::default(), &self.data.registries);
        text.map_or_else(|| value.to_owned(), |text| text.to_string())
    }

    /// A document whose base, and only variant, is this variant with these overrides.
    pub fn settled(&self, variant: &str, overrides: &[Override]) -> Self {
        let (data, scenario) = self.layered(variant, overrides);
        self.with_layers(data, scenario)
    }

    /// A document without variants, from what [`Self::layered`] gave and whatever has been changed in that since.
    pub(crate) fn with_layers(&self, mut data: Data, scenario: Option<Node>) -> Self {
        let (terrain, recording) =
            scenario.as_ref().map(|scenario| self.attachments(scenario, &mut data)).unwrap_or_default();
        Self {
            path: self.path.clone(),
            more_data: self.more_data.clone(),
            variant_names: variant_names(None),
            variants: BTreeMap::new(),
            terrain: (scenario.as_ref().and_then(|scenario| scenario.get("map")).cloned(), terrain),
            recording: (scenario.as_ref().map(recording_of).unwrap_or_default(), recording),
            data,
            scenario,
        }
    }

    /// The paths that a variant sets, in the order in which they apply.
    pub(crate) fn paths_of_variant(&self, variant: &str) -> Vec<Field> {
        parts_of_variant(variant).filter_map(|part| self.variants.get(part)).flat_map(Node::fields).cloned().collect()
    }

    /// The data folders that were given besides the scenario's own.
    pub(crate) fn more_data(&self) -> &[PathBuf] {
        &self.more_data
    }

    /// The scenario's path, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// [`BASE`], then the others in the order of the file.
    pub fn variants(&self) -> &[String] {
        &self.variant_names
    }

    /// As [`variants`](Self::variants), without reading its data, map or recording. `None` if that meets an error.
    pub fn variants_in(files: Arc<dyn Files>, path: &Path) -> Option<Vec<String>> {
        let mut data = Data::new(files);
        let scenario = data.read_scenario(path, None, &mut Vec::new()).filter(|_| !data.problems.has_errors())?;
        let is_sound = scenario.get("variants").is_none_or(|variants| matches!(variants.value, Value::Map(_)));
        is_sound.then(|| variant_names(Some(&scenario)))
    }

    /// The files as this document has seen them.
    pub fn snapshot(&self) -> &dyn Files {
        self.data.sources.files()
    }

    /// The data folders that the scenario names.
    pub fn data_folders(&self) -> Vec<PathBuf> {
        let items = self.scenario.as_ref().and_then(|scenario| scenario.get("data")).map_or(&[][..], Node::items);
        items.iter().filter_map(|item| Some(self.data.sources.path_from(item.span, item.text()?))).collect()
    }

    /// The files that any variant reads, or tries to.
    pub fn files(&self, overrides: &[Override]) -> Vec<PathBuf> {
        let further = self.variants().iter().flat_map(|variant| self.further_files(variant, overrides));
        self.opened_files().iter().cloned().chain(further).collect()
    }

    /// The files that opening read, or tried to, in that order.
    pub fn opened_files(&self) -> &[PathBuf] {
        &self.data.sources.asked_for
    }

    /// The further files that this build reads, because a later layer changed the map or the recording.
    pub fn further_files(&self, variant: &str, overrides: &[Override]) -> Vec<PathBuf> {
        let (mut data, scenario) = self.layered(variant, overrides);
        scenario.inspect(|scenario| drop(self.attachments(scenario, &mut data)));
        data.sources.asked_for.split_off(self.opened_files().len())
    }

    /// Whether the value at this path can decide which files a build reads.
    pub fn may_name_files(path: &str) -> bool {
        matches!(path.split('.').next(), Some("map" | "recording" | "tick_rate"))
    }

    /// The map and the recording, which are parsed again only if a later layer changed them.
    fn attachments(&self, scenario: &Node, data: &mut Data) -> (Option<Arc<Terrain>>, Option<Arc<Recording>>) {
        let (map, wanted) = (scenario.get("map"), recording_of(scenario));
        (
            if map == self.terrain.0.as_ref() { self.terrain.1.clone() } else { read_terrain(data, map) },
            if wanted == self.recording.0 {
                self.recording.1.clone()
            } else {
                recording::read(wanted.0.as_ref(), wanted.1, &mut data.sources, &mut data.problems)
            },
        )
    }

    pub fn passed_over(&self) -> Vec<Diagnostic> {
        self.data.sources.diagnostics(self.data.passed_over.clone())
    }

    pub fn build(&self, variant: &str, overrides: &[Override], lints: Lints) -> Loaded<Built> {
        let (data, scenario) = self.layered(variant, overrides);
        self.build_layered(data, scenario, variant, lints, |built, _| built)
    }

    /// Every record, as this variant and these overrides leave it.
    pub fn records(&self, variant: &str, overrides: &[Override]) -> Vec<Shown> {
        let (data, _) = self.layered(variant, overrides);
        show::records(&data.registries, &data.sources, |_, _| true)
    }

    /// The data and the scenario with the last layers applied.
    pub(crate) fn layered(&self, variant: &str, overrides: &[Override]) -> (Data, Option<Node>) {
        let mut data = self.data.clone();
        let Some(mut scenario) = self.scenario.clone() else { return (data, None) };
        for part in parts_of_variant(variant) {
            match self.variants.get(part) {
                Some(paths) => data.apply_paths(&mut scenario, paths),
                None => {
                    let problem =
                        Problem::error(Code::UnknownName, None, format!("the scenario has no variant `{part}`"));
                    data.problems.add(problem.list(self.variants().iter().map(String::as_str)));
                }
            }
        }
        data.apply_overrides(Some(&mut scenario), overrides);
        (data, Some(scenario))
    }

    pub(crate) fn build_layered<T>(
        &self,
        mut data: Data,
        scenario: Option<Node>,
        variant: &str,
        lints: Lints,
        finish: impl FnOnce(Built, &Decoder) -> T,
    ) -> Loaded<T> {
        let Some(scenario) = scenario else { return data.with_catalog(None, |_, _, _| None) };
        let ((terrain, recording), variants) = (self.attachments(&scenario, &mut data), self.variants());
        let records = Records { registries: data.registries.clone(), sources: data.sources.clone() };
        data.with_catalog(Some(&scenario), |catalog, decoder, problems| {
            let context = build::Context {
                catalog,
                decoder,
                terrain: terrain.as_deref(),
                recording: recording.as_deref(),
                variant,
                variants,
                variant_paths: &self.variants,
                lints,
            };
            build::scenario(&scenario, context, records, problems).map(|built| finish(built, decoder))
        })
    }
}

fn read_terrain(data: &mut Data, map: Option<&Node>) -> Option<Arc<Terrain>> {
    maps::read(map, &data.registries, &mut data.sources, &mut data.problems)
}

fn variant_fields(scenario: Option<&Node>) -> impl Iterator<Item = &Field> {
    let variants = scenario.and_then(|scenario| scenario.get("variants"));
    variants.map_or(&[][..], Node::fields).iter().filter(|variant| !variant.node.is_none())
}

/// Faulty `variants` stay in, for decoding to refuse.
fn without_sound_variants(scenario: Node) -> Node {
    let is_sound = |variants: &Node| {
        matches!(variants.value, Value::Map(_)) && variants.fields().iter().all(|it| it.node.value != Value::None)
    };
    if scenario.get("variants").is_some_and(is_sound) { scenario.without("variants") } else { scenario }
}

fn variant_names(scenario: Option<&Node>) -> Vec<String> {
    [BASE.to_owned()].into_iter().chain(variant_fields(scenario).map(|variant| variant.name.clone())).collect()
}

fn recording_of(scenario: &Node) -> (Option<Node>, TickRate) {
    (scenario.get("recording").cloned(), tick_rate_of(scenario))
}

/// A faulty `tick_rate` is reported with the rest of the scenario.
pub(crate) fn tick_rate_of(scenario: &Node) -> TickRate {
    let rate = scenario.get("tick_rate").and_then(|node| {
        let (problems, registries) = (&mut Problems::default(), Registries::default());
        let params = Params::read(scenario, problems);
        Decoder::new(&registries, Some(&params)).decode::<Num<Rate>>(node, "", problems)
    });
    rate.and_then(|rate| TickRate::new(rate.get())).unwrap_or_default()
}
