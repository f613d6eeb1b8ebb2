//! The findings of a run, and the counting behind those that rest on something happening again and again.

use aggro_rules::threat::EvadeCause;
use aggro_rules::units::Ticks;

use super::actor::Actor;
use super::handle::{Handle, OnDemand};
use crate::encounter::{ActorId, Encounter, FamilyId, Name};
use crate::finding::{EVADE_LOOP, Finding, OUT_OF_REACH, PING_PONG, REPEATS, Symptom};

/// Something that has happened to a creature, and that may be or become a symptom.
#[derive(Clone, Copy)]
pub(in crate::fight) enum Sign {
    /// `by_margin` is whether the new target won by its threat, and not by a taunt or the like.
    Switched {
        from: Name,
        to: Name,
        by_margin: bool,
    },
    DroppedUnreachable,
    Evaded(EvadeCause),
    StruckFromAfar {
        by: Name,
    },
    FoeHealedFromAfar {
        healer: Name,
        patient: Name,
    },
    TableWasFull {
        member: Name,
        was_refused: bool,
    },
}

#[derive(Clone, Default)]
pub(super) struct Signs {
    found: Vec<Finding>,
    creatures: OnDemand<CreatureSigns>,
    pub(super) last_full_table: Option<FamilyId>,
}

#[derive(Clone, Default)]
struct CreatureSigns {
    /// The member that the creature last switched away from.
    left: Option<Name>,
    /// When it last switched back to the member that it had just left.
    returns: Recent,
    evades: Recent,
    hits_from_afar: Recent,
    heals_from_afar: Recent,
    /// Whether it has given up on an unreachable member since it last evaded.
    had_unreachable: bool,
}

/// The latest ticks on which something happened, the earliest first.
#[derive(Clone, Default)]
struct Recent([Option<Ticks>; REPEATS]);

impl Recent {
    /// Records an occurrence at `now`, and returns whether the latest [`REPEATS`] lie within `window`.
    fn repeats_within(&mut self, window: Ticks, now: Ticks) -> bool {
        self.0.rotate_left(1);
        self.0[REPEATS - 1] = Some(now);
        self.0[0].is_some_and(|first| now - first <= window)
    }
}

impl Signs {
    pub(super) fn found(&self) -> &[Finding] {
        &self.found
    }

    pub(super) fn report(&mut self, symptom: Symptom, now: Ticks) {
        if !self.found.iter().any(|known| known.symptom.is_like(&symptom)) {
            self.found.push(Finding { at: now, symptom });
        }
    }

    pub(super) fn note(&mut self, encounter: &Encounter, id: ActorId, actor: &Actor, sign: Sign, now: Ticks) {
        let (creature, kind) = (actor.name, actor.kind.id);
        let repeats = |recent: &mut Recent, seconds| recent.repeats_within(encounter.tick_rate.seconds(seconds), now);
        let symptom =
            match sign {
                Sign::TableWasFull { member, was_refused } => {
                    self.last_full_table = Some(creature.family);
                    Some(Symptom::Evicts { creature, kind, member, was_refused })
                }
                Sign::Switched { from, to, by_margin } => {
                    let signs = self.of(id, creature);
                    let is_return = signs.left.replace(from) == Some(to) && by_margin;
                    let ping_pongs = is_return && repeats(&mut signs.returns, PING_PONG);
                    ping_pongs.then_some(Symptom::PingPong { creature, kind, between: [from, to] })
                }
                Sign::DroppedUnreachable => {
                    self.of(id, creature).had_unreachable = true;
                    None
                }
                Sign::Evaded(cause) => {
                    let signs = self.of(id, creature);
                    let had_unreachable = std::mem::take(&mut signs.had_unreachable);
                    let loops = repeats(&mut signs.evades, EVADE_LOOP);
                    loops.then_some(Symptom::EvadeLoop { creature, kind, cause, had_unreachable })
                }
                Sign::StruckFromAfar { by } => repeats(&mut self.of(id, creature).hits_from_afar, OUT_OF_REACH)
                    .then_some(Symptom::OutOfReach { creature, kind, member: by }),
                Sign::FoeHealedFromAfar { healer, patient } => {
                    repeats(&mut self.of(id, creature).heals_from_afar, OUT_OF_REACH)
                        .then_some(Symptom::HealerOutOfReach { creature, kind, healer, patient })
                }
            };
        if let Some(symptom) = symptom {
            self.report(symptom, now);
        }
    }

    fn of(&mut self, id: ActorId, name: Name) -> &mut CreatureSigns {
        self.creatures.of(Handle { id, name })
    }
}
