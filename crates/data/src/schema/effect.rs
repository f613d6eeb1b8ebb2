//! The effects of abilities, script lines and reactions.

use super::live::{LiveNum, LiveRange};
use super::moves::Moves;
use super::numbers::unit::*;
use super::numbers::{Num, Range};
use super::selector::{Place, Selector};
use super::spanned::At;
use super::values::{Map, Raw, TagKey, Text, WaveTableKey, condition, name};

/// The records for which a text alone is short for `(key: "text")`.
pub(crate) const SHORT_FOR_KEY: [&str; 2] = ["tag", "untag"];
/// The one choice whose last value may be left out.
pub(crate) const LAST_IS_OPTIONAL: &str = "TriggerWave";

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
    /// It is no effect of its own, but changes or follows those beside it.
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
        #[expect(dead_code, reason = "the modifiers are read from the record, together with the effects that they change")]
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
    Damage(damage: LiveRange<Amount>), Target, "(30, 50)";
    /// Restores this much health, up to full.
    Heal(heal: LiveRange<Amount>), Named, "40";
    /// Multiplies the threat that the `damage`, `heal` or `threat` beside it makes.
    ThreatMult(threat_mult: Num<Factor>), Modifier, "2";
    /// Lands the `damage` or `heal` beside it again at intervals, with the same roll. Each further landing is a pulse.
    Repeat(repeat: At<Repeat>), Modifier, "(times: 4, every: 2)";
    /// Gives the recipient a shield, which absorbs damage. It replaces an older shield.
    Shield(shield: Shield), Doer, "(amount: 500, secs: 10)";
    /// Adds this much to the member's threat on the creature. A negative amount takes threat away.
    Threat(threat: LiveRange<MilliThreat>), Entry, "5000";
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
    /// Moves this share of the threat of `who` to the recipient, on every table. Both are party members.
    GiveThreat(give_threat: Num<Share>), Partner, "0.25";
    /// Cancels the recipient's cast, if it is casting.
    Interrupt(interrupt: bool), Target, "true";
    /// Gives the recipient a tag. `tag: "key"` is short for one stack that never runs out.
    Tag(tag: TagGrant), Doer, r#"(key: "aggro:stunned", secs: 5)"#;
    /// Takes a tag off the recipient. `untag: "key"` is short for all its stacks.
    Untag(untag: TagRemoval), Doer, r#"(key: "crypt:sundered", stacks: 1)"#;
    /// Sets vars of the recipient's or of the scenario's, or the recipient's `health`. For the scenario's vars alone, a
    /// line needs no `who` and no `on`.
    Set(set: Map<LiveNum<Quantity>>), Doer, r#"{"phase": 2}"#;
    /// Adds to vars, as `set` sets them.
    Add(add: Map<LiveNum<Quantity>>), Doer, r#"{"mana": -5}"#;
    /// Earns Journey threat for `who`, if that is a party member.
    Deeds(deeds: Vec<Deed>), Doer, "[Attack((6, 16)), Wound]";
    /// Teleports the recipient to this place.
    Place(place: At<Place>), Doer, "(5, 0)";
    /// Makes `who` and the recipient change places, if each can stand at the other's.
    SwapPlaces(swap_places: bool), Partner, "true";
    /// Gives the recipient another way of moving.
    Moves(moves: At<Moves>), Doer, "Stay";
    /// Makes the recipient walk somewhere, before it goes on with its `moves`.
    Detour(detour: Detour), Doer, r#"(to: "chest", wait: 20)"#;
    /// Takes the recipient out of the fight for good.
    Leave(leave: bool), Doer, "true";
    /// Brings in a creature of the archetype that `like` names, or with `count` that many. Any other field of an actor
    /// may be added. Without `pos`, the creatures appear where `who` stands.
    Spawn(spawn: Raw), Nobody, r#"(like: "crypt:ghoul", count: 3)"#;
    /// Instructs the director that `who` names. Only a script line can have this effect.
    Input(input: At<Input>), Nobody, "Start";
    /// The effects also land on every standing actor of a recipient's side within this distance of it, seen or not.
    Splash(splash: Num<Blocks>), Modifier, "8";
    /// More effects, which follow once these have landed on all their recipients.
    Then(then: Box<At<Then>>), Modifier, "(threat: 20000)";
}

impl Effects {
    /// These effects, and those of each `then` that follows them.
    pub(crate) fn with_sequels(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |effects| Some(&effects.then.as_ref()?.value.effects))
    }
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
        /// It also ends once it has shared the threat of this many damaging hits.
        hits: Option<Num<Several>> => otherwise("any number"),
    }

    struct Shield as "shield" {
        /// How much damage it absorbs. Nothing multiplies this.
        amount: LiveRange<Amount>,
        /// How long it lasts.
        secs: Option<Num<Seconds>> => otherwise("for good"),
    }

    struct TagGrant as "tag" {
        /// Which tag.
        key: TagKey,
        /// How long it lasts. Each new stack starts that time again for all the stacks.
        secs: Option<Num<Seconds>> => otherwise("for good"),
        /// How many stacks it adds.
        stacks: Option<Num<Several>> => otherwise("1"),
    }

    struct TagRemoval as "untag" {
        /// Which tag.
        key: TagKey,
        /// How many stacks it takes. Those that are left keep their timer.
        stacks: Option<Num<Several>> => otherwise("all"),
    }

    struct Detour as "detour" {
        /// Where it walks.
        to: At<Place>,
        /// How long it waits there.
        wait: Range<Seconds> => default("0"),
        /// With `true`, it then walks back to where it stood.
        back: bool => default("false"),
    }

    struct Then as "then" {
        /// Who does these effects: an actor, or a group, whose standing members each do them in turn.
        who: Option<Text> => otherwise("whoever did the first effects").holds(name),
        /// Whom they land on. Range, sight and arc do not count.
        on: Option<At<Selector>> => otherwise("those on whom the first effects landed"),
        /// They land only on those for whom this holds. Each is `it` in turn.
        when: Option<Text> => holds(condition),
        /// The chance that they happen.
        chance: Num<Share> => default("1"),
        /// What follows.
        #[serde(rename = "$flattened")]
        effects: Effects => flattened(),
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
        /// Queues this many spawns from that wave table. A third value, such as `"gate"`, names the spawner that they
        /// use, valid or not.
        TriggerWave(WaveTableKey, Num<U32>, Option<Text>) => r#""crypt:undead", 5"#,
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
