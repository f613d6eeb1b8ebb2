//! What an expression can come to in any run of an encounter, worked out without playing it. The answers are safe: a
//! value that they rule out never occurs, but one that they allow may never occur either.

use aggro_rules::units::{Intensity, Ticks};

use crate::encounter::{ActorRef, Encounter, Gauge, GroupId, Var, VarId};
use crate::expr::{ActorNumber, Comparison, Cond, DirectorNumber, Num, Number, Operator, PairNumber, Who};

/// The least and the greatest value of a number. An end is `None` where no bound is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub low: Option<Number>,
    pub high: Option<Number>,
}

impl Bounds {
    pub const NOT_NEGATIVE: Self = Self { low: Some(Number::ZERO), high: None };

    pub fn up_to(high: Number) -> Self {
        Self { low: Some(Number::ZERO), high: Some(high) }
    }

    /// The bounds of a number that lies within these or within the `other`.
    fn or(self, other: Self) -> Self {
        Self { low: self.apply(Operator::Min, other).low, high: self.apply(Operator::Max, other).high }
    }

    pub fn apply(self, operator: Operator, other: Self) -> Self {
        let both = |one: Option<Number>, other: Option<Number>| Some(one?.apply(operator, other?));
        let either = |one: Option<Number>, other| both(one, other).or(one).or(other);
        let is_not_negative = |bounds: Self| bounds.low >= Some(Number::ZERO);
        let (low, high) = match operator {
            Operator::Add => (both(self.low, other.low), both(self.high, other.high)),
            Operator::Subtract => (both(self.low, other.high), both(self.high, other.low)),
            Operator::Min => (both(self.low, other.low), either(self.high, other.high)),
            Operator::Max => (either(self.low, other.low), both(self.high, other.high)),
            _ if !is_not_negative(self) || !is_not_negative(other) => (None, None),
            Operator::Multiply => (both(self.low, other.low), both(self.high, other.high)),
            // Dividing by 0 gives 0.
            Operator::Divide => (Some(Number::ZERO), both(self.high, other.low.filter(|&low| low > Number::ZERO))),
        };
        Self { low, high }
    }
}

/// The encounter, and the group that the word `it` goes through.
#[derive(Clone, Copy)]
pub struct Prospect<'a> {
    encounter: &'a Encounter,
    it: Option<GroupId>,
}

impl<'a> Prospect<'a> {
    pub fn of(encounter: &'a Encounter) -> Self {
        Self { encounter, it: None }
    }

    pub fn of_measure(self, gauge: &Gauge) -> Bounds {
        // The ticks from 0 to the length are one more than the length.
        let length = self.encounter.length + Ticks::ONE;
        match gauge {
            Gauge::AtEnd(number) | Gauge::Max(number) | Gauge::Min(number) | Gauge::Mean(number) => self.bounds(number),
            Gauge::First(_) => self.bounds(&Num::Time),
            Gauge::Seconds(_) | Gauge::Longest(_) => Bounds::up_to(Number::seconds(length, self.encounter.tick_rate)),
            Gauge::Share(_) => Bounds::up_to(Number::whole(1)),
            Gauge::Times(_) => Bounds::NOT_NEGATIVE,
        }
    }

