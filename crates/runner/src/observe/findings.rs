//! Signs that a fight is not going as anyone would want. A healthy fight has none.
//!
//! Each is given once for a director, and once for all the creatures that share a name.

use std::collections::{BTreeMap, VecDeque};

use aggro_rules::director::{Phase, Refusal, Shortage};
use aggro_rules::threat::{Change, EvadeCause, Reason, Removal};
use aggro_rules::units::{TickRate, Ticks};
use aggro_sim::Run;
use aggro_sim::encounter::{ActorId, DirectorId, KindId, Moves, Name};
use aggro_sim::event::{Event, TargetReason};
use aggro_sim::fight::Fight;
use aggro_sim::words::State;

use crate::observe::explain::PhaseHistory;

/// So many times within so many seconds.
pub const PING_PONG: (usize, u32) = (3, 15);
pub const EVADE_LOOP: (usize, u32) = (3, 60);
const OUT_OF_REACH: (usize, u32) = (3, 60);
/// In seconds, without a break.
pub const LONG_FADE: u32 = 90;
pub const STARVED: u32 = 20;
pub const NO_CONTACT: u32 = 60;

pub struct Finding {
    pub at: Ticks,
    pub symptom: Symptom,
}

pub enum Symptom {
    /// The target went back to the member that it had just left, by margins alone.
    PingPong {
        creature: Name,
        kind: KindId,
        between: [Name; 2],
    },
    EvadeLoop {
        creature: Name,
        kind: KindId,
        cause: EvadeCause,
        had_unreachable: bool,
    },
    OutOfReach {
        creature: Name,
        kind: KindId,
        member: Name,
    },
    Evicts {
        creature: Name,
        kind: KindId,
        member: Name,
        was_refused: bool,
    },
    LongFade {
        director: DirectorId,
        is_decaying: bool,
        longest_quiet: Ticks,
    },
    StarvedOfBudget {
        director: DirectorId,
    },
    StarvedOfSpawners {
        director: DirectorId,
        refusals: Vec<Refusal>,
    },
    NoContact {
        creature: Name,
        kind: KindId,
        is_moving: bool,
        is_rooted: bool,
    },
}

impl Symptom {
    pub fn code(&self) -> &'static str {
        match self {
            Self::PingPong { .. } => "ping-pong",
            Self::EvadeLoop { .. } => "evade-loop",
            Self::OutOfReach { .. } => "out-of-reach",
            Self::Evicts { .. } => "table-evicts",
            Self::LongFade { .. } => "long-fade",
            Self::StarvedOfBudget { .. } => "starved-of-budget",
            Self::StarvedOfSpawners { .. } => "starved-of-spawners",
            Self::NoContact { .. } => "no-contact",
        }
    }

    fn subject(&self) -> usize {
        match *self {
            Self::PingPong { creature, .. }
            | Self::EvadeLoop { creature, .. }
            | Self::OutOfReach { creature, .. }
            | Self::Evicts { creature, .. }
            | Self::NoContact { creature, .. } => creature.family.index(),
            Self::LongFade { director, .. }
            | Self::StarvedOfBudget { director }
            | Self::StarvedOfSpawners { director, .. } => director.index(),
        }
    }
}

/// Watches a run that reports everything.
#[derive(Default)]
pub struct Findings {
    pub found: Vec<Finding>,
    creatures: BTreeMap<Name, Signs>,
    directors: Vec<PhaseHistory>,
}

#[derive(Default)]
struct Signs {
    left: Option<Name>,
    returns: Recent,
    evades: Recent,
    hits_from_afar: Recent,
    had_unreachable: bool,
    has_engaged: bool,
}

#[derive(Default)]
struct Recent(VecDeque<Ticks>);

impl Recent {
    /// Adds a moment, and gives whether there are now that many within that time.
    fn reaches(&mut self, (times, seconds): (usize, u32), now: Ticks, rate: TickRate) -> bool {
        self.0.push_back(now);
        self.0.drain(..self.0.len().saturating_sub(times));
        self.0.len() == times && now - self.0[0] <= rate.seconds(seconds)
    }
}

impl Findings {
    pub fn observe(&mut self, run: &Run) {
        let fight = run.fight();
        let mut symptoms: Vec<_> = run.events().iter().filter_map(|event| self.of_event(event, fight)).collect();
        self.directors.resize_with(fight.directors().len(), PhaseHistory::default);
        for (index, history) in self.directors.iter_mut().enumerate() {
            history.observe(run, DirectorId::new(index));
            symptoms.extend(of_director(DirectorId::new(index), history, fight).into_iter().flatten());
        }
        symptoms.extend(fight.creatures().iter().filter_map(|&id| self.of_hunter(id, fight)));
        for symptom in symptoms {
            if !self
                .found
                .iter()
                .any(|known| (known.symptom.code(), known.symptom.subject()) == (symptom.code(), symptom.subject()))
            {
                self.found.push(Finding { at: fight.now(), symptom });
            }
        }
    }

