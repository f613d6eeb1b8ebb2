//! A first look at a run, and the choice of which of its moments a page has room for.

use std::collections::BTreeSet;

use aggro_rules::units::Ticks;
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::observe::origins::Origins;
use aggro_runner::observe::story::Beat;
use aggro_runner::play::PlayedRun;
use aggro_runner::play::load::Variant;
use aggro_runner::play::mishaps::Mishap;
use aggro_sim::encounter::{Encounter, Expectation, Name};
use aggro_sim::event::Watch;
use aggro_sim::judge::Failure;

use super::moments::{Kind, Moment, actors_in};
use super::stage::ACTOR_BYTES;
use crate::words;
use crate::words::findings::{WordedFinding, finding};

/// A longer list is of no use to a reader.
const MOST_MOMENTS: usize = 2000;
/// About what a moment takes on the page, and what its explanation takes with a row for each of some members.
const MOMENT_BYTES: usize = 250;
const EXPLANATION_BYTES: usize = 1800;

pub(super) struct Survey<'e> {
    encounter: &'e Encounter,
    pub end: Ticks,
    /// The failures and the findings, which a page links to and so always keeps.
    linked: Vec<Moment>,
    /// The earliest turning points, in order of how much they matter: those of declared actors and of directors, the
    /// choices of spawns, and the coming and going of spawns.
    ranks: [Vec<Candidate>; 3],
    count: usize,
}

struct Candidate {
    beat: Beat,
    /// Its place among all the run's turning points.
    number: usize,
    /// How many actors the map has on its tick.
    actors: usize,
}

pub(super) struct Chosen {
    /// In order of time.
    pub moments: Vec<Moment>,
    /// The names of the actors that those mention.
    pub creatures: BTreeSet<String>,
    pub dropped: usize,
}

impl<'e> Survey<'e> {
    pub(super) fn of(host: &Host, variant: &'e Variant, number: u64, origins: &Origins) -> Result<Self, Halt> {
        let encounter = &variant.encounter;
        let mut survey = Self { encounter, end: Ticks::ZERO, linked: Vec::new(), ranks: Default::default(), count: 0 };
        let played = PlayedRun::watched(host, variant, number, Watch::Major, |run| {
            survey.end = run.fight().now();
            let actors = usize::from(encounter.members) + run.fight().creatures().len();
            Beat::all_in(run).into_iter().for_each(|beat| survey.note(beat, actors));
            Ok(())
        })?;
        for (expectation, failure) in encounter.expectations.iter().zip(&played.failures) {
            survey.linked.extend(failure.map(|failure| survey.failure(expectation, failure)));
        }
        for mishap in &played.mishaps {
            let Mishap::Finding(found) = mishap else { continue };
            let WordedFinding { subject, what, .. } = finding(&found.symptom, encounter, origins);
            survey.linked.push(Moment {
                tick: found.at.get(),
                kind: Kind::Finding,
                who: Some(subject),
                label: what,
                why: None,
            });
        }
        Ok(survey)
    }

    fn note(&mut self, beat: Beat, actors: usize) {
        let is_spawned = beat.actor().is_some_and(|name| self.encounter.is_spawned(name));
        let rank = &mut self.ranks[if is_spawned { 2 - usize::from(Kind::of(&beat).needs_explaining()) } else { 0 }];
        if rank.len() < MOST_MOMENTS {
            rank.push(Candidate { beat, number: self.count, actors });
        }
        self.count += 1;
    }

    fn failure(&self, expectation: &Expectation, failure: Failure) -> Moment {
        let label = format!("{} fails {}", words::title(expectation), words::failed(failure, self.encounter));
        Moment {
            tick: failure.at.get(),
            kind: Kind::Failure,
            who: self.culprit(expectation, failure.at),
            label,
            why: None,
        }
    }

    /// Whom a reader will want to look at: someone that the expectation names and to whom something happened on that
    /// tick, or else a creature or a director that it names, or else anyone to whom something happened.
    fn culprit(&self, expectation: &Expectation, tick: Ticks) -> Option<String> {
        let encounter = self.encounter;
        let words: BTreeSet<_> = expectation.text.split(|c: char| !c.is_alphanumeric() && !"_#".contains(c)).collect();
        let is_named = |name: &Name| {
            words.contains(&*encounter.spell(*name)) || words.contains(&*encounter.families[name.family].name)
        };
        let beats = self.ranks.iter().flatten().filter(|it| it.beat.tick == tick);
        let mut involved = beats.filter_map(|it| it.beat.actor());
        let declared = encounter.declared.iter().skip(encounter.members.into()).map(|&(name, _)| name);
        let named = involved.clone().chain(declared).find(is_named).map(|name| encounter.spell(name));
        let director = || encounter.directors.iter().map(|it| it.name.clone()).find(|name| words.contains(&**name));
        named.or_else(director).or_else(|| involved.next().map(|name| encounter.spell(name)))
    }

    /// Each moment must pay for the frame that shows its tick exactly.
    pub(super) fn choose(self, mut bytes: usize, explains: bool) -> Chosen {
        let (mut kept, mut ticks) = (Vec::new(), BTreeSet::new());
        for candidate in self.ranks.iter().flatten().take(MOST_MOMENTS) {
            let frame = if ticks.contains(&candidate.beat.tick) { 0 } else { candidate.actors * ACTOR_BYTES };
            let explanation =
                if explains && Kind::of(&candidate.beat).needs_explaining() { EXPLANATION_BYTES } else { 0 };
            let Some(left) = bytes.checked_sub(MOMENT_BYTES + frame + explanation) else { break };
            bytes = left;
            ticks.insert(candidate.beat.tick);
            kept.push(candidate);
        }
        kept.sort_by_key(|candidate| candidate.number);
        let actors = kept.iter().flat_map(|it| actors_in(&it.beat)).map(|name| self.encounter.spell(name));
        let creatures = actors.chain(self.linked.iter().filter_map(|moment| moment.who.clone())).collect();
        let mut moments: Vec<_> = kept.iter().map(|it| Moment::of_beat(&it.beat, self.encounter)).collect();
        moments.extend(self.linked);
        moments.sort_by_key(|moment| moment.tick);
        Chosen { moments, creatures, dropped: self.count - kept.len() }
    }
}
