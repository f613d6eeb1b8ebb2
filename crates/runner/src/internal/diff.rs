//! What a mod or a change does to a scenario, on the same dice.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use aggro_data::{Diagnostic, Document, Former, Lints, Loaded, Location, Override};
use aggro_sim::Run;
use aggro_sim::event::Watch;

use super::Halt;
use super::batch::{Batch, Contrast, Progress, Summary, is_interrupted};
use super::divergence::{self, Divergence, Sheet};
use super::load::{self, Settings, Variant};
use super::snapshot::TRACES;
use super::trace::Tracer;

pub struct Change {
    pub folders: Vec<PathBuf>,
    pub overrides: Vec<Override>,
}

/// A field of a record, or a path into a scenario. `after` is `None` if the change removes it.
#[derive(Clone, PartialEq)]
pub struct ChangedField {
    pub path: String,
    /// Several, if the path reaches several that differ.
    pub before: Vec<Former>,
    pub after: Option<String>,
    pub set_at: Option<Location>,
}

/// A scenario as it is and as the change leaves it.
pub struct Pair {
    pub variants: Vec<[Variant; 2]>,
    pub fields: Vec<ChangedField>,
    /// The patches that name something that this scenario does not have.
    pub passed_over: Vec<Diagnostic>,
}

impl Pair {
    pub fn load(file: &Path, settings: &Settings, change: &Change) -> Loaded<Self> {
        let mut before = Document::open(file, &settings.data);
        let mut after = Document::open_with_mods(file, &settings.data, &change.folders);
        (before.lints, after.lints) = (Lints::Off, Lints::Off);
        let mut passed_over = after.passed_over();
        let (mut variants, mut diagnostics, mut fields) = (Vec::new(), Vec::new(), Vec::new());
        // For each setting, as in the first variant that it applies to.
        let mut own_fields = BTreeMap::new();
        for name in settings.variant.clone().map_or_else(|| before.variants(), |name| vec![name]) {
            let mut changed = settings.clone();
            for (index, setting) in change.overrides.iter().enumerate() {
                match after.misses(&name, &changed.overrides, setting) {
                    Some(miss) => passed_over.push(miss),
                    None => {
                        changed.overrides.push(setting.clone());
                        own_fields.entry(index).or_insert_with(|| own_field(&before, &name, settings, setting));
                    }
                }
            }
            if variants.is_empty() {
                fields = changed_fields([(&before, settings), (&after, &changed)], &name);
            }
            let [old, new] = [load::build(&before, name.clone(), settings), load::build(&after, name, &changed)];
            variants.push(old.value.zip(new.value).map(|(old, new)| [old, new]));
            diagnostics.extend(old.diagnostics.into_iter().chain(new.diagnostics));
        }
        fields.extend(own_fields.into_values().flatten());
        let variants = variants.into_iter().collect::<Option<_>>();
        Loaded { value: variants.map(|variants| Self { variants, fields, passed_over }), diagnostics }
    }
}

/// `None` unless the path leads into the scenario itself, which is in no record.
fn own_field(before: &Document, variant: &str, settings: &Settings, setting: &Override) -> Option<ChangedField> {
    let (path, value) = setting.text.split_once('=')?;
    let is_in_record = path.split('.').next().is_some_and(|first| first.contains(':'));
    (!is_in_record).then(|| ChangedField {
        path: path.to_owned(),
        before: before.replaced_by(variant, &settings.overrides, setting),
        after: Some(value.to_owned()),
        set_at: None,
    })
}

fn changed_fields(sides: [(&Document, &Settings); 2], variant: &str) -> Vec<ChangedField> {
    let [before, mut after] = sides.map(|(document, settings)| {
        let records = document.records(variant, &settings.overrides).into_iter();
        let fields = records.flat_map(|record| {
            let lines = record.lines.into_iter().filter_map(|line| Some((line.field?, line.set_at)));
            lines.map(move |((path, value), set_at)| {
                ((record.registry, format!("{}.{path}", record.key)), (value, set_at))
            })
        });
        fields.collect::<BTreeMap<_, _>>()
    });
    let same =
        |one: &str, other: &str| one == other || one.parse::<f64>().is_ok_and(|number| other.parse() == Ok(number));
    let mut changed = Vec::new();
    for (key, (old, _)) in before {
        let (new, set_at) = after.remove(&key).unzip();
        if !new.as_ref().is_some_and(|new| same(&old, new)) {
            changed.push(ChangedField {
                path: key.1,
                before: vec![Former::Written(old)],
                after: new,
                set_at: set_at.flatten(),
            });
        }
    }
    changed.extend(after.into_iter().map(|((_, path), (new, set_at))| ChangedField {
        path,
        before: vec![Former::Unset],
        after: Some(new),
        set_at,
    }));
    changed.sort_by(|one, other| one.path.cmp(&other.path));
    changed
}

