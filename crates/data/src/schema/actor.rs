//! The record of an actor or an archetype.

use super::action::{Ability, Reaction};
use super::moves::Moves;
use super::numbers::unit::*;
use super::numbers::{Num, Range};
use super::selector::{Place, Selector};
use super::spanned::At;
use super::values::{ArchetypeKey, Map, ProfileKey, TagKey, Text, given, names};
use super::var::Var;

record! {
    struct Actor as "actor" {
        /// An archetype to start from. The actor has that archetype's fields, except for those that it sets itself.
        like: Option<ArchetypeKey>,
        /// Makes that many copies, called `mage#1`, `mage#2` and so on. `mage` is then the name of their group.
        count: Option<Num<Crowd>> => otherwise("one actor, with no `#1` in its name"),
        /// Further groups that the actor belongs to, such as `["healers"]`.
        groups: Vec<Text> => default("[]").holds(names),
        /// Its full health, which it starts with.
        health: Num<Health> => default("100"),
        /// How many of Journey's Wound tokens it starts with.
        wounds: Num<U32> => default("0"),
        /// Where it starts. For a creature, this is also the home that it returns to. `Around` and `Ring` spread its copies
        /// out.
        pos: At<Place> => default("(0, 0)"),
        /// The way it faces at first. 0 is along +x, and 90 is along +y.
        facing: Num<Degrees> => default("0"),
        /// How fast it walks.
        speed: Num<Speed> => default("4"),
        /// How far away a party member can pick a target. Nothing else uses this distance.
        sight: Num<Blocks> => default("40"),
        /// Its melee distance.
        reach: Num<Blocks> => default("2"),
        /// How close to its target it walks, and how far its abilities carry unless they have a `range` of their own.
        range: Option<Num<Blocks>> => otherwise("its `reach`"),
        /// When it may begin to move and to use abilities. For a spawned creature, this counts from its spawn.
        start: Range<Seconds> => default("0"),
        /// A pause that it makes after each ability, as a player's reaction time.
        lag: Range<Seconds> => default("0"),
        /// Multiplies the damage and the healing that it does.
        power: Num<Factor> => default("1"),
        /// Multiplies the threat that it makes.
        threat_mult: Num<Factor> => default("1"),
        /// Its chance to block an opponent's damaging ability.
        block: Num<Share> => default("0"),
        /// Its chance to parry an opponent's damaging ability, which then does nothing.
        parry: Num<Share> => default("0"),
        /// The share of a hit's damage that it stops when it blocks.
        block_share: Num<Share> => default("0.5"),
        /// Where it walks.
        moves: Option<At<Moves>> => otherwise("`Stay` for a member, `Chase` for a creature"),
        /// Party members only: how the member picks its target among the creatures.
        focus: Option<At<Selector>> => otherwise(r#"`"nearest enemy"`"#),
        /// Its abilities, each under a name of your choosing. Put the most important first.
        does: Map<At<Ability>> => default("{}"),
        /// Its reactions, each under a name of your choosing.
        upon: Map<At<Reaction>> => default("{}"),
        /// Its vars, such as mana, each under a name of your choosing.
        vars: Map<At<Var>> => default("{}"),
        /// The tags that it wears from the start. Going down and evading do not take them.
        tags: Vec<TagKey> => default("[]"),
        /// With `false`, a spawned creature waits where it appeared, and does not go looking for the party.
        hunts: bool => default("true"),
        /// Creatures only: the threat profile that it chooses its target by. `None` makes a creature that cannot be
        /// tanked, and attacks whoever is nearest.
        #[serde(default, deserialize_with = "given")]
        profile: Option<Option<ProfileKey>> => otherwise("a creature needs this or `perception`"),
        /// Creatures only: makes it a Journey creature, with these ways of perceiving. `[]` is a plain one.
        perception: Option<At<Vec<At<Perception>>>>,
        /// Journey creatures only: how long until it decides again, after a decision that starts no ability.
        turn: Option<Num<Period>> => otherwise("1"),
        /// Party members only: the member's Journey threat before it has earned any.
        base_threat: Option<At<BaseThreat>>,
        /// Creatures only: when it engages, the idle creatures that it can see within this distance join in. Journey
        /// creatures do not answer.
        calls_for_help: Option<Num<Blocks>>,
    }

    struct Archetype as "Archetype" {
        /// The record's key, such as `"crypt:undead/ghoul"`.
        #[serde(rename = "id")]
        _id: Text,
        /// Any field of an actor.
        #[serde(rename = "$flattened")]
        actor: Actor => flattened(),
    }

    struct BaseThreat as "base threat" {
        /// The Journey threat that the member's armour gives.
        armor: Num<Amount> => default("0"),
        /// The Journey threat that the member's weapon gives.
        weapon: Num<Amount> => default("0"),
    }
}

choice! {
    enum Perception {
        /// A member out of melee range counts half. If such a member has the most threat before the halving, but one in
        /// melee range has the most after it, the creature edges toward the distant member with weak aggro.
        Intelligent,
        /// A member with a Wound token counts double.
        Bloodthirsty,
        /// It keeps to its first target until that member goes down or leaves.
        Focused,
        /// A member in melee range counts double.
        Animalistic,
        /// It notices only members that have moved since its last decision.
        MotionSensitive,
        /// It does not notice members between these two angles, in degrees from the way it faces. This is the only
        /// perception that may be listed more than once.
        BlindSpot(Num<Degrees>, Num<Degrees>) => "135, 225",
    }
}
