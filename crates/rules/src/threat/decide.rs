//! A creature's decision (T5): the pull, giving up on the unreachable, evading, and then the choice of target.

use std::borrow::Borrow;

use super::choose::Choice;
use super::table::UNSETTLED;
use super::{Change, Profile, Reason, Removal, Source, State, Table};
use crate::Member;
use crate::units::{Distance, Threat, Ticks};

/// What a table asks the game about its creature. "Within" includes the edge.
pub trait Surroundings {
    /// The standing members in sight within `radius`: nearest first, then in party order.
    fn seen_within(&self, radius: Distance) -> impl Iterator<Item = Member>;
    /// Whether `member` stands within `radius`.
    fn is_within(&self, member: Member, radius: Distance) -> bool;
    /// Whether the creature could walk to `member`.
    fn can_reach(&self, member: Member) -> bool;
    /// Whether the creature's home lies within `radius`. An evading creature has arrived when it is within 0.
    fn is_home_within(&self, radius: Distance) -> bool;
    /// Whether `member` is to be attacked only if everyone on the table is a last resort, as one that is asleep or
    /// feigns death may be (K1). Until then its entry and its taunt are ignored, though not a fixation on it.
    fn is_last_resort(&self, member: Member) -> bool {
        let _ = member;
        false
    }
}

/// What a decision came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// It stays idle, or goes on walking home.
    Wait,
    /// It is engaged, with this target for this reason.
    Attack(Member, Reason),
    /// It has cleared its table, and must now be made immune and walked home.
    Evade(EvadeCause),
    /// It has arrived home and is idle.
    Arrive,
}

/// Why a creature evades.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EvadeCause {
    /// No entry is left.
    EmptyTable,
    /// It is beyond its leash.
    Leash,
}

impl<P: Borrow<Profile>> Table<P> {
    /// Decides for this tick.
    #[inline]
    pub fn decide(&mut self, surroundings: &impl Surroundings, mut changes: impl FnMut(Change)) -> Decision {
        self.lead = UNSETTLED;
        match self.state {
            State::Evading if surroundings.is_home_within(Distance::ZERO) => {
                self.state = State::Idle;
                return Decision::Arrive;
            }
            State::Evading => return Decision::Wait,
            State::Idle => {
                for member in surroundings.seen_within(self.profile().aggro_radius) {
                    self.gain(member, self.profile().initial_threat, Source::Pull, &mut changes);
                }
                if self.entries.is_empty() {
                    (self.limit, self.lead) = (Threat::MAX, Threat::MAX);
                    return Decision::Wait;
                }
                self.state = State::Engaged;
            }
            State::Engaged => {}
        }
        self.drop_unreachable(surroundings, &mut changes);
        let choice = match self.last_resorts(surroundings) {
            None => self.choose(surroundings, |_| false),
            Some(is_ignored) => self.choose_seldom(surroundings, &is_ignored),
        };
        let cause = match choice {
            None => EvadeCause::EmptyTable,
            Some(_) if !surroundings.is_home_within(self.profile().leash.radius) => EvadeCause::Leash,
            Some(Choice { member, reason, limit, lead }) => {
                self.target = Some(member);
                (self.limit, self.lead) = (limit, lead);
                return Decision::Attack(member, reason);
            }
        };
        self.clear(changes);
        self.state = State::Evading;
        Decision::Evade(cause)
    }

    #[inline]
    fn drop_unreachable(&mut self, surroundings: &impl Surroundings, changes: &mut impl FnMut(Change)) {
        let mut index = 0;
        while let Some(entry) = self.entries.get_mut(index) {
            if surroundings.can_reach(entry.member) {
                entry.give_up_at = Ticks::NEVER;
            } else {
                if entry.give_up_at == Ticks::NEVER {
                    self.entries[index].give_up_at = self.schedule(self.profile().leash.max_unreachable);
                }
                if self.entries[index].give_up_at <= self.clock {
                    self.remove_at(index, Removal::Unreachable, changes);
                    continue;
                }
            }
            index += 1;
        }
    }
}
