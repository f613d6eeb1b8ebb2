//! Building the scenario with a tactic in it, and playing it.

use std::sync::atomic::{AtomicU64, Ordering};

use aggro_data::order::Gather;
use aggro_data::{Amendment, BASE, Document, Lints};
use aggro_sim::encounter::GroupId;
use aggro_sim::fight::Fight;
use aggro_sim::ground::Point;

use super::area::Fence;
use super::gauges::Instruments;
use super::path_work::PathWork;
use super::tally::Outcome;
use crate::halt::Halt;
use crate::host::Host;
use crate::play::load::{Settings, Variant, build};
use crate::play::{PlayedRun, as_float};

/// The work of a tick that has nobody in it, of each part of a build, and of one that has no parts.
const TICK_WORK: u64 = 4;
const PART_WORK: u64 = 400;
const BUILD_WORK: u64 = 6000;
/// The party's progress is looked at on every so many of the ticks that are played.
const GLANCE_EVERY: u64 = 16;

pub(super) struct Rehearsal<'a> {
    pub(super) host: &'a Host,
    /// Honest play, with the instruments in place of the designer's expectations and measures.
    document: Document,
    instruments: Instruments,
    settings: Settings,
    course: Course,
    records: usize,
    /// The sum of all the work so far, which is the same on any number of threads.
    work: AtomicU64,
}

/// Where the party may walk, and where honest play takes it.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub(super) fence: Option<Fence>,
    /// From where to where, if that is far enough to be called travel.
    pub(super) journey: Option<(Point, Point)>,
}

impl<'a> Rehearsal<'a> {
    /// `document` has the variant and the overrides of `settings` in it already.
    pub(super) fn new(
        host: &'a Host,
        document: &Document,
        settings: &Settings,
        instruments: Instruments,
        course: Course,
    ) -> Self {
        let cleared = ["expect", "measure"].map(|field| (field.to_owned(), "None".to_owned()));
        let cleared = document.amended(&Amendment { set: cleared.into(), also: Vec::new() });
        Self {
            host,
            document: cleared.amended(&instruments.amendment()),
            instruments,
            settings: Settings { seed: settings.seed, runs: Some(1), lints: Lints::Off, ..Settings::default() },
            course,
            records: document.record_count(),
            work: AtomicU64::new(0),
        }
    }

    pub(super) fn build(&self, amendment: &Amendment) -> Result<Variant, Halt> {
        self.build_from(&self.document.amended(amendment))
    }

    /// A scenario of its own, with the instruments added.
    pub(super) fn build_other(&self, document: &Document) -> Result<Variant, Halt> {
        self.build_from(&document.amended(&self.instruments.amendment()))
    }

    fn build_from(&self, document: &Document) -> Result<Variant, Halt> {
        let loaded = build(document, BASE.to_owned(), &self.settings);
        let variant = loaded.value.ok_or(Halt::Refused(loaded.diagnostics))?;
        let encounter = &variant.encounter;
        let abilities: usize = encounter.kinds.iter().map(|kind| 1 + kind.abilities.len()).sum();
        let parts = self.records + abilities + encounter.script.len();
        self.work.fetch_add(BUILD_WORK + PART_WORK * parts as u64, Ordering::Relaxed);
        Ok(variant)
    }

    pub(super) fn work(&self) -> u64 {
        self.work.load(Ordering::Relaxed)
    }

    pub(super) fn play(&self, variant: &Variant, number: u64) -> Result<(Outcome, PlayedRun), Halt> {
        let mut outcome = Outcome {
            figures: Default::default(),
            is_undecided: false,
            is_fair: true,
            worn_down: 0.0,
            travelled: 0.0,
            survived: 0.0,
            work: 0,
        };
        let (mut ticks, mut paths) = (0u64, PathWork::default());
        let played = PlayedRun::skimmed(self.host, variant, number, |fight| {
            self.observe(fight, &mut outcome);
            if ticks.is_multiple_of(GLANCE_EVERY) || fight.now() == variant.encounter.length {
                self.glance(fight, &mut outcome);
                outcome.work += paths.look(fight);
            }
            ticks += 1;
        });
        self.work.fetch_add(outcome.work, Ordering::Relaxed);
        let played = played?;
        let values = &played.values[played.values.len() - self.instruments.0.len()..];
        let figures = self.instruments.0.iter().cloned().zip(values.iter().map(|value| value.map_or(0.0, as_float)));
        Ok((Outcome { figures: figures.gather(), ..outcome }, played))
    }

    fn observe(&self, fight: &Fight, outcome: &mut Outcome) {
        let party = fight.group(GroupId::PARTY);
        outcome.work += TICK_WORK + (party.len() + fight.creatures().len()) as u64;
        if let Some(fence) = self.course.fence {
            outcome.is_fair &= party.iter().all(|&member| fence.contains(fight.actor(member).pos));
        }
    }

    fn glance(&self, fight: &Fight, outcome: &mut Outcome) {
        let encounter = fight.encounter();
        let party = fight.group(GroupId::PARTY).iter().map(|&member| fight.actor(member));
        let standing = party.filter(|member| member.stands());
        if standing.clone().next().is_none() {
            return;
        }
        let declared = encounter.declared.keys().skip(encounter.members.into()).map(|id| fight.actor(id));
        let (left, full) = declared.fold((0.0, 0.0), |(left, full), creature| {
            (left + creature.health.milli() as f64, full + creature.kind.health.milli() as f64)
        });
        outcome.worn_down = outcome.worn_down.max(if full > 0.0 { 1.0 - left / full } else { 0.0 });
        if let Some((from, to)) = self.course.journey {
            let to_go = standing.map(|member| (to - member.pos).length().milli()).max().unwrap_or(0);
            outcome.travelled = outcome.travelled.max(1.0 - to_go as f64 / (to - from).length().milli() as f64);
        }
        outcome.survived = fight.now().get() as f64 / encounter.length.get().max(1) as f64;
        outcome.is_undecided =
            fight.now() == encounter.length && fight.creatures().iter().any(|&creature| fight.actor(creature).stands());
    }
}
