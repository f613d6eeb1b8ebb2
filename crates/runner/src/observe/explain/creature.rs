//! How much more threat each member on a threat table needs to become the target.

use aggro_rules::Member;
use aggro_rules::threat::{Source, Verdict};
use aggro_rules::units::Threat;
use aggro_sim::encounter::ActorId;
use aggro_sim::fight::Fight;

use crate::observe::flips::binary_search_least;

pub struct Rival {
    pub member: Member,
    pub verdict: Option<Verdict>,
    /// The least gain after which the creature, deciding again, would take it. `None` while the target is forced, and
    /// where no gain would do.
    pub needs: Option<Threat>,
}

/// Whether a fixation decides the creature's target, or a taunt that is not a last resort's.
pub fn is_forced(fight: &Fight, creature: ActorId) -> bool {
    fight.table(creature).is_some_and(|table| {
        let counts = |(taunter, _)| table.verdict(taunter, &fight.surroundings(creature)) != Some(Verdict::Ignored);
        table.fixated().is_some() || table.taunter().is_some_and(counts)
    })
}

/// Returns a `Rival` for every entry but the target's. It finds `needs` by adding threat to a copy of the table and
/// letting the copy choose a target, so the answer cannot disagree with the rules.
pub fn rivals(fight: &Fight, creature: ActorId) -> Vec<Rival> {
    let Some(table) = fight.table(creature) else { return Vec::new() };
    let (surroundings, is_forced) = (fight.surroundings(creature), is_forced(fight, creature));
    let rival = |member| {
        let is_enough = |milli| {
            let mut table = table.clone();
            table.gain(member, Threat::from_milli(milli), Source::Effect, |_| {});
            table.decide(&surroundings, |_| {});
            table.target() == Some(member)
        };
        let needs = (!is_forced).then(|| binary_search_least(Threat::MAX.milli(), is_enough)).flatten();
        Rival { member, verdict: table.verdict(member, &surroundings), needs: needs.map(Threat::from_milli) }
    };
    table
        .entries()
        .iter()
        .map(|entry| entry.member())
        .filter(|&member| table.target() != Some(member))
        .map(rival)
        .collect()
}
