//! Effects: what an ability or a script line does.

use aggro_rules::dice::Between;
use aggro_rules::director::{Phase, Signal, WaveTableId};
use aggro_rules::journey::Deed;
use aggro_rules::units::{Points, Ratio, Threat, Ticks};

use super::ids::{KindId, TagId};
use super::moves::Moves;
use crate::ground::Point;

/// One thing that an action does. The manual's table of effects says what each means.
#[derive(Debug)]
// A separate discriminant is quicker to match on than one that the compiler packs into a niche.
#[repr(u8)]
pub enum Effect {
    Revive(Ratio),
    Damage(Between<Points>),
    Heal(Between<Points>),
    Repeat(Repeat),
    Threat(Between<Threat>),
    ScaleThreat(Ratio),
    DropThreat,
    Taunt(Ticks),
    Fixate(Ticks),
    Fade(Threat, Ticks),
    Redirect(Ratio, Ticks),
    /// The duration is [`Ticks::NEVER`] for a tag without `secs`.
    Tag(TagId, Ticks),
    Untag(TagId),
    Deeds(Vec<DeedEffect>),
    Place(Point),
    Moves(Moves),
    Leave,
    Spawn(Summon),
    Input(Input),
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
    /// Housekeeping, which a script line can do even through an actor that is down or stunned.
    Effortless,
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
            Self::Untag(_) | Self::Place(_) | Self::Moves(_) | Self::Leave | Self::Input(_) => Category::Effortless,
            Self::Repeat(_) | Self::Redirect(..) | Self::Spawn(_) => Category::Other,
        }
    }
}

/// All the effects of one ability or line, in the order in which they land.
#[derive(Debug)]
pub struct Effects {
    /// The effects that change health: revival, damage and healing. They land first.
    health_effects: Vec<Effect>,
    /// All the other effects. They are kept apart because the doer earns its Journey deeds between the two lists, and
    /// because none of them lands on a recipient that the damage has downed.
    other_effects: Vec<Effect>,
    /// One bit for each [`Category`] that any of the effects is of.
    categories: u32,
    /// Multiplies the threat that these effects make.
    pub threat_mult: Ratio,
}

impl Effects {
    /// `effects` must be in the order in which they land.
    pub fn new(mut effects: Vec<Effect>, threat_mult: Ratio) -> Self {
        let categories = effects.iter().fold(0, |bits, effect| bits | 1 << effect.category() as u8);
        let is_on_health =
            |effect: &Effect| matches!(effect.category(), Category::Revival | Category::Damage | Category::Healing);
        let other_effects = effects.split_off(effects.partition_point(is_on_health));
        Self { health_effects: effects, other_effects, categories, threat_mult }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Effect> {
        self.health_effects.iter().chain(&self.other_effects)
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
        self.categories & !(1 << Category::Effortless as u8) != 0
    }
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
#[derive(Clone, Copy, Debug)]
pub struct Summon {
    pub kind: KindId,
    pub count: u32,
    /// With `None`, the creatures appear where the doer stands.
    pub pos: Option<Point>,
}

/// An instruction to a director.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Start,
    Stop,
    SetPhase(Phase),
    TriggerWave(WaveTableId, u32),
    Event(Signal),
}
