//! Warnings about what loads but cannot be meant. Each lint is a file, and its code starts with the file's name.

mod aggro_beyond_leash;
mod cannot_fail;
mod endless_fade;
mod in_runs_of_one;
mod no_effect;
mod no_population;
mod no_sources;
mod rounded;
mod shadowed_ability;
mod slow_walk;
mod table_too_small;
mod threat_in_points;
mod unheard_event;
mod unpayable_cost;
mod unreachable_waypoint;
mod unread;
mod unusable_spawner;
mod useless_taunt;

use std::collections::BTreeMap;

use aggro_sim::encounter::{Encounter, KindId, Role};

pub use self::slow_walk::SLOW_WALK_ADVICE;
use crate::cast::Cast;
use crate::catalog::Catalog;
use crate::decode::Decoder;
use crate::diagnostic::Problems;
use crate::schema::{At, Director, Effects, Expectation, Raw, Registry, Scenario, ThreatProfile};
use crate::tree::Node;

pub(crate) struct Subject<'a> {
    pub(crate) catalog: &'a Catalog<'a>,
    pub(crate) decoder: &'a Decoder<'a>,
    /// `None` for data folders on their own, and for a scenario with errors.
    pub(crate) scenario: Option<ScenarioView<'a>>,
}

pub(crate) struct ScenarioView<'a> {
    pub(crate) record: &'a Scenario<Raw>,
    /// The tree that `record` was decoded from, and the paths that each variant sets.
    pub(crate) node: &'a Node,
    pub(crate) variant_paths: &'a BTreeMap<String, Node>,
    pub(crate) encounter: &'a Encounter,
    pub(crate) cast: &'a Cast,
    /// Whether records that it does not use are looked at too.
    pub(crate) lint_unused: bool,
    pub(crate) aims: &'a [AimedEffects<'a>],
    /// Where each of the encounter's expectations was written.
    pub(crate) expectations: &'a [&'a At<Expectation>],
}

/// The effects of one action, with the kinds of actor that may do or receive them. A list is empty if that is not known.
pub(crate) struct AimedEffects<'a> {
    pub(crate) effects: &'a Effects,
    pub(crate) doers: Vec<KindId>,
    pub(crate) recipients: Vec<KindId>,
}

impl<'a> Subject<'a> {
    /// The encounter, if only what it uses is to be looked at.
    fn user(&self) -> Option<&Encounter> {
        self.scenario.as_ref().filter(|scenario| !scenario.lint_unused).map(|scenario| scenario.encounter)
    }

    fn directors(&self) -> impl Iterator<Item = (&&'a str, &Director)> {
        let uses = |encounter: &Encounter, key| encounter.directors.iter().any(|director| director.key == key);
        let known = self.catalog.directors.iter().filter(|(key, _)| self.catalog.is_known(Registry::Directors, key));
        known.filter(move |(key, _)| self.user().is_none_or(|user| uses(user, **key)))
    }

    fn profiles(&self) -> impl Iterator<Item = (&&'a str, &ThreatProfile)> {
        let uses = |encounter: &Encounter, key| {
            encounter.kinds.iter().any(|kind| matches!(kind.role, Role::Table(id) if encounter.profiles[id].key == key))
        };
        let known = self.catalog.profiles.iter().filter(|(key, _)| self.catalog.is_known(Registry::Profiles, key));
        known.filter(move |(key, _)| self.user().is_none_or(|user| uses(user, **key)))
    }
}

pub(crate) fn check(subject: &Subject, problems: &mut Problems) {
    // A faulty field has its default in its place, which a lint would only remark on in vain.
    if problems.has_errors() {
        return;
    }
    let lints = [
        aggro_beyond_leash::check,
        cannot_fail::check,
        endless_fade::check,
        in_runs_of_one::check,
        no_effect::check,
        no_population::check,
        no_sources::check,
        rounded::check,
        threat_in_points::check,
        unheard_event::check,
        shadowed_ability::check,
        slow_walk::check,
        table_too_small::check,
        unpayable_cost::check,
        unreachable_waypoint::check,
        unread::check,
        unusable_spawner::check,
        useless_taunt::check,
    ];
    lints.iter().for_each(|lint| lint(subject, problems));
}
