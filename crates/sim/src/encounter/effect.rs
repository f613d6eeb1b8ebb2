//! Effects: what an ability, a script line or a reaction does.

use aggro_rules::dice::{Between, Die, Label};
use aggro_rules::director::{Phase, Signal, WaveTableId};
use aggro_rules::journey::Deed;
use aggro_rules::units::{Distance, Points, Ratio, Threat, Ticks};

use super::ids::{ActionName, ActorRef, DirectorId, GroupId, KindId, TagId};
use super::moves::Moves;
use super::place::Place;
use super::selector::Selector;
use super::var::VarChange;
use crate::expr::{Cond, Num};

/// One thing that an action does. The manual's table of effects says what each means.
#[derive(Debug)]
// A separate discriminant is quicker to match on than one that the compiler packs into a niche.
#[repr(u8)]
pub enum Effect {
    Revive(Ratio),
    Damage(Amount<Points>),
    Heal(Amount<Points>),
    Repeat(Repeat),
    /// The duration is [`Ticks::NEVER`] for a shield without `secs`.
    Shield(Amount<Points>, Ticks),
    Threat(Amount<Threat>),
    ScaleThreat(Ratio),
    DropThreat,
    Taunt(Ticks),
    Fixate(Ticks),
    Fade(Threat, Ticks),
    Redirect(Redirect),
    GiveThreat(Ratio),
    Interrupt,
    Tag(TagGrant),
    /// Takes this many stacks, or all that there are.
    Untag(TagId, u32),
    SetHealth(Num),
    /// Changes a var of the recipient's.
    Var(VarChange),
    ScenarioVar(VarChange),
    Deeds(Vec<DeedEffect>),
    Place(Box<Place>),
    SwapPlaces,
    Moves(Moves),
    Detour(Box<Detour>),
    Leave,
    Spawn(Summon),
    Input(DirectorId, Input),
}

/// The families of effect that the rules treat alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Category {
    Revival,
    Damage,
    Healing,
    /// A gain or a loss of threat.
    Threat,
    /// Any other change to a member's entry on a threat table.
    EntryEdit,
    /// Something other than damage that a creature takes as an attack.
    Provocation,
    /// A `set` or an `add` for the recipient.
    Assignment,
    /// Housekeeping, which a script line can do even through an actor that is down or stunned.
    Effortless,
    /// What happens once for the whole action, after its recipients.
    Conclusion,
    Other,
}

impl Effect {
    #[inline]
    pub(crate) fn category(&self) -> Category {
        match self {
            Self::Revive(_) => Category::Revival,
            Self::Damage(_) => Category::Damage,
            Self::Heal(_) => Category::Healing,
            Self::Threat(_) => Category::Threat,
            Self::ScaleThreat(_) | Self::DropThreat | Self::Taunt(_) | Self::Fixate(_) | Self::Fade(..) => {
                Category::EntryEdit
            }
            Self::Tag(..) | Self::Deeds(_) => Category::Provocation,
            Self::Untag(..) | Self::Place(_) | Self::Moves(_) | Self::Leave => Category::Effortless,
            Self::ScenarioVar(_) | Self::Spawn(_) | Self::Input(..) => Category::Conclusion,
            Self::SetHealth(_) | Self::Var(_) => Category::Assignment,
            Self::Repeat(_)
            | Self::Shield(..)
            | Self::Redirect(..)
            | Self::GiveThreat(_)
            | Self::Interrupt
            | Self::SwapPlaces
            | Self::Detour(_) => Category::Other,
        }
    }

    /// Its live formulas.
    pub fn formulas(&self) -> impl Iterator<Item = &Num> {
        let (one, other) = match self {
            Self::Damage(Amount::Live(ends))
            | Self::Heal(Amount::Live(ends))
            | Self::Shield(Amount::Live(ends), _)
            | Self::Threat(Amount::Live(ends)) => (Some(&ends.0), ends.1.as_ref()),
            Self::ScenarioVar(change) => (Some(&change.value), None),
            _ => (self.assigned(), None),
        };
        one.into_iter().chain(other)
    }

    /// The formula of an [assignment](Category::Assignment).
    pub(crate) fn assigned(&self) -> Option<&Num> {
        match self {
            Self::SetHealth(value) | Self::Var(VarChange { value, .. }) => Some(value),
            _ => None,
        }
    }
}

/// An amount of damage, healing, shield or threat.
#[derive(Debug)]
pub enum Amount<T> {
    Rolled(Between<T>),
    /// A formula that reads the fight (V3), and a second one for the other end of a range.
    Live(Box<(Num, Option<Num>)>),
}

impl Amount<Points> {
    /// The most points of damage, healing or shield. The most threat is 1000 times as many milli-threat.
    pub const MOST: i64 = 1_000_000_000;
}

/// All the effects of one ability, line, reaction or `then`, in the order in which they land.
#[derive(Debug)]
pub struct Effects {
    /// The effects that change health: revival, damage and healing. They land first.
    health_effects: Vec<Effect>,
    /// All the other effects. They are kept apart because the doer earns its Journey deeds between the two lists, and
    /// because none of them lands on a recipient that the damage has downed.
    other_effects: Vec<Effect>,
    /// The damage, if they are only damage, without a formula or a `then`. Most actions are.
    sole_damage: Option<Die>,
    /// One bit for each [`Category`] that any of the effects is of. A `then` counts as a conclusion.
    categories: u32,
    /// Multiplies the threat that these effects make.
    pub threat_mult: Ratio,
    pub splash: Option<Distance>,
    then: Option<Box<Then>>,
    pub identity: Identity,
}

