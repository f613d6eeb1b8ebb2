//! What an expression reads, which says when it is worth evaluating again.

use super::{ActorNumber, Cond, DirectorNumber, Num, PairNumber, Relation, Who, Word};

/// Each changes more often than the one before, and includes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reads {
    /// Who is in the fight, in which state and with which target.
    Roles,
    /// Where they stand, too.
    Layout,
    /// What changes only when something happens, such as health, tags, totals and phases.
    Events,
    /// What changes with time alone: the clock, threat, intensity and budgets.
    Clock,
}

/// An ability's `when`, with what it reads worked out once.
#[derive(Debug)]
pub struct Guard {
    pub(crate) condition: Cond,
    pub(crate) reads: Reads,
    /// If not, one answer serves for all the candidates.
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
            Self::Const(_) | Self::SameActor(..) | Self::In(..) => Reads::Roles,
            Self::Relation(Relation::Reachable | Relation::Sees, ..) => Reads::Layout,
            Self::Relation(Relation::Listed, ..) | Self::Moving(_) => Reads::Events,
            Self::Not(inner) | Self::Any(_, inner) | Self::All(_, inner) => inner.reads(),
            Self::And(parts) | Self::Or(parts) => parts.iter().map(Self::reads).fold(Reads::Roles, Reads::max),
            Self::Compare(_, sides) => sides.0.reads().max(sides.1.reads()),
            Self::SameWord(left, right) => left.reads().max(right.reads()),
            Self::SameTruth(sides) => sides.0.reads().max(sides.1.reads()),
        }
    }
}

impl Num {
    pub(crate) fn reads(&self) -> Reads {
        match self {
            Self::Const(_) | Self::Measured(_) | Self::OfDirector(DirectorNumber::Alive, _) => Reads::Roles,
            Self::OfActor(ActorNumber::X | ActorNumber::Y, _) => Reads::Layout,
            Self::OfPair(PairNumber::Distance | PairNumber::PathLength, ..) => Reads::Layout,
            Self::OfPair(PairNumber::Threat | PairNumber::Perceived, ..) => Reads::Clock,
            Self::OfDirector(DirectorNumber::Intensity | DirectorNumber::Budget, _) => Reads::Clock,
            Self::Time | Self::Intensity(..) => Reads::Clock,
            Self::OfActor(..) | Self::OfDirector(..) | Self::Stacks(..) | Self::Uses(..) => Reads::Events,
            Self::Abs(inner) | Self::Fold(_, _, inner) => inner.reads(),
            Self::Chain(first, rest) => rest.iter().map(|(_, term)| term.reads()).fold(first.reads(), Reads::max),
            Self::Count(_, test) => test.reads(),
        }
    }
}

impl Word {
    fn reads(&self) -> Reads {
        match self {
            Self::Const(_) | Self::State(_) | Self::Aggro(_) => Reads::Roles,
            Self::Phase(_) | Self::WaitingFor(_) => Reads::Events,
        }
    }
}

/// Within `any`, `count` and their like, `it` is another.
impl Cond {
    fn is_about_it(&self) -> bool {
        match self {
            Self::Const(_) | Self::Any(..) | Self::All(..) => false,
            Self::Not(inner) => inner.is_about_it(),
            Self::And(parts) | Self::Or(parts) => parts.iter().any(Self::is_about_it),
            Self::Compare(_, sides) => sides.0.is_about_it() || sides.1.is_about_it(),
            Self::SameTruth(sides) => sides.0.is_about_it() || sides.1.is_about_it(),
            Self::SameActor(one, other) | Self::Relation(_, one, other) => one.is_about_it() || other.is_about_it(),
            Self::In(who, _) | Self::Moving(who) => who.is_about_it(),
            Self::SameWord(left, right) => [left, right]
                .iter()
                .any(|word| matches!(word, Word::State(who) | Word::Aggro(who) if who.is_about_it())),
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

impl Who {
    fn is_about_it(&self) -> bool {
        match self {
            Self::TargetOf(who) => who.is_about_it(),
            who => matches!(who, Self::It),
        }
    }
}
