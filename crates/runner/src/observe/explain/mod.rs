//! Why a creature has its target and a director its phase.
//!
//! The present is read from the fight, and its verdicts are asked of the rules themselves. Only the past is kept here.

mod creature;
mod doings;
mod spawns;

use std::collections::BTreeMap;

use aggro_rules::Member;
use aggro_rules::journey::{self, Facts};
use aggro_rules::threat::{Change, EvadeCause, Source};
use aggro_rules::units::{Distance, Threat, Ticks};
use aggro_sim::Run;
use aggro_sim::encounter::{ActorId, DirectorId, Name};
use aggro_sim::event::{Event, TargetReason};
use aggro_sim::fight::Fight;

pub use creature::{Rival, is_forced, rivals};
pub use doings::{Answers, Choice, Doings};
pub use spawns::{Departure, Spawns, is_called};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Creature(ActorId),
    Director(DirectorId),
}

/// Records the history of each actor, for `aggro explain`. The run must be made with
/// `Watch::Everything`.
#[derive(Default)]
pub struct History {
    creatures: BTreeMap<Name, CreatureHistory>,
    /// By actor. `None` is for the lines of the environment.
    doings: BTreeMap<Option<Name>, Doings>,
    /// The actors that went down or left on the latest tick. Their history is kept until the next tick, so that this
    /// one can still be explained.
    fallen: Vec<Name>,
}

#[derive(Clone, Default)]
pub struct CreatureHistory {
    /// Each entry's threat by source. The parts add up to its amount.
    pub sources: BTreeMap<Member, BTreeMap<Source, Threat>>,
    /// When a full table last turned each member away.
    pub refused: BTreeMap<Member, Ticks>,
    pub targeted: Option<Targeted>,
    pub evaded: Option<(Ticks, EvadeCause)>,
    pub decided: Option<Decided>,
}

/// The latest change of target.
#[derive(Clone, Copy)]
pub struct Targeted {
    pub at: Ticks,
    pub from: Option<Name>,
    pub why: TargetReason,
    pub distance: Distance,
}

/// A Journey creature's latest decision.
#[derive(Clone)]
pub struct Decided {
    pub at: Ticks,
    pub facts: Vec<Facts>,
    /// The creature's target before this decision.
    pub current: Option<Member>,
    pub choice: Option<journey::Choice>,
}

impl History {
    pub fn observe(&mut self, run: &Run) {
        let now = run.fight().now();
        for name in self.fallen.drain(..) {
            self.creatures.remove(&name);
            // A declared actor can still be asked how it reacted to its fall.
            if run.fight().encounter().is_spawned(name) {
                self.doings.remove(&Some(name));
            }
        }
        for event in run.events() {
            match *event {
                Event::Table { creature, change } => self.creatures.entry(creature).or_default().note(change, now),
                Event::Targeted { creature, from, why, distance, .. } => {
                    self.creatures.entry(creature).or_default().targeted =
                        Some(Targeted { at: now, from, why, distance });
                }
                Event::Evaded { creature, cause } => {
                    self.creatures.entry(creature).or_default().evaded = Some((now, cause))
                }
                Event::Perceived { creature, ref facts, current, choice } => {
                    self.creatures.entry(creature).or_default().decided =
                        Some(Decided { at: now, facts: facts.clone(), current, choice });
                }
                Event::Reacted { owner, reaction, other, response } => {
                    self.doings.entry(Some(owner)).or_default().note_response(reaction, other, response, now);
                }
                Event::Ranked { chooser, cause, ref candidates } => {
                    self.doings
                        .entry(chooser)
                        .or_default()
                        .rankings
                        .insert(cause, Choice { at: now, candidates: candidates.clone() });
                }
                Event::Downed { actor, .. } | Event::Left { actor } => self.fallen.push(actor),
                _ => {}
            }
        }
    }

    /// `None` is for the environment.
    pub fn doings(&self, name: Option<Name>) -> Doings {
        self.doings.get(&name).cloned().unwrap_or_default()
    }

    pub fn creature(&self, name: Name) -> CreatureHistory {
        self.creatures.get(&name).cloned().unwrap_or_default()
    }
}

impl CreatureHistory {
    fn note(&mut self, change: Change, now: Ticks) {
        match change {
            Change::Gained(member, amount, source) => {
                *self.sources.entry(member).or_default().entry(source).or_default() += amount
            }
            Change::Removed(member, _) => drop(self.sources.remove(&member)),
            Change::Refused(member, _) => drop(self.refused.insert(member, now)),
            _ => {}
        }
    }
}

/// Every director, and every creature that is in the fight or fell on this tick, with its name.
pub fn subjects(fight: &Fight) -> Vec<(String, Subject)> {
    let creatures =
        fight.creatures().iter().map(|&id| (fight.encounter().spell(fight.actor(id).name), Subject::Creature(id)));
    let directors = fight
        .directors()
        .iter()
        .enumerate()
        .map(|(index, director)| (director.setup.name.clone(), Subject::Director(DirectorId::new(index))));
    directors.chain(creatures).collect()
}
