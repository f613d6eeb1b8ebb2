//! A scenario file and the command line's settings, made into variants that can run.

use std::ops::Range;
use std::path::{Path, PathBuf};

use aggro_data::limits::RUNS;
use aggro_data::order::Order;
use aggro_data::{BASE, Built, Code, Diagnostic, Document, Lints, Loaded, Override, ProbeRules, Records};
use aggro_sim::encounter::Encounter;
use aggro_sim::fight::Overrun;

use super::repeats::VariantDiagnostics;
use super::spawn_sums::SpawnSum;
use crate::halt::Halt;
use crate::host::Host;

/// What the command line changes about every scenario that it loads.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub data: Vec<PathBuf>,
    pub overrides: Vec<Override>,
    pub variant: Option<String>,
    pub seed: Option<u64>,
    pub runs: Option<u64>,
    pub only_run: Option<u64>,
    pub lints: Lints,
}

impl Settings {
    /// For a command that plays only one variant.
    pub fn variant_name(&self) -> &str {
        self.variant.as_deref().unwrap_or(BASE)
    }

    /// The names of the variants to play.
    pub(crate) fn variants_of<'a>(&'a self, document: &'a Document) -> &'a [String] {
        self.variant.as_ref().map_or(document.variants(), std::slice::from_ref)
    }
}

pub struct Variant {
    pub name: String,
    pub about: Option<String>,
    pub encounter: Encounter,
    /// The numbers of the runs to play. The first is the one that is traced.
    pub runs: Range<u64>,
    /// The scenario's path and the settings, which together load this variant again.
    pub file: PathBuf,
    pub settings: Settings,
    /// The records that it was built from. Look up values, files and lines here, since the disk may have changed.
    pub records: Records,
    /// The warnings of its load.
    pub warnings: Vec<Diagnostic>,
    pub spawn_sums: Vec<SpawnSum>,
    pub(crate) probe: ProbeRules,
}

impl Variant {
    /// The `file` of an exploit's scenario that exists only in memory.
    pub(crate) const UNSAVED_EXPLOIT: &str = ".aggro-probe.ron";

    /// Whether a command could load it again.
    pub fn is_in_a_file(&self) -> bool {
        self.file != Path::new(Self::UNSAVED_EXPLOIT)
    }

    pub fn run_count(&self) -> u64 {
        self.runs.end - self.runs.start
    }

    /// Makes the error for a run that exceeded a limit.
    pub(crate) fn halted(&self, run: u64, Overrun { limit, culprit }: Overrun) -> Halt {
        Halt::Limit {
            variant: self.name.clone(),
            run,
            limit,
            culprit: culprit.map(|cause| self.encounter.spell_cause(cause)),
        }
    }
}

/// A scenario that has loaded without errors.
pub struct LoadedScenario {
    pub file: PathBuf,
    pub settings: Settings,
    /// The parsed files that the variants were built from.
    pub document: Document,
    /// Every variant, or the one that the settings name.
    pub variants: Vec<Variant>,
    /// The warnings of the load.
    pub warnings: Vec<Diagnostic>,
}

pub fn load(host: &Host, file: &Path, settings: &Settings) -> Loaded<LoadedScenario> {
    from_document(Document::open(host.files.clone(), file, &settings.data), settings)
}

/// The document must have been opened with the settings' `data`.
pub fn from_document(document: Document, settings: &Settings) -> Loaded<LoadedScenario> {
    let Loaded { value, diagnostics } = build_all(&document, settings);
    let (file, settings, warnings) = (document.path().to_owned(), settings.clone(), diagnostics.clone());
    let scenario = |variants| LoadedScenario { file, settings, document, variants, warnings };
    Loaded { value: value.map(scenario), diagnostics }
}

fn build_all(document: &Document, settings: &Settings) -> Loaded<Vec<Variant>> {
    let (mut variants, mut found) = (Vec::new(), VariantDiagnostics::default());
    for name in settings.variants_of(document) {
        let loaded = build(document, name.clone(), settings);
        variants.push(loaded.value);
        found.add(name, loaded.diagnostics);
    }
    let mut diagnostics = found.into_diagnostics();
    diagnostics.extend(too_many_runs(variants.iter().flatten().map(|variant| u128::from(variant.run_count())).sum()));
    diagnostics.order_by_key(|diagnostic| diagnostic.severity);
    let sound = !diagnostics.iter().any(Diagnostic::is_error);
    Loaded { value: variants.into_iter().collect::<Option<_>>().filter(|_| sound), diagnostics }
}

pub(crate) fn build(document: &Document, name: String, settings: &Settings) -> Loaded<Variant> {
    if let Some(error) = shadowed_override(settings) {
        return Loaded { value: None, diagnostics: vec![error] };
    }
    let Loaded { value, mut diagnostics } = document.build(&name, &settings.overrides, settings.lints);
    if settings.runs.is_some_and(|runs| runs > 1) {
        // The document warned by the scenario's own `runs`, which `--runs` replaces.
        diagnostics.retain(|diagnostic| diagnostic.code != Code::InRunsOfOne);
    }
    let variant = |Built { about, mut encounter, records, probe }| {
        encounter.seed = settings.seed.unwrap_or(encounter.seed);
        let runs = settings.only_run.map_or(0..settings.runs.unwrap_or(encounter.runs), |run| run..run + 1);
        let (file, settings, warnings) = (document.path().to_owned(), settings.clone(), diagnostics.clone());
        Variant {
            spawn_sums: SpawnSum::all_in(&encounter),
            name,
            about,
            encounter,
            runs,
            file,
            settings,
            records,
            warnings,
            probe,
        }
    };
    let variant = value.map(variant);
    if let Some(error) = variant.as_ref().and_then(|variant| too_many_runs(variant.run_count().into())) {
        return Loaded { value: None, diagnostics: vec![error] };
    }
    Loaded { value: variant, diagnostics }
}

/// `--seed` and `--runs` win over every override. A `--vary` or `--with-set` of the same field would therefore do
/// nothing, so this returns an error for it.
fn shadowed_override(settings: &Settings) -> Option<Diagnostic> {
    let fixed = [settings.seed.map(|_| "seed"), settings.runs.map(|_| "runs")];
    settings.overrides.iter().filter(|setting| setting.flag != "--set").find_map(|setting| {
        let path = setting.text.split_once('=')?.0.trim();
        let message = format!("--{path} would cancel what {} does to `{path}`", setting.flag);
        fixed
            .contains(&Some(path))
            .then(|| Diagnostic::error(Code::BadPath, None, message).help(format!("leave out --{path}")))
    })
}

pub(crate) fn too_many_runs(total: u128) -> Option<Diagnostic> {
    let error = Diagnostic::error(Code::Limit, None, format!("playing {total} runs {}", RUNS.exceeded));
    (total > RUNS.max.into()).then(|| error.help("lower `runs`, or pass --runs"))
}
