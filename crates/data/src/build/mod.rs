//! From decoded records to an `Encounter`: names become indices, and numbers take their units.
//!
//! A method that gives `None` has reported why. Its caller goes on with the rest, so that one load finds every error.

mod abilities;
mod actors;
mod directors;
mod effects;
mod journey;
mod moves;
mod places;
mod probe;
mod profiles;
mod questions;
mod reactions;
mod recording;
mod script;
mod selectors;
mod stance;
mod tags;
mod unused;
mod vars;

use std::collections::{BTreeMap, BTreeSet};

use aggro_rules::units::{TickRate, Ticks};
use aggro_sim::encounter::Encounter;

pub use probe::ProbeRules;
pub(crate) use profiles::profile;
pub(crate) use unused::check_records;

use crate::cast::{self, Cast};
use crate::catalog::Catalog;
use crate::decode::Decoder;
use crate::diagnostic::{Code, Problem, Problems};
use crate::expr::{Bindings, Checker, Counters};
use crate::lints::{self, AimedEffects};
use crate::maps::Terrain;
use crate::order::Gather;
use crate::places::Places;
use crate::recording::Recording;
use crate::schema::{At, Expectation, Num, Raw, Scenario, Text, Unit};
use crate::show::Records;
use crate::tree::Node;

/// Which records a build warns of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Lints {
    Off,
    #[default]
    Used,
    All,
}

/// One variant of a scenario, ready to run.
pub struct Built {
    pub about: Option<String>,
    pub encounter: Encounter,
    pub records: Records,
    pub probe: ProbeRules,
}

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) catalog: &'a Catalog<'a>,
    pub(crate) decoder: &'a Decoder<'a>,
    /// `None` if the map could not be read.
    pub(crate) terrain: Option<&'a Terrain>,
    /// Likewise.
    pub(crate) recording: Option<&'a Recording>,
    /// The one being built, and all of them.
    pub(crate) variant: &'a str,
    pub(crate) variants: &'a [String],
    /// The paths that each variant sets.
    pub(crate) variant_paths: &'a BTreeMap<String, Node>,
    pub(crate) lints: Lints,
}

struct Builder<'a, 'p> {
    context: Context<'a>,
    record: &'a Scenario<Raw>,
    cast: &'a Cast,
    places: Places<'a>,
    counters: Counters,
    problems: &'p mut Problems,
    encounter: Encounter,
    aims: Vec<AimedEffects<'a>>,
    /// Where each of the encounter's expectations was written.
    expectations: Vec<&'a At<Expectation>>,
    /// The names of the creatures that the recording's `saw_target` rows are about.
    sighted: BTreeSet<&'a str>,
}

pub(crate) fn scenario(node: &Node, context: Context, records: Records, problems: &mut Problems) -> Option<Built> {
    let record: Scenario<Raw> = context.decoder.decode(node, "", problems)?;
    if record.length.is_none() {
        let problem = Problem::error(Code::MissingField, node.span, "a scenario needs the field `length`");
        problems.missing::<()>(&["length"], problem.help("add how many seconds it runs for: `length: 30`"));
    }
    let patterns = context.recording.iter().flat_map(|recording| &recording.patterns);
    let patterns =
        every(patterns.map(|pattern| context.decoder.decode(&pattern.line, "", problems))).unwrap_or_default();
    let cast = cast::gather(&record, &patterns, context.catalog, context.decoder, problems);
    let tick_rate = TickRate::new(record.tick_rate.get())?;
    let encounter = Encounter {
        tick_rate,
        length: record.length.map_or(Ticks::NEVER, |length| length.at_rate(tick_rate)),
        seed: record.seed.get(),
        runs: record.runs.get(),
        sample: record.sample.at_rate(tick_rate).max(Ticks::ONE),
        overheal_counts: record.rules.overheal_counts,
        evade_ends_pulses: record.rules.evade_ends_pulses,
        ground: context.terrain.map(|terrain| terrain.ground.clone()).unwrap_or_default(),
        ability_names: cast.ability_names.keys().cloned().collect(),
        var_names: cast.vars.names().map(str::to_owned).collect(),
        ..Encounter::default()
    };
    let sightings = context.recording.iter().flat_map(|recording| &recording.patterns).filter(|it| it.is_sighting);
    let sighted = sightings.filter_map(|pattern| pattern.line.get("who")?.text()).gather();
    let (aims, expectations) = (Vec::new(), Vec::new());
    let (places, counters) = (Places::read(node, context.terrain, context.decoder, problems), Counters::default());
    let mut builder = Builder {
        context,
        record: &record,
        cast: &cast,
        places,
        counters,
        problems,
        encounter,
        aims,
        expectations,
        sighted,
    };
    builder.encounter.vars = builder.vars(&record.vars).unwrap_or_default();
    builder.add_profiles();
    builder.add_tags();
    builder.add_actors();
    builder.add_directors();
    builder.add_script();
    builder.add_recording(&patterns);
    builder.add_questions();
    let probe = builder.probe_rules();

    let Builder { mut encounter, aims, expectations, counters, .. } = builder;
    encounter.counters = counters.into_list();
    // With errors the encounter has holes, which would mislead the lints.
    let scenario = (!problems.has_errors()).then_some(lints::ScenarioView {
        record: &record,
        node,
        variant_paths: context.variant_paths,
        encounter: &encounter,
        cast: &cast,
        lint_unused: context.lints == Lints::All,
        aims: &aims,
        expectations: &expectations,
    });
    if context.lints != Lints::Off {
        lints::check(&lints::Subject { catalog: context.catalog, decoder: context.decoder, scenario }, problems);
    }
    Some(Built { about: record.about, encounter, records, probe })
}

impl Builder<'_, '_> {
    fn ticks<U: Unit<Out = Ticks>>(&self, seconds: Num<U>) -> Ticks {
        seconds.at_rate(self.encounter.tick_rate)
    }

    fn checker<'b>(&'b mut self, text: &'b Text, bindings: Bindings) -> Checker<'b> {
        let (cast, catalog) = (self.cast, self.context.catalog);
        Checker {
            cast,
            catalog,
            problems: self.problems,
            text,
            places: &self.places,
            counters: &mut self.counters,
            bindings,
            measures: None,
            sighted: &self.sighted,
            groups_deep: 0,
        }
    }
}

/// `Some(None)` for a field that is left out, and `None` for one that could not be built.
fn optional<A, B>(field: Option<A>, build: impl FnOnce(A) -> Option<B>) -> Option<Option<B>> {
    field.map_or(Some(None), |value| build(value).map(Some))
}

/// Like collecting into an `Option`, but it builds every item, so that all their errors are reported.
fn every<T>(items: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    items.collect::<Vec<_>>().into_iter().collect()
}