    /// `Some` if a condition is the same whatever happens.
    pub fn fixed_truth(self, condition: &Cond) -> Option<bool> {
        let all_or_any = |parts: &[Cond], deciding: bool| {
            let truths = || parts.iter().map(|part| self.fixed_truth(part));
            let is_decided = truths().any(|truth| truth == Some(deciding));
            if is_decided { Some(deciding) } else { truths().all(|truth| truth.is_some()).then_some(!deciding) }
        };
        match condition {
            Cond::Const(truth) => Some(*truth == Some(true)),
            Cond::Not(inner) => self.fixed_truth(inner).map(|truth| !truth),
            Cond::And(parts) => all_or_any(parts, false),
            Cond::Or(parts) => all_or_any(parts, true),
            Cond::Compare(comparison, sides) => self.fixed_comparison(*comparison, &sides.0, &sides.1),
            // A group may be empty, so only one of the two answers can be certain.
            Cond::Any(group, test) => self.within(*group).fixed_truth(test).filter(|&truth| !truth),
            Cond::All(group, test) => self.within(*group).fixed_truth(test).filter(|&truth| truth),
            Cond::SameActor(Who::Named(ActorRef::Declared(one)), Who::Named(ActorRef::Declared(other))) => {
                Some(one == other)
            }
            Cond::SameActor(Who::TargetOf(who), Who::Named(ActorRef::Declared(other))) => {
                let Who::Named(ActorRef::Declared(who)) = **who else { return None };
                let [is_member, is_other_member] = [who, *other].map(|id| id.index() < self.encounter.members.into());
                // An actor's target is always on the other side.
                (is_member == is_other_member).then_some(false)
            }
            Cond::SameActor(..)
            | Cond::SameWord(..)
            | Cond::SameTruth(_)
            | Cond::In(..)
            | Cond::Moving(_)
            | Cond::Casting(..)
            | Cond::SeesPlace(..)
            | Cond::Relation(..) => None,
        }
    }

    fn fixed_comparison(self, comparison: Comparison, left: &Num, right: &Num) -> Option<bool> {
        let gap = self.bounds(left).apply(Operator::Subtract, self.bounds(right));
        let [is_below, is_at_most] =
            [Number::lt, Number::le].map(|test| gap.high.is_some_and(|high| test(&high, &Number::ZERO)));
        let [is_above, is_at_least] =
            [Number::gt, Number::ge].map(|test| gap.low.is_some_and(|low| test(&low, &Number::ZERO)));
        let (always, never) = match comparison {
            Comparison::Equal => (is_at_most && is_at_least, is_below || is_above),
            Comparison::Below => (is_below, is_at_least),
            Comparison::AtMost => (is_at_most, is_above),
            Comparison::Above => (is_above, is_at_most),
            Comparison::AtLeast => (is_at_least, is_below),
        };
        // A comparison with `none` is false, but `none` equals itself.
        let has_value = [left, right].map(|side| self.always_has_value(side));
        if never && (comparison != Comparison::Equal || has_value.contains(&true)) {
            Some(false)
        } else {
            (always && has_value == [true; 2]).then_some(true)
        }
    }

    /// The bounds of a number on the ticks on which it is not `none`.
    fn bounds(self, number: &Num) -> Bounds {
        let most_intensity = Bounds::up_to(Number::whole(Intensity::MAX.get()));
        match number {
            Num::Const(number) => Bounds { low: *number, high: *number },
            Num::Time => Bounds::up_to(Number::seconds(self.encounter.length, self.encounter.tick_rate)),
            Num::OfActor(ActorNumber::X | ActorNumber::Y, _) => Bounds::default(),
            Num::OfActor(ActorNumber::HealthShare | ActorNumber::MembersHealthShare, _) => {
                Bounds::up_to(Number::whole(1))
            }
            Num::OfActor(ActorNumber::Health | ActorNumber::MembersHealth, who) => {
                Bounds { high: self.most_health(who), ..Bounds::NOT_NEGATIVE }
            }
            Num::OfActor(ActorNumber::Entries, _) => Bounds::up_to(Number::whole(self.encounter.members)),
            Num::OfDirector(DirectorNumber::Intensity, _) | Num::Intensity(..) => most_intensity,
            Num::Stacks(_, tag) => Bounds::up_to(Number::whole(self.encounter.tags[*tag].max_stacks)),
            Num::OfActor(..)
            | Num::OfDirector(..)
            | Num::OfPair(..)
            | Num::Uses(..)
            | Num::Abs(_)
            | Num::DistanceTo(..)
            | Num::PathLengthTo(..)
            | Num::Remaining(..)
            | Num::Counter(_)
            | Num::Amount => Bounds::NOT_NEGATIVE,
            Num::Var(_, var) | Num::ScenarioVar(var) => self.bounds_of_var(var.id),
            Num::Floor(inner) => {
                let Bounds { low, high } = self.bounds(inner);
                Bounds { low: low.map(Number::floor), high: high.map(Number::floor) }
            }
            Num::If(parts) => self.bounds(&parts.1).or(self.bounds(&parts.2)),
            Num::Measured(index) => {
                self.encounter.measures.get(*index).map(|measure| self.of_measure(&measure.gauge)).unwrap_or_default()
            }
            Num::Chain(first, rest) => rest
                .iter()
                .fold(self.bounds(first), |left, (operator, right)| left.apply(*operator, self.bounds(right))),
            Num::Count(group, _) => self.size_of(*group),
            Num::Fold(Operator::Add, group, term) => {
                self.size_of(*group).apply(Operator::Multiply, self.within(*group).bounds(term))
            }
            Num::Fold(_, group, term) => self.within(*group).bounds(term),
        }
    }

