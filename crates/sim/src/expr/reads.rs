//! What an expression reads, which says when it is worth evaluating again.

use super::{ActorNumber, Cond, DirectorNumber, Num, PairNumber, Relation, Word};

/// Each changes more often than the one before, and includes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reads {
    /// Who is where, in which state and with which target.
    Layout,
    /// What changes only when something happens, such as health, tags, totals and phases.
    Events,
    /// What changes with time alone: the clock, threat, intensity and budgets.
    Clock,
}

impl Cond {
    pub(crate) fn reads(&self) -> Reads {
        match self {
            Self::Const(_) | Self::SameActor(..) | Self::In(..) => Reads::Layout,
            Self::Relation(Relation::Reachable | Relation::Sees, ..) => Reads::Layout,
            Self::Relation(Relation::Listed, ..) | Self::Moving(_) => Reads::Events,
            Self::Not(inner) | Self::Any(_, inner) | Self::All(_, inner) => inner.reads(),
            Self::And(parts) | Self::Or(parts) => parts.iter().map(Self::reads).fold(Reads::Layout, Reads::max),
            Self::Compare(_, sides) => sides.0.reads().max(sides.1.reads()),
            Self::SameWord(left, right) => left.reads().max(right.reads()),
            Self::SameTruth(sides) => sides.0.reads().max(sides.1.reads()),
        }
    }
}

impl Num {
    pub(crate) fn reads(&self) -> Reads {
        match self {
            Self::Const(_) | Self::Measured(_) | Self::OfActor(ActorNumber::X | ActorNumber::Y, _) => Reads::Layout,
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
            Self::Const(_) | Self::State(_) | Self::Aggro(_) => Reads::Layout,
            Self::Phase(_) | Self::WaitingFor(_) => Reads::Events,
        }
    }
}
