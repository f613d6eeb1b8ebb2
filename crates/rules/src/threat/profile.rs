//! The numbers that a threat table follows.

use crate::units::{Angle, Distance, Points, Ratio, Threat, TickRate, Ticks, mul_div};

/// How a creature keeps its table. Start from [`Profile::standard`] and change what differs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// The rate that every duration here is counted in.
    pub tick_rate: TickRate,
    /// How many entries fit. A value outside 1 to 16 counts as the nearer of the two.
    pub max_entries: u8,
    /// With `true` there is room for any number of members, whatever `max_entries` says (K2).
    pub everyone_fits: bool,
    /// How far an idle creature pulls.
    pub aggro_radius: Distance,
    /// What a pull is worth.
    pub initial_threat: Threat,
    /// What a point of damage or healing is worth.
    pub threat_per_point: Threat,
    /// How much of a heal's threat this table credits.
    pub heal_factor: Ratio,
    /// What blocking or parrying the creature's hit is worth.
    pub block_threat: Threat,
    /// What standing in front of it is worth.
    pub positional: Positional,
    /// How quiet entries shrink.
    pub decay: Decay,
    /// What it takes to become the target.
    pub switch: Switch,
    /// When it gives up.
    pub leash: Leash,
    /// How it goes home.
    pub evade: Evade,
}

impl Profile {
    /// The profile with every default.
    pub fn standard(tick_rate: TickRate) -> Self {
        Self {
            tick_rate,
            max_entries: 12,
            everyone_fits: false,
            aggro_radius: Distance::blocks(12),
            initial_threat: Threat::from_milli(1000),
            threat_per_point: Threat::from_milli(1000),
            heal_factor: Ratio::percent(50),
            block_threat: Threat::from_milli(400),
            positional: Positional {
                front_arc: Angle::degrees(90),
                radius: Distance::blocks(3),
                rate_per_sec: Threat::from_milli(250),
                is_event: true,
            },
            decay: Decay { per_sec_fraction: Ratio::percent(2), after: tick_rate.seconds(8) },
            switch: Switch {
                melee_ratio: Ratio::percent(110),
                ranged_ratio: Ratio::percent(130),
                melee_range: Distance::blocks(4),
                challengers: Challengers::AnyEntry,
            },
            leash: Leash { radius: Distance::blocks(48), max_unreachable: tick_rate.seconds(6) },
            evade: Evade { return_speed_mult: Ratio::percent(150), heal_on_return: true },
        }
    }

    /// How many entries a table holds.
    pub(super) fn room(&self) -> usize {
        if self.everyone_fits { usize::MAX } else { self.max_entries.clamp(1, 16).into() }
    }

    /// The threat of an amount of damage or healing, before the member's multipliers (T1).
    #[inline]
    pub fn threat_of(&self, points: Points) -> Threat {
        Threat::from_milli(mul_div(points.milli(), self.threat_per_point.milli(), 1000))
    }

    /// This table's part of the threat of a heal on a member whom `tables` tables hold (T2).
    #[inline]
    pub fn heal_credit(&self, heal: Threat, tables: usize) -> Threat {
        Threat::from_milli((heal * self.heal_factor).milli() / tables.max(1) as i64)
    }
}

/// Threat for standing in front of an attacking creature (T4).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Positional {
    /// The whole width of the arc.
    pub front_arc: Angle,
    /// How far the arc reaches.
    pub radius: Distance,
    /// What a second in the arc is worth.
    pub rate_per_sec: Threat,
    /// Whether these gains hold off decay.
    pub is_event: bool,
}

impl Positional {
    /// False when the arc or the rate is 0.
    #[inline]
    pub fn is_on(&self) -> bool {
        self.front_arc > Angle::ZERO && self.rate_per_sec != Threat::ZERO
    }
}

/// The shrinking of entries that nothing has touched (T7).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decay {
    /// The share lost at each step. 0 turns decay off.
    pub per_sec_fraction: Ratio,
    /// The quiet time, after which each further whole second is a step.
    pub after: Ticks,
}

/// The margins of a change of target (T6).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Switch {
    /// The margin within `melee_range`, at least 1.
    pub melee_ratio: Ratio,
    /// The margin beyond it, at least 1.
    pub ranged_ratio: Ratio,
    /// Where the one margin gives way to the other.
    pub melee_range: Distance,
    /// Which entries may challenge.
    pub challengers: Challengers,
}

/// Which entries may take the target's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Challengers {
    /// Any that clears its margin.
    AnyEntry,
    /// Only the highest.
    TopOnly,
}

/// The limits of a chase (T5).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leash {
    /// Beyond this distance from home the creature evades.
    pub radius: Distance,
    /// An entry that stays unreachable this long is dropped.
    pub max_unreachable: Ticks,
}

/// The way home (T11), which the game carries out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evade {
    /// What the creature's speed is multiplied by.
    pub return_speed_mult: Ratio,
    /// Whether arriving restores all its health.
    pub heal_on_return: bool,
}
