//! A member's one number (J1). A Journey point is 1000 milli-threat.

use crate::units::{Points, Ratio, Threat};

/// Base threat, and what has been earned in this combat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    armor: Threat,
    weapon: Threat,
    earned: Threat,
}

/// A row of the action table, or a change of gear. Negative values count as 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deed {
    /// Dealing damage: a point for each.
    Damage(Points),
    /// Healing health: a point for each.
    Heal(Points),
    /// Making an attack: its roll.
    Attack(Points),
    /// Inflicting a wound: 10.
    Wound,
    /// Inflicting trauma: its value.
    Trauma(Points),
    /// Healing so many wounds: 10 for each.
    HealWound(u32),
    /// Healing trauma: its value.
    HealTrauma(Points),
    /// Breaking equipment: 5 times its DM.
    Break(Points),
    /// Using a special: the tokens spent.
    Special(Points),
    /// Moving: a point for each cell.
    Move(Points),
    /// Causing a buff: 2 for each rank.
    Buff(Points),
    /// Causing a debuff: 2 for each rank.
    Debuff(Points),
    /// Retrieving an item: 5.
    Retrieve,
    /// Reviving someone: the whole number doubles. Record it before the action's other deeds.
    Revive,
    /// Anything else, at its face value.
    Other(Points),
    /// Replaces that part of the base.
    Armor(Points),
    /// Replaces that part of the base.
    Weapon(Points),
}

impl Deed {
    /// Whether it counts outside combat too.
    pub fn is_gear(self) -> bool {
        matches!(self, Self::Armor(_) | Self::Weapon(_))
    }
}

impl Tally {
    /// With nothing earned.
    pub fn new(armor: Points, weapon: Points) -> Self {
        Self { armor: worth(armor, 1), weapon: worth(weapon, 1), earned: Threat::ZERO }
    }

    /// The number that creatures look at.
    pub fn total(&self) -> Threat {
        (self.armor + self.weapon + self.earned).min(Threat::MAX)
    }

    /// Adds what a deed earns, or changes the gear.
    pub fn record(&mut self, deed: Deed) {
        let earned = match deed {
            Deed::Armor(value) => return self.armor = worth(value, 1),
            Deed::Weapon(value) => return self.weapon = worth(value, 1),
            Deed::Revive => self.total(),
            Deed::Wound => worth(Points::whole(1), 10),
            Deed::HealWound(wounds) => worth(Points::from_milli(i64::from(wounds) * 1000), 10),
            Deed::Retrieve => worth(Points::whole(1), 5),
            Deed::Break(value) => worth(value, 5),
            Deed::Buff(rank) | Deed::Debuff(rank) => worth(rank, 2),
            Deed::Damage(value)
            | Deed::Heal(value)
            | Deed::Attack(value)
            | Deed::Trauma(value)
            | Deed::HealTrauma(value)
            | Deed::Special(value)
            | Deed::Move(value)
            | Deed::Other(value) => worth(value, 1),
        };
        self.earned = (self.earned + earned).min(Threat::MAX);
    }

    /// Forgets what was earned.
    pub fn end_combat(&mut self) {
        self.earned = Threat::ZERO;
    }
}

fn worth(value: Points, each: i32) -> Threat {
    Threat::from_milli(value.milli().max(0)) * Ratio::percent(100 * each)
}
