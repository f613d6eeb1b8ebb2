//! The effects of abilities and script lines.

use super::moves::Moves;
use super::numbers::unit::*;
use super::numbers::{Num, Range};
use super::spanned::At;
use super::values::{Raw, Spot, TagKey, Text, WaveTableKey};

/// Whom an effect is for, which decides whether its ability or line needs an `on` and a `who`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// A recipient that `on` must name.
    Named,
    /// As [`Self::Named`], and `who` must be an actor too.
    Partner,
    /// A recipient. In an ability, that is the user's target unless `on` says otherwise.
    Target,
    /// As [`Self::Target`], and `who` must be an actor too: one of the two is a creature, and the other a member.
    Entry,
    /// A recipient. In a line, that is `who` unless `on` says otherwise.
    Doer,
    /// Nobody: it happens once for the whole action.
    Nobody,
    /// It is no effect of its own, but changes the damage or healing beside it.
    Modifier,
}

impl Aim {
    /// Whether an ability with this effect may leave `on` out.
    pub fn defaults_to_target(self) -> bool {
        match self {
            Self::Target | Self::Entry => true,
            Self::Named | Self::Partner | Self::Doer | Self::Nobody | Self::Modifier => false,
        }
    }

    /// Whether a line with this effect needs a `who` that is an actor.
    pub fn needs_actor(self) -> bool {
        match self {
            Self::Partner | Self::Entry => true,
            Self::Named | Self::Target | Self::Doer | Self::Nobody | Self::Modifier => false,
        }
    }

    /// Whether a line with this effect needs an `on`, given whether its `who` is an actor.
    pub fn needs_on(self, has_actor: bool) -> bool {
        match self {
            Self::Named | Self::Partner | Self::Target | Self::Entry => true,
            Self::Doer => !has_actor,
            Self::Nobody | Self::Modifier => false,
        }
    }
}

pub struct EffectInfo {
    /// The name of its field.
    pub name: &'static str,
    pub aim: Aim,
    /// A value for it, as RON.
    pub example: &'static str,
}

