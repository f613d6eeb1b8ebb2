//! What an expression reads, which says when it is worth evaluating again.

use super::property::Reads;
use super::tree::{Cond, Num, Who, Word};

/// An ability's `when`, with what it reads worked out once.
#[derive(Debug)]
pub struct Guard {
    pub condition: Cond,
    pub(crate) reads: Reads,
    /// Whether the condition mentions `it`. If it does not, one answer serves for all the candidates.
    pub(crate) is_about_it: bool,
}

impl From<Cond> for Guard {
    fn from(condition: Cond) -> Self {
        Self { reads: condition.reads(), is_about_it: condition.is_about_it(), condition }
    }
}

impl Cond {
    pub(crate) fn reads(&self) -> Reads {
        match self {
            Self::Const(_) | Self::SameActor(..) | Self::In(..) => Reads::States,
            Self::Relation(relation, ..) => relation.reads(),
            Self::Moving(_) => Reads::Events,
            Self::Not(inner) | Self::Any(_, inner) | Self::All(_, inner) => inner.reads(),
            Self::And(parts) | Self::Or(parts) => parts.iter().map(Self::reads).fold(Reads::States, Reads::max),
            Self::Compare(_, sides) => sides.0.reads().max(sides.1.reads()),
            Self::SameWord(left, right) => left.reads().max(right.reads()),
            Self::SameTruth(sides) => sides.0.reads().max(sides.1.reads()),
        }
    }
}

impl Num {
    pub(crate) fn reads(&self) -> Reads {
        match self {
            Self::Const(_) | Self::Measured(_) => Reads::States,
            Self::OfActor(number, _) => number.reads(),
            Self::OfDirector(number, _) => number.reads(),
            Self::OfPair(number, ..) => number.reads(),
            Self::Stacks(..) | Self::Uses(..) => Reads::Events,
            Self::Time | Self::Intensity(..) => Reads::Clock,
            Self::Abs(inner) | Self::Fold(_, _, inner) => inner.reads(),
            Self::Chain(first, rest) => rest.iter().map(|(_, term)| term.reads()).fold(first.reads(), Reads::max),
            Self::Count(_, test) => test.reads(),
        }
    }
}

impl Word {
    fn reads(&self) -> Reads {
        match self {
            Self::Const(_) | Self::State(_) | Self::Aggro(_) => Reads::States,
            Self::Phase(_) | Self::WaitingFor(_) => Reads::Events,
        }
    }
}

impl Cond {
    /// Whether the condition mentions the recipient as `it`. `any`, `all`, `count` and the folds bind `it` to the
    /// actors of their own group, so a mention inside one of those is ignored.
    fn is_about_it(&self) -> bool {
        match self {
            Self::Const(_) | Self::Any(..) | Self::All(..) => false,
            Self::Not(inner) => inner.is_about_it(),
            Self::And(parts) | Self::Or(parts) => parts.iter().any(Self::is_about_it),
            Self::Compare(_, sides) => sides.0.is_about_it() || sides.1.is_about_it(),
            Self::SameTruth(sides) => sides.0.is_about_it() || sides.1.is_about_it(),
            Self::SameActor(one, other) | Self::Relation(_, one, other) => one.is_about_it() || other.is_about_it(),
            Self::In(who, _) | Self::Moving(who) => who.is_about_it(),
            Self::SameWord(left, right) => left.is_about_it() || right.is_about_it(),
        }
    }
}

impl Num {
    fn is_about_it(&self) -> bool {
        match self {
            Self::Const(_) | Self::Time | Self::OfDirector(..) | Self::Measured(_) => false,
            Self::Count(..) | Self::Fold(..) => false,
            Self::OfActor(_, who) | Self::Intensity(_, who) | Self::Stacks(who, _) | Self::Uses(who, _) => {
                who.is_about_it()
            }
            Self::OfPair(_, one, other) => one.is_about_it() || other.is_about_it(),
            Self::Abs(inner) => inner.is_about_it(),
            Self::Chain(first, rest) => first.is_about_it() || rest.iter().any(|(_, term)| term.is_about_it()),
        }
    }
}

impl Word {
    fn is_about_it(&self) -> bool {
        match self {
            Self::Const(_) | Self::Phase(_) | Self::WaitingFor(_) => false,
            Self::State(who) | Self::Aggro(who) => who.is_about_it(),
        }
    }
}

impl Who {
    fn is_about_it(&self) -> bool {
        match self {
            Self::None | Self::Own | Self::Named(_) => false,
            Self::It => true,
            Self::TargetOf(who) => who.is_about_it(),
        }
    }
}
