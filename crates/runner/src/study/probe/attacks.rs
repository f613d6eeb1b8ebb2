//! How far creatures can strike.

use aggro_rules::units::Distance;
use aggro_sim::encounter::{Ability, Effect, Kind, Selector};

/// How far a creature's attacks carry. One without any is taken to attack by script, from its `range`.
pub(super) fn range_of(kind: &Kind) -> Distance {
    attack_ranges(kind).max().unwrap_or(kind.range)
}

pub(super) fn attack_ranges(kind: &Kind) -> impl Iterator<Item = Distance> {
    let is_attack = |ability: &&Ability| {
        !matches!(ability.on, Selector::Own) && ability.effects.with_sequels().any(|it| matches!(it, Effect::Damage(_)))
    };
    kind.abilities.iter().filter(is_attack).map(|ability| ability.range)
}