/// Declares the record [`Effects`], the enum [`WrittenEffect`] and the list [`EFFECTS`], from one entry for each
/// effect.
macro_rules! effects {
    ($($(#[doc = $meaning:literal])+ $variant:ident($field:ident: $type:ty), $aim:ident, $example:literal;)*) => {
        record! {
            struct Effects as "effects" {
                $($(#[doc = $meaning])+ $field: Option<$type>,)*
            }
        }

        /// In the order in which they land.
        pub const EFFECTS: &[EffectInfo] =
            &[$(EffectInfo { name: stringify!($field), aim: Aim::$aim, example: $example }),*];

        /// One of the effects that a file gives an ability or a line.
        #[derive(Clone, Copy)]
        pub(crate) enum WrittenEffect<'a> {
            $($variant(&'a $type),)*
        }

        impl WrittenEffect<'_> {
            pub(crate) fn aim(self) -> Aim {
                match self {
                    $(Self::$variant(_) => Aim::$aim,)*
                }
            }
        }

        impl Effects {
            /// In the order in which they land.
            pub(crate) fn written(&self) -> impl Iterator<Item = WrittenEffect<'_>> {
                [$(self.$field.as_ref().map(WrittenEffect::$variant)),*].into_iter().flatten()
            }
        }
    };
}

// The order of these entries is the order in which effects land, and so decides results. An entry is the effect's
// variant, its field and type, its aim, and an example for the manual.
effects! {
    /// Raises a downed party member, with this share of its full health.
    Revive(revive: Num<Revival>), Named, "0.5";
    /// Takes this much health.
    Damage(damage: Range<Amount>), Target, "(30, 50)";
    /// Restores this much health, up to full.
    Heal(heal: Range<Amount>), Named, "40";
    /// Multiplies the threat that the `damage`, `heal` or `threat` beside it makes.
    ThreatMult(threat_mult: Num<Factor>), Modifier, "2";
    /// Lands the `damage` or `heal` beside it again at intervals, with the same roll. Each further landing is a pulse.
    Repeat(repeat: At<Repeat>), Modifier, "(times: 4, every: 2)";
    /// Adds this much to the member's threat on the creature. A negative amount takes threat away.
    Threat(threat: Range<MilliThreat>), Entry, "5000";
    /// Multiplies the member's threat on the creature.
    ScaleThreat(scale_threat: Num<Factor>), Entry, "0.5";
    /// Takes the member off the creature's table.
    DropThreat(drop_threat: bool), Entry, "true";
    /// Lifts the member's threat to the highest on the creature's table, and holds the creature for this long.
    Taunt(taunt: Num<Seconds>), Entry, "3";
    /// Holds the creature on the member for this long, even against a taunt. It changes no threat.
    Fixate(fixate: Num<Seconds>), Entry, "3";
    /// Hides some of the member's threat from the creature for a while. It has nothing to do with a director's phase
    /// `fade`.
    Fade(fade: Fade), Entry, "(amount: 5000, secs: 10)";
    /// For a while, a share of the threat that `who` makes goes to the recipient instead. Both are party members.
    Redirect(redirect: Redirect), Partner, "(share: 1, secs: 4)";
    /// Gives the recipient one stack of a tag. `tag: "key"` is short for a tag that never runs out.
    Tag(tag: TagGrant), Doer, r#"(key: "aggro:stunned", secs: 5)"#;
    /// Takes all the stacks of a tag off the recipient.
    Untag(untag: TagKey), Doer, r#""aggro:stunned""#;
    /// Earns Journey threat for `who`, if that is a party member.
    Deeds(deeds: Vec<Deed>), Doer, "[Attack((6, 16)), Wound]";
    /// Teleports the recipient to this point.
    Place(place: At<Spot>), Doer, "(5, 0)";
    /// Gives the recipient another way of moving.
    Moves(moves: At<Moves>), Doer, "Stay";
    /// Takes the recipient out of the fight for good.
    Leave(leave: bool), Doer, "true";
    /// Brings in a creature of the archetype that `like` names, or with `count` that many. Any other field of an actor
    /// may be added. Without `pos`, the creatures appear where `who` stands.
    Spawn(spawn: Raw), Nobody, r#"(like: "crypt:ghoul", count: 3)"#;
    /// Instructs the director that `who` names. Only a script line can have this effect.
    Input(input: At<Input>), Nobody, "Start";
}

record! {
    struct Repeat as "repeat" {
        /// How many pulses follow the first landing.
        times: Num<U32>,
        /// The time from one landing to the next.
        every: Num<Period>,
    }

    struct Fade as "fade" {
        /// How much threat is hidden.
        amount: Num<ThreatSize>,
        /// For how long.
        secs: Num<Seconds>,
    }

    struct Redirect as "redirect" {
        /// The share of the new threat that goes to the recipient.
        share: Num<Share>,
        /// For how long.
        secs: Num<Seconds>,
    }

    struct TagGrant as "tag" {
        /// Which tag.
        key: TagKey,
        /// How long it lasts. Each new stack starts that time again for all the stacks.
        secs: Option<Num<Seconds>> => otherwise("for good"),
    }
}

choice! {
    enum Input {
        /// Starts the director, in `build_up`. A director that is already running ignores this.
        Start,
        /// Stops the director. It spawns nothing more until it is started again.
        Stop,
        /// Moves a running director to `BuildUp`, `Peak`, `Fade` or `Relax`.
        SetPhase(RunningPhase) => "Peak",
        /// Queues this many spawns from that wave table.
        TriggerWave(WaveTableKey, Num<U32>) => r#""crypt:undead", 5"#,
        /// Sends a text, which a `Tagged` source of intensity or `relax_ends_on_progress` can listen for.
        Event(Text) => r#""alarm""#,
    }

    enum RunningPhase {
        /// Pressure is rising.
        BuildUp,
        /// Pressure is at its height.
        Peak,
        /// The director waits for intensity to fall.
        Fade,
        /// The party gets a rest.
        Relax,
    }

    enum Deed {
        /// An attack roll, as a number or a range. It counts even if the attack misses.
        Attack(Range<Amount>) => "(6, 16)",
        /// Gives the recipient a Wound token. A creature can do this too.
        Wound,
        /// Causes trauma of this value.
        Trauma(Num<Amount>) => "3",
        /// Takes up to this many Wound tokens off the recipient. A creature can do this too.
        HealWound(Num<U32>) => "1",
        /// Heals trauma of this value.
        HealTrauma(Num<Amount>) => "3",
        /// Breaks an item. The number is the value that Journey calls the item's DM.
        Break(Num<Amount>) => "2",
        /// Uses a special that costs this many tokens.
        Special(Num<Amount>) => "2",
        /// Counts as having walked this many blocks.
        Move(Num<Amount>) => "4",
        /// Casts a buff of this rank.
        Buff(Num<Amount>) => "1",
        /// Casts a debuff of this rank.
        Debuff(Num<Amount>) => "1",
        /// Fetches an item.
        Retrieve,
        /// Changes the armour part of the member's `base_threat` to this.
        Armor(Num<Amount>) => "5",
        /// Changes the weapon part of the member's `base_threat` to this.
        Weapon(Num<Amount>) => "5",
        /// Earns this many points, for anything else.
        Other(Num<Amount>) => "10",
    }
}
