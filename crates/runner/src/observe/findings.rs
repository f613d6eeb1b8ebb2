//! Signs that a fight is not going as anyone would want. A healthy fight has none.
//!
//! Each kind of finding is reported at most once for a director, and once for a family of creatures.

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

/// These thresholds are (times, seconds): the symptom is reported when it happens that often within that window.
pub const PING_PONG: (usize, u32) = (3, 15);
pub const EVADE_LOOP: (usize, u32) = (3, 60);
const OUT_OF_REACH: (usize, u32) = (3, 60);
/// These thresholds are the seconds for which a condition must last without a break.
pub const LONG_FADE: u32 = 90;
pub const STARVED: u32 = 20;
pub const NO_CONTACT: u32 = 60;

pub struct Finding {
    pub at: Ticks,
    pub symptom: Symptom,
}

pub enum Symptom {
    /// The creature keeps going back to the member that it has just left, through threat alone and not by taunts.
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

    /// The index of the creature's family or of the director. With `code`, it is the key that keeps a finding from
    /// being reported twice.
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

/// Collects the findings of a run, which must be made with at least `Watch::Details`.
#[derive(Default)]
pub struct Findings {
    pub found: Vec<Finding>,
    creatures: BTreeMap<Name, Signs>,
    directors: Vec<PhaseHistory>,
}

#[derive(Default)]
struct Signs {
    /// The member that the creature last switched away from.
    left: Option<Name>,
    /// When it last switched back to the member that it had just left.
    returns: Recent,
    evades: Recent,
    hits_from_afar: Recent,
    had_unreachable: bool,
    has_engaged: bool,
}

#[derive(Default)]
struct Recent(VecDeque<Ticks>);

impl Recent {
    /// Records an occurrence at `now`, and returns whether the latest `times` occurrences lie within `seconds`.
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
                let signs = self.creatures.entry(creature).or_default();
                if signs.hits_from_afar.reaches(OUT_OF_REACH, now, rate) {
                    return Some(Symptom::OutOfReach { creature, kind: kind_of(creature)?, member: by });
                }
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

    /// Reports a creature that is still hunting `NO_CONTACT` seconds after its start and has never engaged. It is not
    /// reported if the whole party is down, since it then has nobody to find.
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
        // Intensity was free to fall if it falls even in combat, or if no creature was engaged in this phase.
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