    fn always_has_value(self, number: &Num) -> bool {
        let exists = |who: &Who| matches!(who, Who::Named(ActorRef::Declared(_)) | Who::It | Who::Own);
        match number {
            Num::Const(number) => number.is_some(),
            Num::Time
            | Num::OfDirector(..)
            | Num::Count(..)
            | Num::Fold(Operator::Add, ..)
            | Num::ScenarioVar(_)
            | Num::Counter(_) => true,
            Num::OfActor(_, who)
            | Num::Intensity(_, who)
            | Num::Stacks(who, _)
            | Num::Uses(who, _)
            | Num::DistanceTo(who, _) => exists(who),
            Num::Var(Who::Named(ActorRef::Declared(id)), var) => {
                self.encounter.kinds[self.encounter.declared[*id].1].vars.iter().any(|own| own.id == var.id)
            }
            Num::OfPair(number, one, other) => {
                !matches!(number, PairNumber::PathLength | PairNumber::Rank) && exists(one) && exists(other)
            }
            Num::Abs(inner) | Num::Floor(inner) => self.always_has_value(inner),
            Num::If(parts) => self.always_has_value(&parts.1) && self.always_has_value(&parts.2),
            Num::Chain(first, rest) => {
                self.always_has_value(first) && rest.iter().all(|(_, term)| self.always_has_value(term))
            }
            Num::Fold(_, group, term) => {
                *group == GroupId::PARTY && self.encounter.members > 0 && self.always_has_value(term)
            }
            Num::Measured(_) | Num::Var(..) | Num::PathLengthTo(..) | Num::Remaining(..) | Num::Amount => false,
        }
    }

    /// The widest bounds that anyone's var of this name has.
    fn bounds_of_var(self, id: VarId) -> Bounds {
        let vars = self.encounter.kinds.iter().flat_map(|kind| &kind.vars).chain(&self.encounter.vars);
        let bounds = |var: &Var| Bounds { low: Some(var.min), high: Some(var.max).filter(|&max| max < Var::LARGEST) };
        vars.filter(|var| var.id == id).map(bounds).reduce(Bounds::or).unwrap_or_default()
    }

    fn within(self, group: GroupId) -> Self {
        Self { it: Some(group), ..self }
    }

    /// Only the party's size is known, since any other group may be joined by spawns.
    fn size_of(self, group: GroupId) -> Bounds {
        if group == GroupId::PARTY {
            Bounds::up_to(Number::whole(self.encounter.members))
        } else {
            Bounds::NOT_NEGATIVE
        }
    }

    fn most_health(self, who: &Who) -> Option<Number> {
        let kinds = &self.encounter.kinds;
        let health = match (who, self.it) {
            (Who::Named(ActorRef::Declared(id)), _) => kinds[self.encounter.declared[*id].1].health,
            (Who::It, Some(group)) => {
                kinds.iter().filter(|kind| kind.groups.contains(&group)).map(|kind| kind.health).max()?
            }
            _ => return None,
        };
        Some(Number::from_milli(health.milli()))
    }
}