    fn of_event(&mut self, event: &Event, fight: &Fight) -> Option<Symptom> {
        let (now, encounter, rate) = (fight.now(), fight.encounter(), fight.encounter().tick_rate);
        let kind_of = |name| {
            fight
                .creatures()
                .iter()
                .map(|&id| fight.actor(id))
                .find(|actor| actor.name == name)
                .map(|actor| actor.kind.id)
        };
        match *event {
            Event::Engaged { creature } => self.creatures.entry(creature).or_default().has_engaged = true,
            Event::Downed { actor, .. } | Event::Left { actor } => drop(self.creatures.remove(&actor)),
            Event::Targeted { creature, from: Some(from), to, why, .. } => {
                let signs = self.creatures.entry(creature).or_default();
                let is_return =
                    signs.left.replace(from) == Some(to) && matches!(why, TargetReason::Table(Reason::Challenge(_)));
                if is_return && signs.returns.reaches(PING_PONG, now, rate) {
                    return Some(Symptom::PingPong { creature, kind: kind_of(creature)?, between: [from, to] });
                }
            }
            Event::Evaded { creature, cause } => {
                let signs = self.creatures.entry(creature).or_default();
                let had_unreachable = std::mem::take(&mut signs.had_unreachable);
                if signs.evades.reaches(EVADE_LOOP, now, rate) {
                    return Some(Symptom::EvadeLoop { creature, kind: kind_of(creature)?, cause, had_unreachable });
                }
            }
            Event::StruckFromAfar { creature, by } => {
                let is_habit =
                    self.creatures.entry(creature).or_default().hits_from_afar.reaches(OUT_OF_REACH, now, rate);
                return is_habit.then(|| kind_of(creature))?.map(|kind| Symptom::OutOfReach {
                    creature,
                    kind,
                    member: by,
                });
            }
            Event::Table { creature, change: Change::Removed(_, Removal::Unreachable) } => {
                self.creatures.entry(creature).or_default().had_unreachable = true;
            }
            Event::Table {
                creature,
                change: change @ (Change::Removed(member, Removal::Evicted) | Change::Refused(member, _)),
            } => {
                let (member, was_refused) = (encounter.member_name(member), matches!(change, Change::Refused(..)));
                return Some(Symptom::Evicts { creature, kind: kind_of(creature)?, member, was_refused });
            }
            _ => {}
        }
        None
    }

    /// With nobody standing there is nobody to make contact with.
    fn of_hunter(&self, id: ActorId, fight: &Fight) -> Option<Symptom> {
        let (actor, encounter) = (fight.actor(id), fight.encounter());
        let is_overdue =
            actor.state == State::Hunting && fight.now() == actor.start + encounter.tick_rate.seconds(NO_CONTACT);
        let is_lost = is_overdue
            && self.creatures.get(&actor.name).is_none_or(|signs| !signs.has_engaged)
            && encounter.party().any(|member| fight.actor(member.into()).stands());
        is_lost.then(|| Symptom::NoContact {
            creature: actor.name,
            kind: actor.kind.id,
            is_moving: fight.has_somewhere_to_go(id),
            is_rooted: actor.kind.moves == Moves::Stay || actor.kind.speed.milli() == 0,
        })
    }
}

fn of_director(director: DirectorId, history: &PhaseHistory, fight: &Fight) -> [Option<Symptom>; 2] {
    let rules = &fight.director(director).rules;
    let has_just_lasted = |since, seconds| fight.now() == since + fight.encounter().tick_rate.seconds(seconds);
    let fade = (rules.phase() == Phase::Fade && has_just_lasted(history.since, LONG_FADE)).then(|| Symptom::LongFade {
        director,
        is_decaying: rules.decays(true) || history.longest_quiet >= fight.now() - history.since,
        longest_quiet: history.longest_quiet,
    });
    let hunger =
        history.shortage.filter(|&(_, since)| has_just_lasted(since, STARVED)).map(|(shortage, _)| match shortage {
            Shortage::Budget => Symptom::StarvedOfBudget { director },
            _ => Symptom::StarvedOfSpawners {
                director,
                refusals: fight.spawner_refusals(director).into_iter().flatten().collect(),
            },
        });
    [fade, hunger]
}
