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
// A plain tag is quicker to match on than one that the compiler packs into a variant's data.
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
    /// The list is cut in two after the healing, because that is where the doer earns its Journey deeds, and where a
    /// killing blow ends the landing.
    on_health: Vec<Effect>,
    after_health: Vec<Effect>,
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
        let after_health = effects.split_off(effects.partition_point(is_on_health));
        Self { on_health: effects, after_health, categories, threat_mult }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Effect> {
        self.on_health.iter().chain(&self.after_health)
    }

    pub fn is_empty(&self) -> bool {
        self.categories == 0
    }

    #[inline]
    pub(crate) fn on_health(&self) -> &[Effect] {
        &self.on_health
    }

    #[inline]
    pub(crate) fn after_health(&self) -> &[Effect] {
        &self.after_health
    }

    #[inline]
    pub(crate) fn include(&self, category: Category) -> bool {
        self.categories & 1 << category as u8 != 0
    }

    /// Whether these effects are for a downed member. All others are for actors that stand.
    #[inline]
    pub fn revive(&self) -> bool {
        self.include(Category::Revival)
    }

    /// Whether the doer must be able to act.
    #[inline]
    pub(crate) fn take_effort(&self) -> bool {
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
