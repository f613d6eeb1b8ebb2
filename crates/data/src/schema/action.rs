//! The records of abilities, script lines and reactions.

use serde::Deserialize;

use super::describe::{Described, Shape};
use super::effect::Effects;
use super::numbers::unit::*;
use super::numbers::{Num, Range};
use super::selector::Selector;
use super::spanned::At;
use super::values::{Map, PoolKey, Text, condition, name};

record! {
    struct Ability as "ability" {
        /// Whom the ability is used on.
        on: Option<At<Selector>> => otherwise(r#"`"target"`, if one of its effects allows that"#),
        /// The ability is used only while this holds. In it, `self` is the user and `it` is each possible recipient.
        when: Option<Text> => holds(condition),
        /// A condition like `when`, and both must hold. Use it for a rule of the game, and `when` for a player's choice.
        requires: Option<Text> => holds(condition),
        /// Read for each recipient just before the effects land on it. One for whom it fails is passed by.
        lands_if: Option<Text> => holds(condition),
        /// How far the ability carries. The recipient must also be in sight.
        range: Option<Num<Blocks>> => otherwise("the actor's `range`"),
        /// How wide an arc the ability covers. Half of it lies to each side of the way the user faces. A pair such as
        /// `(150, 210)` runs from the first angle round to the second, counted from that way.
        arc: Cone => default("360"),
        /// How long after its start the effects land. The user stands still meanwhile.
        cast: Num<Seconds> => default("0"),
        /// How long the ability keeps its user busy, counted from its start. If `cast` is longer, that counts instead.
        takes: Range<Seconds> => default("1"),
        /// How long after its start the ability can start again.
        cooldown: Range<Seconds> => default("0"),
        /// It is not ready until this long after a member's `start`, or after each time that a creature engages.
        first_after: Option<Range<Seconds>>,
        /// With `true`, it can be used while its user is busy or casting, and does not make it busy. It then needs a
        /// `cooldown`, and may have no `cast`, `takes` or `token`.
        own_timer: At<bool> => default("false"),
        /// What starting it takes from vars of the user's or of the scenario's: `{"mana": 370}`. A negative cost is a
        /// gain.
        cost: Map<Num<Quantity>> => default("{}"),
        /// With `true`, the recipients only mark spots when the cast starts, and it lands on those of their side who are
        /// within `splash` of a spot by then.
        ground: At<bool> => default("false"),
        /// Its chance to miss an opponent.
        miss: Num<Share> => default("0"),
        /// Its chance to do double damage or healing.
        crit: Num<Share> => default("0"),
        /// The ability starts only if its user gets one of this pool's tokens. The user keeps that while it is busy.
        token: Option<PoolKey>,
        /// What the ability does.
        #[serde(rename = "$flattened")]
        effects: Effects => flattened(),
    }

    struct ScriptLine as "line" {
        /// Lets a path refer to the line, as in `script.bolt.damage`.
        name: Option<Text> => holds(name),
        /// `false` switches the line off, which is handy in a variant.
        enabled: bool => default("true"),
        /// The line fires once, at this time.
        at: Option<Range<Seconds>>,
        /// The line fires again and again, this far apart.
        every: Option<Range<Period>>,
        /// With `every`: the time of the first firing.
        from: Option<Num<Seconds>> => otherwise("0"),
        /// With `every`: the line does not fire after this time.
        until: Option<Num<Seconds>> => otherwise("the end"),
        /// On its own, the line fires each time that this turns true. Beside `at` or `every`, it is a filter instead.
        when: Option<Text> => holds(condition),
        /// With `when` on its own: `true` makes the line fire only the first time.
        once: Option<At<bool>> => otherwise("`false`"),
        /// With `when` on its own: the line fires this much later, even if the condition no longer holds by then.
        delay: Option<Range<Seconds>> => otherwise("0"),
        /// Who does the effects: an actor, a director, or a group, whose members each do them in turn. The environment
        /// is no actor at all, as with a trap.
        who: Option<Text> => otherwise("the environment").holds(name),
        /// Whom the effects land on.
        on: Option<At<Selector>> => otherwise("`who`, if the effects allow it"),
        /// Decides how the hit goes. A line never rolls for this.
        outcome: Option<ForcedHit> => otherwise("a plain hit"),
        /// The chance that it happens, each time and for each `who`.
        chance: Num<Share> => default("1"),
        /// With `true`, `who` does it even while a tag keeps it from acting.
        even_if_stunned: bool => default("false"),
        /// What the line does.
        #[serde(rename = "$flattened")]
        effects: Effects => flattened(),
    }

    struct Reaction as "reaction" {
        /// What it answers.
        event: At<Stimulus>,
        /// It fires only if this holds. Here there is no `it`.
        when: Option<Text> => holds(condition),
        /// The chance that it then fires.
        chance: Num<Share> => default("1"),
        /// The least time between two firings for one owner.
        cooldown: Range<Seconds> => default("0"),
        /// Its effects land this much later, unless its owner has gone down or left by then.
        delay: Range<Seconds> => default("0"),
        /// Who does the effects: `"self"`, `"other"`, `"giver"` or an actor. If that is nobody, the environment does.
        who: Option<Text> => otherwise(r#"`"self"`"#).holds(name),
        /// Whom they land on, from the owner's point of view. It may also be `"other"` or `"giver"`.
        on: Option<At<Selector>> => otherwise(r#"`"self"`"#),
        /// What the reaction does.
        #[serde(rename = "$flattened")]
        effects: Effects => flattened(),
    }
}

/// An ability's `arc`.
#[derive(Deserialize)]
#[serde(rename = "$forms")]
pub(crate) enum Cone {
    Width(Num<Arc>),
    Pair((Num<Degrees>, Num<Degrees>)),
}

impl Described for Cone {
    fn shape() -> Shape {
        Num::<Arc>::shape()
    }
}

choice! {
    #[derive(Clone, Copy)]
    enum Stimulus {
        /// The owner was spawned, or is there when the fight begins. `other` is who spawned it.
        Appeared,
        /// The owner was hit for more than 0, before any shield. `other` is the attacker, and `amount` the health lost.
        Damaged,
        /// The owner landed such a hit. `other` is the victim, and `amount` the health lost.
        DealtDamage,
        /// A heal restored some of the owner's health. `other` is the healer, and `amount` the health restored.
        Healed,
        /// The owner went down. `other` is who struck the blow. The tags that it wore until then still react.
        Downed,
        /// The owner is a creature, and was taunted. `other` is the taunter.
        Taunted,
        /// An opponent has just started a cast at the owner, or has marked ground near it. `other` is the caster.
        CastAt,
        /// Tags only: the owner lost this tag because its time ran out. `amount` is its stacks.
        Expired,
    }

    #[derive(Clone, Copy)]
    enum ForcedHit {
        /// Nothing lands.
        Miss,
        /// Nothing lands, and a member who parries a creature earns threat for it.
        Parry,
        /// The recipient stops its `block_share` of the damage, and a member who blocks a creature earns threat for it.
        Block,
        /// The damage or healing is doubled.
        Crit,
    }
}
