//! `aggro diff --readings`: which verdicts depend on how the rules are read, or on the tick rate.

use std::path::PathBuf;

use aggro_data::{Diagnostic, Loaded, Override};

use crate::halt::Halt;
use crate::host::Host;
use crate::observe::warnings::Warning;
use crate::play::Summary;
use crate::play::load::{self, Settings, Variant, too_many_runs};
use crate::play::repeats::drop_repeats;
use crate::play::selection::Selection;
use crate::store::destination::{Destination, Placement};

/// Scenarios that have loaded, each variant with its other readings.
pub struct Readings {
    cases: Vec<(Variant, OtherReadings)>,
    inputs: Vec<PathBuf>,
    warnings: Vec<Warning>,
}

/// Each setting, and the variant with it if that loads.
type OtherReadings = Vec<(String, Option<Variant>)>;

pub struct ReadingsResult {
    pub variants: Vec<ReadVariant>,
    pub placement: Placement,
    pub warnings: Vec<Warning>,
}

/// One variant of a scenario, as it is and under each other reading.
pub struct ReadVariant {
    pub variant: Variant,
    pub summary: Summary,
    pub readings: Vec<Reading>,
}

pub struct Reading {
    /// As `PATH=VALUE`.
    pub setting: String,
    /// `None` if the scenario does not load with it, as at a tick rate beyond the limit.
    pub summary: Option<Summary>,
}

impl Readings {
    pub fn load(host: &Host, selection: &Selection, settings: &Settings) -> Loaded<Self> {
        let (mut all, mut diagnostics) =
            (Self { cases: Vec::new(), inputs: Vec::new(), warnings: Vec::new() }, selection.warnings.clone());
        for file in &selection.scenarios {
            let loaded = load::load(host, file, settings);
            diagnostics.extend(loaded.diagnostics);
            let Some(scenario) = loaded.value else { continue };
            all.inputs.extend(scenario.document.files(&settings.overrides));
            for variant in scenario.variants {
                let under = |text: String| {
                    let mut settings = settings.clone();
                    settings.overrides.push(Override { flag: "--set", text: text.clone() });
                    (text, load::build(&scenario.document, variant.name.clone(), &settings).value)
                };
                // Without expectations there is no verdict to flip.
                let readings = scenario.document.other_readings(&variant.name, &settings.overrides).into_iter();
                let others = readings.filter(|_| !variant.encounter.expectations.is_empty()).map(under).collect();
                all.cases.push((variant, others));
            }
        }
        diagnostics.extend(too_many_runs(all.run_count().into()));
        drop_repeats(&mut diagnostics);
        all.warnings = Warning::of_load(&diagnostics);
        Loaded { value: (!diagnostics.iter().any(Diagnostic::is_error)).then_some(all), diagnostics }
    }

    pub fn play(self, host: &Host, out: &Destination) -> Result<ReadingsResult, Halt> {
        out.spare(&self.inputs, [])?;
        let _progress = host.show_progress(Some(self.run_count()));
        let play = |variant: &mut Variant| {
            variant.encounter.is_for_verdicts = true;
            Summary::of(host, variant)
        };
        let mut variants = Vec::new();
        for (mut variant, others) in self.cases {
            let reading = |(setting, mut other): (_, Option<Variant>)| {
                Ok(Reading { setting, summary: other.as_mut().map(play).transpose()? })
            };
            let (summary, readings) =
                (play(&mut variant)?, others.into_iter().map(reading).collect::<Result<_, Halt>>()?);
            variants.push(ReadVariant { variant, summary, readings });
        }
        Ok(ReadingsResult { variants, placement: out.place(&[], &[], true, true), warnings: self.warnings })
    }

    fn run_count(&self) -> u64 {
        let variants =
            self.cases.iter().flat_map(|(own, others)| others.iter().filter_map(|(_, it)| it.as_ref()).chain([own]));
        variants.map(Variant::run_count).sum()
    }
}

impl ReadVariant {
    /// The places of the expectations whose verdict is another under this reading.
    pub fn flipped<'a>(&'a self, reading: &'a Reading) -> impl Iterator<Item = usize> {
        let pairs =
            self.summary.expectations.iter().zip(reading.summary.iter().flat_map(|summary| &summary.expectations));
        pairs.enumerate().filter(|(_, (own, other))| own.passed() != other.passed()).map(|(place, _)| place)
    }
}