/// What the change does to one variant.
pub struct Effect {
    pub variant: Variant,
    pub before: Summary,
    pub after: Summary,
    pub contrast: Contrast,
    pub divergences: Vec<Divergence>,
}

impl Effect {
    pub fn of([old, new]: [Variant; 2], progress: Progress) -> Result<Self, Halt> {
        let Batch { mut summaries, mut contrasts } = Batch::play(&[&old, &new], progress, |_, _, _| Ok(()))?;
        let divergences = first_divergences([&old, &new])?;
        Ok(Self {
            after: summaries.remove(1),
            before: summaries.remove(0),
            contrast: contrasts.remove(0),
            divergences,
            variant: new,
        })
    }

    /// The indices, before and after, of the expectations that now pass, or now fail, and did not before.
    pub fn turned(&self, passes_now: bool) -> impl Iterator<Item = (usize, usize)> {
        self.contrast.expectations.iter().map(|pairing| pairing.indices).filter(move |&(old, new)| {
            self.before.expectations[old].passed() != passes_now && self.after.expectations[new].passed() == passes_now
        })
    }

    /// Larger for a larger effect: what broke, what mended, the largest relative move, and then any divergence.
    pub fn size(&self) -> (usize, usize, u64, bool) {
        let moved = self.contrast.measures.iter().filter(|pairing| pairing.difference.is_beyond_noise()).filter_map(
            |pairing| {
                let (old, new) = (
                    self.before.measures[pairing.indices.0].1.mean.value()?,
                    self.after.measures[pairing.indices.1].1.mean.value()?,
                );
                Some(pairing.difference.value()?.abs() / old.abs().max(new.abs()))
            },
        );
        let shares = self
            .contrast
            .expectations
            .iter()
            .map(|pairing| &pairing.difference)
            .chain(self.contrast.measures.iter().map(|pairing| &pairing.presence));
        let largest = moved
            .chain(shares.filter(|share| share.is_beyond_noise()).filter_map(|share| share.value()).map(f64::abs))
            .fold(0.0, f64::max);
        (
            self.turned(false).count(),
            self.turned(true).count(),
            (largest * 1e6).ceil() as u64,
            !self.divergences.is_empty(),
        )
    }
}

/// Plays the traced runs side by side and compares every tick, whatever `sample` says.
pub fn first_divergences(variants: [&Variant; 2]) -> Result<Vec<Divergence>, Halt> {
    let mut runs = variants.map(|variant| Run::new(&variant.encounter, variant.runs.start, Watch::Nothing));
    let (mut found, mut next) = (Vec::new(), [0, 0]);
    let rates = variants.map(|variant| u64::from(variant.encounter.tick_rate.get()));
    while !runs.iter().any(Run::is_over) && !is_interrupted() {
        // With different tick rates, only the moments that both have are compared.
        let times = [next[0] * rates[1], next[1] * rates[0]];
        for side in (0..2).filter(|&side| times[side] <= times[1 - side]) {
            runs[side].step().map_err(|limit| variants[side].halted(variants[side].runs.start, limit))?;
            next[side] += 1;
        }
        for trace in TRACES.into_iter().filter(|_| times[0] == times[1]) {
            let texts = runs.each_ref().map(|run| Tracer::moment(trace, run));
            if texts[0] != texts[1]
                && let [Ok(old), Ok(new)] = texts.each_ref().map(|text| Sheet::parse(text))
            {
                let is_first = found.is_empty();
                found.extend(
                    divergence::first(&old, &new).into_iter().take(1).filter(|new| is_first || new.is_turning()),
                );
            }
            if found.last().is_some_and(Divergence::is_turning) {
                return Ok(found);
            }
        }
    }
    Ok(found)
}
