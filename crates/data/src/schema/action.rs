//! The records of abilities and script lines.

use super::effect::Effects;
use super::numbers::unit::*;
use super::numbers::{Num, Range};
use super::spanned::At;
use super::values::{PoolKey, Text, condition, name, selector};

record! {
    struct Ability as "ability" {
        /// Whom the ability is used on.
        on: Option<Text> => otherwise(r#"`"target"`, if one of its effects allows that"#).holds(selector),
        /// The ability is used only while this holds. In it, `self` is the user and `it` is each possible recipient.
        when: Option<Text> => holds(condition),
        /// How far the ability carries. The recipient must also be in sight.
        range: Option<Num<Blocks>> => otherwise("the actor's `range`"),
        /// How wide an arc the ability covers. Half of it lies to each side of the way the user faces.
        arc: Num<Arc> => default("360"),
        /// How long after its start the effects land. The user stands still meanwhile.
        cast: Num<Seconds> => default("0"),
        /// How long the ability keeps its user busy, counted from its start. If `cast` is longer, that counts instead.
        takes: Range<Seconds> => default("1"),
        /// How long after its start the ability can start again.
        cooldown: Range<Seconds> => default("0"),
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
        on: Option<Text> => otherwise("`who`, if the effects allow it").holds(selector),
        /// Decides how the hit goes. A line never rolls for this.
        outcome: Option<ForcedHit> => otherwise("a plain hit"),
        /// What the line does.
        #[serde(rename = "$flattened")]
        effects: Effects => flattened(),
    }
}

choice! {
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
