//! The running totals that an expression adds up over a group. A spawned creature drops out of its groups when it
//! falls, and takes its totals with it.

use super::number::Operator;
use super::property::ActorNumber;
use super::tree::{Cond, Keyword, Num, Who, Word};
use crate::encounter::ids::GroupId;
use crate::words::State;

/// A number of an actor that only ever grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Total {
    DamageDealt,
    DamageTaken,
    HealingDone,
    Downs,
    Evades,
    Evictions,
    Switches,
    Mismatches,
    Uses,
}

impl Total {
    pub const ALL: [Self; 9] = [
        Self::DamageDealt,
        Self::DamageTaken,
        Self::HealingDone,
        Self::Downs,
        Self::Evades,
        Self::Evictions,
        Self::Switches,
        Self::Mismatches,
        Self::Uses,
    ];

    fn of(number: ActorNumber) -> Option<Self> {
        match number {
            ActorNumber::DamageDealt => Some(Self::DamageDealt),
            ActorNumber::DamageTaken => Some(Self::DamageTaken),
            ActorNumber::HealingDone => Some(Self::HealingDone),
            ActorNumber::Downs => Some(Self::Downs),
            ActorNumber::Evades => Some(Self::Evades),
            ActorNumber::Evictions => Some(Self::Evictions),
            ActorNumber::Switches => Some(Self::Switches),
            ActorNumber::Mismatches => Some(Self::Mismatches),
            ActorNumber::Health
            | ActorNumber::HealthShare
            | ActorNumber::MembersHealth
            | ActorNumber::MembersHealthShare
            | ActorNumber::Shield
            | ActorNumber::X
            | ActorNumber::Y
            | ActorNumber::Wounds
            | ActorNumber::Entries => None,
        }
    }
}

/// Collects the totals that expressions would get wrong if an actor dropped out of a group.
pub struct GroupTotals {
    pub found: Vec<(GroupId, Total)>,
    /// Whether the expression is read on one tick only. One that is read on every tick sees each actor's last total
    /// before that actor drops out, so only its sums and counts are affected.
    is_read_once: bool,
}

impl GroupTotals {
    pub fn new(is_read_once: bool) -> Self {
        Self { found: Vec::new(), is_read_once }
    }

    pub fn add_condition(&mut self, condition: &Cond) {
        self.in_condition(condition, None);
    }

    pub fn add_number(&mut self, number: &Num) {
        self.in_number(number, None);
    }

    /// `it` is the group that the word `it` goes through, if a dropout from that group matters.
    fn in_condition(&mut self, condition: &Cond, it: Option<GroupId>) {
        match condition {
            Cond::Const(_)
            | Cond::SameActor(..)
            | Cond::In(..)
            | Cond::Moving(_)
            | Cond::Casting(..)
            | Cond::Relation(..)
            | Cond::SeesPlace(..) => {}
            // Those that are not down are all still in their group.
            Cond::Not(inner) if matches!(**inner, Cond::SameWord(..)) => {}
            Cond::Not(inner) => self.in_condition(inner, it),
            Cond::And(parts) | Cond::Or(parts) => parts.iter().for_each(|part| self.in_condition(part, it)),
            Cond::Compare(_, sides) => [&sides.0, &sides.1].into_iter().for_each(|side| self.in_number(side, it)),
            Cond::SameTruth(sides) => [&sides.0, &sides.1].into_iter().for_each(|side| self.in_condition(side, it)),
            Cond::SameWord(Word::State(Who::It), Word::Const(Some(Keyword::State(State::Down)))) => {
                self.note(it, Some(Total::Downs));
            }
            Cond::SameWord(..) => {}
            Cond::Any(group, test) => self.in_condition(test, self.is_read_once.then_some(*group)),
            // "All of them are down" is true of an empty group too.
            Cond::All(_, test) if matches!(**test, Cond::SameWord(..)) => {}
            Cond::All(group, test) => self.in_condition(test, self.is_read_once.then_some(*group)),
        }
    }

    fn in_number(&mut self, number: &Num, it: Option<GroupId>) {
        match number {
            Num::OfActor(number, Who::It) => self.note(it, Total::of(*number)),
            Num::Uses(Who::It, _) => self.note(it, Some(Total::Uses)),
            Num::Const(_)
            | Num::Time
            | Num::OfActor(..)
            | Num::OfDirector(..)
            | Num::OfPair(..)
            | Num::Intensity(..)
            | Num::Stacks(..)
            | Num::Uses(..)
            | Num::DistanceTo(..)
            | Num::PathLengthTo(..)
            | Num::Remaining(..)
            | Num::Var(..)
            | Num::ScenarioVar(_)
            | Num::Counter(_)
            | Num::Amount
            | Num::Measured(_) => {}
            Num::Abs(inner) | Num::Floor(inner) => self.in_number(inner, it),
            Num::If(parts) => {
                self.in_condition(&parts.0, it);
                [&parts.1, &parts.2].into_iter().for_each(|branch| self.in_number(branch, it));
            }
            Num::Chain(first, rest) => {
                self.in_number(first, it);
                rest.iter().for_each(|(_, term)| self.in_number(term, it));
            }
            Num::Count(group, test) => self.in_condition(test, Some(*group)),
            Num::Fold(operator, group, term) => {
                self.in_number(term, (*operator == Operator::Add || self.is_read_once).then_some(*group));
            }
        }
    }

    fn note(&mut self, group: Option<GroupId>, total: Option<Total>) {
        if let Some(pair) = group.zip(total).filter(|pair| !self.found.contains(pair)) {
            self.found.push(pair);
        }
    }
}
