//! The records of `threat_profiles/` and `tags/`.

use super::action::Reaction;
use super::numbers::Num;
use super::numbers::unit::*;
use super::spanned::At;
use super::values::{Map, TagKey, Text, condition};

record! {
    struct ThreatProfile as "ThreatProfile" {
        /// The record's key, such as `"crypt:threat/boss"`.
        id: Text,
        /// How many party members fit on the creature's threat table. For more than 16, see the scenario's
        /// `rules.everyone_fits`.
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
        /// Multiplies the healing that the wearer gets.
        healing_taken: Num<Factor> => default("1"),
        /// Multiplies how long taunts hold a creature that wears it. With 0 they do nothing at all.
        taunt_taken: Num<Factor> => default("1"),
        /// Multiplies the threat that the wearer makes.
        threat: Num<Factor> => default("1"),
        /// Multiplies the wearer's walking speed.
        speed: Num<Factor> => default("1"),
        /// With `false`, the wearer is stunned: it can use no ability, and its cast is cancelled.
        acts: bool => default("true"),
        /// With `false`, creatures cannot get to the wearer, as if it stood on a ledge.
        reachable: bool => default("true"),
        /// With `true`, a member pulls no creature by being near it. Its threat stays.
        hidden: bool => default("false"),
        /// With `true`, a creature attacks this member only if everyone on its table is a last resort.
        last_resort: bool => default("false"),
        /// With `true`, an opponent cannot pick the wearer for an ability whose range is at most that opponent's `reach`.
        beyond_melee: bool => default("false"),
        /// With `true`, nobody gains threat on a creature that wears it. Taunts, fixations, `scale_threat` and losses
        /// still work.
        table_frozen: bool => default("false"),
        /// The wearer cannot be given these tags.
        immune_to: Vec<TagKey> => default("[]"),
        /// The wearer loses the tag once this is false. In it, `self` is the wearer and `giver` whoever last gave the tag.
        lasts_while: Option<Text> => holds(condition),
        /// Makes the tag last less long each time that it is given again.
        diminishes: Option<Diminishing>,
        /// The wearer's reactions, each under a name of your choosing.
        upon: Map<At<Reaction>> => default("{}"),
    }

    struct Diminishing as "diminishing" {
        /// The share of its time that it lasts the second time, the third time and so on: `[0.5, 0.25, 0]`. The last
        /// share is for all further times.
        to: At<Vec<Num<Share>>>,
        /// The count starts over once the wearer has been without the tag for this long.
        resets: Num<Seconds>,
    }
}
