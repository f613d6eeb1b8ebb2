//! The records of `threat_profiles/` and `tags/`.

use super::numbers::Num;
use super::numbers::unit::*;
use super::values::{TagKey, Text};

record! {
    struct ThreatProfile as "ThreatProfile" {
        /// The record's key, such as `"crypt:threat/boss"`.
        id: Text,
        /// How many party members fit on the creature's threat table.
        max_entries: Num<Entries> => default("12"),
        /// A member who comes this close, and is in sight, pulls the creature.
        aggro_radius: Num<Blocks> => default("12.0"),
        /// The threat that a member earns by being within `aggro_radius` at the pull.
        initial_threat: Num<WholeThreat> => default("1000"),
        /// The threat of a point of healing, as a share of the threat of a point of damage. It is divided among the
        /// creatures that have the patient on their tables.
        heal_factor: Num<HealFactor> => default("0.5"),
        /// The threat that a member earns by blocking or parrying the creature's hit.
        block_threat: Num<WholeThreat> => default("400"),
        /// Threat for standing in front of the creature.
        positional: Positional => default("()"),
        /// How unused threat shrinks.
        decay: ThreatDecay => default("()"),
        /// What it takes to draw the creature away from its target.
        switch: ThreatSwitch => default("()"),
        /// When the creature gives up.
        leash: ThreatLeash => default("()"),
        /// How it goes home after giving up.
        evade: Evade => default("()"),
    }

    struct Positional as "Positional" {
        /// How wide the area in front of the creature is.
        front_arc_deg: Num<Arc> => default("90.0"),
        /// How far the area in front of the creature reaches.
        radius: Num<Blocks> => default("3.0"),
        /// The threat that a member earns for each second in that area, while the creature is attacking.
        rate_per_sec: Num<WholeThreat> => default("250"),
    }

    struct ThreatDecay as "ThreatDecay" {
        /// The share of its threat that a member loses each second, once its threat has started to decay.
        per_sec_fraction: Num<Share> => default("0.02"),
        /// How long a member must earn no threat before its threat starts to decay.
        after_secs_without_event: Num<Seconds> => default("8.0"),
    }

    struct ThreatSwitch as "ThreatSwitch" {
        /// A member within `melee_range` becomes the target when its threat is above the present target's threat
        /// multiplied by this.
        melee_ratio: Num<Margin> => default("1.1"),
        /// A member beyond `melee_range` becomes the target when its threat is above the present target's threat
        /// multiplied by this.
        ranged_ratio: Num<Margin> => default("1.3"),
        /// Up to this distance from the creature, `melee_ratio` applies.
        melee_range: Num<Blocks> => default("4.0"),
    }

    struct ThreatLeash as "ThreatLeash" {
        /// A creature that is drawn further than this from its home gives up, and evades.
        radius: Num<WholeBlocks> => default("48"),
        /// A member that the creature cannot walk to for this long is taken off its table.
        max_secs_unreachable: Num<Seconds> => default("6.0"),
    }

    struct Evade as "Evade" {
        /// Multiplies the creature's speed while it walks home.
        return_speed_mult: Num<Factor> => default("1.5"),
        /// The tag that the creature wears while it walks home. The default tag stops all damage.
        immune_tag: TagKey => default(r#""manifold:state.invulnerable""#),
        /// Whether the creature regains its full health when it gets home.
        heal_on_return: bool => default("true"),
    }

    struct Tag as "Tag" {
        /// The record's key, such as `"crypt:sundered"`.
        id: Text,
        /// How many stacks of the tag one actor can wear.
        max_stacks: Num<Stacks> => default("1"),
        /// Multiplies the damage that the wearer takes.
        damage_taken: Num<Factor> => default("1"),
        /// Multiplies the damage that the wearer deals.
        damage_dealt: Num<Factor> => default("1"),
        /// Multiplies the threat that the wearer makes.
        threat: Num<Factor> => default("1"),
        /// Multiplies the wearer's walking speed.
        speed: Num<Factor> => default("1"),
        /// With `false`, the wearer is stunned: it can use no ability, and its cast is cancelled.
        acts: bool => default("true"),
        /// With `false`, creatures cannot get to the wearer, as if it stood on a ledge.
        reachable: bool => default("true"),
    }
}