/// What tells one list of effects from the others.
#[derive(Clone, Copy, Debug)]
pub struct Identity {
    /// `None` for a line without a name.
    pub name: Option<ActionName>,
    /// Names its streams of dice.
    pub label: Label,
    /// How many `then`s deep it is.
    pub depth: u8,
}

impl Effects {
    /// `effects` must be in the order in which they land.
    pub fn new(mut effects: Vec<Effect>, then: Option<Then>, identity: Identity) -> Self {
        let categories = effects.iter().map(Effect::category).chain(then.as_ref().map(|_| Category::Conclusion));
        let categories = categories.fold(0, |bits, category| bits | 1 << category as u8);
        let is_on_health =
            |effect: &Effect| matches!(effect.category(), Category::Revival | Category::Damage | Category::Healing);
        let sole_damage = match effects[..] {
            [Effect::Damage(Amount::Rolled(range))] if then.is_none() => Some(Die::of(range)),
            _ => None,
        };
        let other_effects = effects.split_off(effects.partition_point(is_on_health));
        let (threat_mult, then) = (Ratio::ONE, then.map(Box::new));
        Self {
            health_effects: effects,
            other_effects,
            sole_damage,
            categories,
            threat_mult,
            splash: None,
            then,
            identity,
        }
    }

    /// Its own effects, without those of its `then`.
    pub fn iter(&self) -> impl Iterator<Item = &Effect> {
        self.health_effects.iter().chain(&self.other_effects)
    }

    #[inline]
    pub fn then(&self) -> Option<&Then> {
        self.then.as_deref()
    }

    /// Its own effects, and those of each `then` that follows.
    pub fn with_sequels(&self) -> impl Iterator<Item = &Effect> {
        std::iter::successors(Some(self), |effects| Some(&effects.then()?.effects)).flat_map(Self::iter)
    }

    pub fn is_empty(&self) -> bool {
        self.categories == 0
    }

    #[inline]
    pub(crate) fn health_effects(&self) -> &[Effect] {
        &self.health_effects
    }

    #[inline]
    pub(crate) fn other_effects(&self) -> &[Effect] {
        &self.other_effects
    }

    #[inline]
    pub(crate) fn sole_damage(&self) -> Option<&Die> {
        self.sole_damage.as_ref()
    }

    #[inline]
    pub(crate) fn includes(&self, category: Category) -> bool {
        self.categories & 1 << category as u8 != 0
    }

    /// Whether these effects are for a downed member. All others are for actors that stand.
    #[inline]
    pub fn revives(&self) -> bool {
        self.includes(Category::Revival)
    }

    /// Whether the doer must be able to act.
    #[inline]
    pub(crate) fn need_able_doer(&self) -> bool {
        self.categories & !(1 << Category::Effortless as u8) != 0 || self.splash.is_some()
    }
}

/// Effects that follow once others have landed (E2).
#[derive(Debug)]
pub struct Then {
    /// `None` if whoever did the first effects does these too.
    pub who: Option<Performers>,
    pub on: Option<Selector>,
    pub when: Option<Cond>,
    pub chance: Ratio,
    pub effects: Effects,
}

/// The `who` of a `then`.
#[derive(Clone, Copy, Debug)]
pub enum Performers {
    Actor(ActorRef),
    Group(GroupId),
}

#[derive(Clone, Copy, Debug)]
pub struct Redirect {
    pub share: Ratio,
    pub lasts: Ticks,
    /// It also ends once it has shared this many hits.
    pub hits: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct TagGrant {
    pub tag: TagId,
    /// [`Ticks::NEVER`] for a tag without `secs`.
    pub lasts: Ticks,
    pub stacks: u32,
}

impl TagGrant {
    /// One stack, with no end.
    pub(crate) fn for_good(tag: TagId) -> Self {
        Self { tag, lasts: Ticks::NEVER, stacks: 1 }
    }
}

#[derive(Debug)]
pub struct Detour {
    pub to: Place,
    pub wait: Between<Ticks>,
    pub goes_back: bool,
}

/// The damage and the healing land `times` more times, as *pulses*.
#[derive(Clone, Copy, Debug)]
pub struct Repeat {
    pub times: u32,
    pub every: Ticks,
}

#[derive(Clone, Copy, Debug)]
pub enum DeedEffect {
    /// An `Attack` deed is rolled each time.
    Attack(Between<Points>),
    Fixed(Deed),
}

/// What a `spawn` effect brings into the fight.
#[derive(Debug)]
pub struct Summon {
    /// One for each copy if their formulas read `copy`, and otherwise one for them all.
    pub copies: Vec<Summoned>,
    pub count: u32,
}

#[derive(Debug)]
pub struct Summoned {
    pub kind: KindId,
    /// With `None`, it appears where the doer stands.
    pub pos: Option<Place>,
}

/// An instruction to a director.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Start,
    Stop,
    SetPhase(Phase),
    /// A wave table, how many, and the index of the spawner if one is named.
    TriggerWave(WaveTableId, u32, Option<usize>),
    Event(Signal),
}
