//! How hard pressed each participant is (D2).
//!
//! The methods that take a [`Member`] panic if it is not one of the party that the director was made for.

use std::borrow::Borrow;

use super::{DecayWhen, Definition, Director, Gain, Phase, Presence, Signal, Trigger};
use crate::Member;
use crate::units::{Distance, Intensity, Points, Ticks, mul_div};

impl<D: Borrow<Definition>> Director<D> {
    /// A participant's intensity; 0 for a member that has left.
    pub fn intensity(&self, member: Member) -> Intensity {
        self.party[member.index()].1
    }

    /// The intensity that drives the phases.
    pub fn highest(&self) -> Intensity {
        let counted = self.party.iter().filter(|&&(presence, _)| self.drives_phases(presence));
        counted.fold(Intensity::ZERO, |highest, &(_, intensity)| highest.max(intensity))
    }

    /// The participant that has the highest intensity, and the first of equals.
    pub fn most_pressed(&self) -> Option<Member> {
        let counted = self.members(|presence| self.drives_phases(presence));
        counted.min_by_key(|&member| std::cmp::Reverse(self.intensity(member)))
    }

    fn drives_phases(&self, presence: Presence) -> bool {
        presence == Presence::Standing || (presence == Presence::Down && self.definition().downed_count)
    }

    /// Whether intensity falls, given whether one of the encounter's creatures is engaged.
    pub fn decays(&self, enemy_engaged: bool) -> bool {
        !enemy_engaged || self.definition().decay_when == DecayWhen::Always
    }

    /// Reports a blow, overkill included.
    pub fn damaged(&mut self, member: Member, damage: Points, max_health: Points) {
        if damage > Points::ZERO && max_health > Points::ZERO {
            let scaled = |full: Intensity| {
                let gain = mul_div(damage.milli(), full.get().into(), max_health.milli());
                Intensity::new(gain.try_into().unwrap_or(u32::MAX))
            };
            self.raise(member, |trigger| trigger == Trigger::DamageTaken, scaled);
        }
    }

    /// Reports that a member went down.
    pub fn downed(&mut self, member: Member) {
        self.raise(member, |trigger| trigger == Trigger::Downed, |_| Intensity::ZERO);
        self.set_presence(member, Presence::Down);
    }

    /// Reports that a downed member stands again.
    pub fn revived(&mut self, member: Member) {
        self.set_presence(member, Presence::Standing);
    }

    /// Reports that a member left for good.
    pub fn left(&mut self, member: Member) {
        self.party[member.index()] = (Presence::Gone, Intensity::ZERO);
    }

    /// Reports the death of one of the encounter's creatures; `is_within` says whether a member stands that near it.
    pub fn enemy_died(&mut self, is_within: impl Fn(Member, Distance) -> bool) {
        self.raise_standing(
            |member, trigger| matches!(trigger, Trigger::EnemyDiedNear(near) if is_within(member, near)),
        );
    }

    /// The `Event` input: feeds the `Tagged` sources of the standing members that it `reaches`, and counts as progress.
    pub fn signal(&mut self, signal: Signal, reaches: impl Fn(Member) -> bool) {
        self.raise_standing(|member, trigger| trigger == Trigger::Tagged(signal) && reaches(member));
        self.progressed |= self.phase == Phase::Relax && self.definition().relax_ends_on == Some(signal);
    }

    fn set_presence(&mut self, member: Member, presence: Presence) {
        if self.party[member.index()].0 != Presence::Gone {
            self.party[member.index()].0 = presence;
        }
    }

    fn raise_standing(&mut self, matches: impl Fn(Member, Trigger) -> bool) {
        for member in (0..).take(self.party.len()).map(Member::new) {
            if self.party[member.index()].0 == Presence::Standing {
                self.raise(member, |trigger| matches(member, trigger), |_| Intensity::ZERO);
            }
        }
    }

    fn raise(&mut self, member: Member, matches: impl Fn(Trigger) -> bool, scaled: impl Fn(Intensity) -> Intensity) {
        if !self.phase.is_running() || self.party[member.index()].0 == Presence::Gone {
            return;
        }
        let intensity = &mut self.party[member.index()].1;
        for &(_, gain) in self.definition.borrow().sources.iter().filter(|(trigger, _)| matches(*trigger)) {
            let gain = match gain {
                Gain::Fixed(amount) => amount,
                Gain::PerFractionOfMaxHealth(full) => scaled(full),
            };
            *intensity = (*intensity + gain).min(Intensity::MAX);
        }
    }

    pub(super) fn decay_intensity(&mut self, ticks: Ticks, enemy_engaged: bool) {
        if self.decays(enemy_engaged) {
            let definition = self.definition.borrow();
            let lost = self.decay.pay(definition.decay_per_sec.get().into(), ticks, definition.tick_rate);
            let lost = lost.try_into().unwrap_or(u32::MAX);
            for (_, intensity) in &mut self.party {
                *intensity = Intensity::new(intensity.get().saturating_sub(lost));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Seed;

    #[test]
    fn a_member_that_left_is_gone_for_good() {
        let mut definition = Definition::standard(Default::default());
        definition.sources.push((Trigger::Downed, Gain::Fixed(Intensity::MAX)));
        let (mut director, member) = (Director::new(definition, 1, Seed::new(1, 0), "crypt"), Member::new(0));
        director.start();
        director.left(member);
        director.downed(member);
        director.revived(member);
        assert_eq!((director.participants().count(), director.intensity(member)), (0, Intensity::ZERO));
    }
}
