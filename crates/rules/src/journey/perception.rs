//! How a creature sees the party's numbers, and whom it goes for (J3 to J6).

use std::cmp::Reverse;

use crate::Member;
use crate::units::{Ratio, Threat};

/// A creature's kinds of threat perception. The default has none, and sees every number as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Perception {
    /// Those out of melee range count half, and may get weak aggro.
    pub intelligent: bool,
    /// The wounded count double.
    pub bloodthirsty: bool,
    /// It keeps its first target for as long as that stands.
    pub focused: bool,
    /// Those in melee range count double.
    pub animalistic: bool,
    /// It notices only those that moved.
    pub motion_sensitive: bool,
    /// It does not notice those in its blind spot.
    pub blind_spot: bool,
}

/// What the game knows of one standing member, as seen from one creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facts {
    /// Whom they are about.
    pub member: Member,
    /// Its number.
    pub threat: Threat,
    /// Whether it is in melee range.
    pub in_melee: bool,
    /// Whether it has a Wound token.
    pub wounded: bool,
    /// Whether it moved since the creature last decided.
    pub moved: bool,
    /// Whether it stands where the creature's blind spot would be.
    pub in_blind_spot: bool,
    /// How far away it is, on any scale. It only settles ties.
    pub remoteness: u64,
}

impl Facts {
    /// A member that is out of melee range, unhurt, still and in view.
    pub fn new(member: Member, threat: Threat) -> Self {
        Self { member, threat, in_melee: false, wounded: false, moved: false, in_blind_spot: false, remoteness: 0 }
    }
}

/// Why a member is not on the hate table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// It has not moved.
    Still,
    /// It is in the blind spot.
    Unseen,
}

/// Why a member's number is multiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Multiplier {
    /// An intelligent creature halves those out of melee range.
    OutOfMelee,
    /// An animalistic creature doubles those in melee range.
    InMelee,
    /// A bloodthirsty creature doubles the wounded.
    Wounded,
}

impl Multiplier {
    /// What it would multiply by on its own.
    pub fn ratio(self) -> Ratio {
        Ratio::percent(if self == Self::OutOfMelee { 50 } else { 200 })
    }
}

/// Whom a creature goes for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// Whom it walks toward.
    pub target: Member,
    /// Whom it strikes. It differs from the target only under weak aggro.
    pub strikes: Member,
    /// Why.
    pub grounds: Grounds,
}

/// Why a member is the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grounds {
    /// Its perceived threat is the highest.
    Highest,
    /// It shares the highest perceived threat, and won the tie.
    Tie,
    /// It is out of melee range with strictly the highest number, though another counts for more.
    Outranks,
    /// The creature is focused on it.
    Focus,
}

impl Choice {
    /// Whether the aggro is weak: the creature walks at half speed, and defends itself on the way.
    pub fn is_weak(&self) -> bool {
        self.target != self.strikes
    }
}

impl Perception {
    /// What keeps a member off the hate table; `None` if it is on it.
    pub fn filter(&self, facts: &Facts) -> Option<Filter> {
        let still = (self.motion_sensitive && !facts.moved).then_some(Filter::Still);
        still.or((self.blind_spot && facts.in_blind_spot).then_some(Filter::Unseen))
    }

    /// The multipliers that apply to a member.
    pub fn multipliers(&self, facts: &Facts) -> impl Iterator<Item = Multiplier> + use<> {
        let applies = [
            (self.intelligent && !facts.in_melee, Multiplier::OutOfMelee),
            (self.animalistic && facts.in_melee, Multiplier::InMelee),
            (self.bloodthirsty && facts.wounded, Multiplier::Wounded),
        ];
        applies.into_iter().filter_map(|(applies, multiplier)| applies.then_some(multiplier))
    }

    /// The multipliers together: two doubles make three, and a half and a double one and a half.
    pub fn combined(&self, facts: &Facts) -> Ratio {
        self.multipliers(facts).fold(Ratio::ONE, |sum, multiplier| sum + multiplier.ratio() - Ratio::ONE)
    }

    /// What a member's number counts for.
    pub fn perceived(&self, facts: &Facts) -> Threat {
        (facts.threat * self.combined(facts)).min(Threat::MAX)
    }

    /// Decides among the `standing` members; `None` with an empty hate table. `current` is the target so far.
    pub fn choose(&self, current: Option<Member>, standing: &[Facts]) -> Option<Choice> {
        let strong = |target, grounds| Choice { target, strikes: target, grounds };
        if let Some(kept) =
            current.filter(|&current| self.focused && standing.iter().any(|facts| facts.member == current))
        {
            return Some(strong(kept, Grounds::Focus));
        }
        let table = || standing.iter().filter(|facts| self.filter(facts).is_none());
        let others = |member| table().filter(move |other| other.member != member);
        let winner = table().min_by_key(|facts| {
            (Reverse(self.perceived(facts)), Some(facts.member) != current, facts.remoteness, facts.member)
        })?;
        let top = table().max_by_key(|facts| facts.threat)?;

        if self.intelligent
            && winner.in_melee
            && !top.in_melee
            && others(top.member).all(|other| other.threat < top.threat)
        {
            let strikes = if self.focused { top.member } else { winner.member };
            return Some(Choice { target: top.member, strikes, grounds: Grounds::Outranks });
        }
        let is_tied = others(winner.member).any(|other| self.perceived(other) == self.perceived(winner));
        Some(strong(winner.member, if is_tied { Grounds::Tie } else { Grounds::Highest }))
    }
}
