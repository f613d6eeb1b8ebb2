//! The totals that spawned creatures took with them when they dropped out of their groups. A sum over such a group is
//! too low from then on.

use aggro_rules::units::{Points, Ticks};

use super::actor::Actor;
use crate::encounter::{IdVec, KindId};
use crate::expr::Total;

/// For each kind and [`Total`], the first tick on which a spawn of that kind dropped out with some of that total.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dropouts(IdVec<KindId, [Ticks; Total::ALL.len()]>);

impl Dropouts {
    pub fn first(&self, kind: KindId, total: Total) -> Ticks {
        self.0.get(kind).map_or(Ticks::NEVER, |ticks| ticks[total as usize])
    }

    pub(super) fn note(&mut self, spawn: &Actor, now: Ticks) {
        if self.0.len() <= spawn.kind.id.index() {
            self.0.resize(spawn.kind.id.index() + 1, [Ticks::NEVER; Total::ALL.len()]);
        }
        for total in Total::ALL {
            let first = &mut self.0[spawn.kind.id][total as usize];
            if *first == Ticks::NEVER && has_any(spawn, total) {
                *first = now;
            }
        }
    }
}

fn has_any(actor: &Actor, total: Total) -> bool {
    let totals = &actor.totals;
    match total {
        Total::DamageDealt => totals.damage_dealt > Points::ZERO,
        Total::DamageTaken => totals.damage_taken > Points::ZERO,
        Total::HealingDone => totals.healing_done > Points::ZERO,
        Total::Downs => totals.downs > 0,
        Total::Evades => totals.evades > 0,
        Total::Evictions => totals.evictions > 0,
        Total::Switches => totals.switches > 0,
        Total::Mismatches => totals.mismatches > 0,
        Total::Uses => actor.uses(None) > 0,
    }
}
