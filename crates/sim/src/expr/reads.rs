//! What an expression reads, which says when it is worth evaluating again.

use aggro_rules::units::Ratio;

use super::property::{ActorNumber, Reads};
use super::tree::{Comparison, Cond, Num, Who, Word};

/// A condition that is tested again and again, with what it reads worked out once.
#[derive(Debug)]
pub struct Guard {
    /// The part that does not mention `it`, so that one answer serves for all the candidates.
    pub(crate) general: Option<Cond>,
    pub(crate) about_it: Option<Cond>,
    /// What the whole reads, and what each of the two parts does.
    pub(crate) reads: Reads,
    pub(crate) general_reads: Reads,
    pub(crate) about_it_reads: Reads,
    /// Above this share of health `about_it` is sure to fail. Testing it first rules out most of a raid at next to no cost.
    pub(crate) most_health_share: Ratio,
}

impl Guard {
    pub fn conditions(&self) -> impl Iterator<Item = &Cond> {
        self.general.iter().chain(&self.about_it)
    }

    /// A guard that holds when all the `conditions` do; `None` if there are none.
    pub fn of_all(conditions: impl IntoIterator<Item = Cond>) -> Option<Self> {
        let parts = conditions.into_iter().flat_map(|condition| match condition {
            Cond::And(parts) => parts,
            other => vec![other],
        });
        let (about_it, general): (Vec<_>, Vec<_>) = parts.partition(Cond::is_about_it);
        let reads = about_it.iter().chain(&general).map(Cond::awaits).max()?;
        let [general_reads, about_it_reads] =
            [&general, &about_it].map(|parts| parts.iter().map(Cond::awaits).fold(Reads::States, Reads::max));
        let most_health_share = about_it.iter().filter_map(Cond::most_health_share).fold(Ratio::ONE, Ratio::min);
        let joined = |mut parts: Vec<Cond>| if parts.len() > 1 { Some(Cond::And(parts)) } else { parts.pop() };
        Some(Self {
            general: joined(general),
            about_it: joined(about_it),
            reads,
            general_reads,
            about_it_reads,
            most_health_share,
        })
    }
}

impl Cond {
    /// What must change for it to become true.
    fn awaits(&self) -> Reads {
        match self.reads() {
            Reads::PartyHealth if self.most_health_share().is_some() => Reads::PartyWounds,
            reads => reads,
        }
    }

    /// The 0.8 of `it.health_share < 80%`.
    pub(crate) fn most_health_share(&self) -> Option<Ratio> {
        let Self::Compare(Comparison::Below | Comparison::AtMost, sides) = self else { return None };
        match **sides {
            (Num::OfActor(ActorNumber::HealthShare | ActorNumber::MembersHealthShare, Who::It), Num::Const(share)) => {
                Some(Ratio::from_ten_thousandths(share?.ten_thousandths().clamp(0, 10_000) as i64))
            }
            _ => None,
        }
    }

    pub(crate) fn reads(&self) -> Reads {
        match self {
            Self::Const(_) | Self::SameActor(..) | Self::In(..) => Reads::States,
            Self::Relation(relation, ..) => relation.reads(),
            Self::SeesPlace(..) => Reads::Layout,
            Self::Moving(_) | Self::Casting(..) => Reads::Events,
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
            Self::Const(_) | Self::Measured(_) | Self::Amount => Reads::States,
            Self::DistanceTo(..) | Self::PathLengthTo(..) => Reads::Layout,
            Self::Var(_, var) | Self::ScenarioVar(var) => {
                if var.is_timed {
                    Reads::Clock
                } else {
                    Reads::Events
                }
            }
            Self::OfActor(number, _) => number.reads(),
            Self::OfDirector(number, _) => number.reads(),
            Self::OfPair(number, ..) => number.reads(),
            Self::Stacks(..) | Self::Uses(..) | Self::Counter(_) => Reads::Events,
            Self::Time | Self::Intensity(..) | Self::Remaining(..) => Reads::Clock,
            Self::Abs(inner) | Self::Floor(inner) | Self::Fold(_, _, inner) => inner.reads(),
            Self::If(parts) => parts.0.reads().max(parts.1.reads()).max(parts.2.reads()),
            Self::Chain(first, rest) => rest.iter().map(|(_, term)| term.reads()).fold(first.reads(), Reads::max),
            Self::Count(_, test) => test.reads(),
        }
    }
}

impl Word {
    fn reads(&self) -> Reads {
        match self {
            Self::Const(_) | Self::State(_) | Self::Aggro(_) | Self::Phase(_) => Reads::States,
            Self::WaitingFor(_) => Reads::Events,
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
            Self::In(who, _) | Self::Moving(who) | Self::Casting(who, _) | Self::SeesPlace(who, _) => who.is_about_it(),
            Self::SameWord(left, right) => left.is_about_it() || right.is_about_it(),
        }
    }
}

impl Num {
    fn is_about_it(&self) -> bool {
        match self {
            Self::Const(_) | Self::Time | Self::OfDirector(..) | Self::Measured(_) => false,
            Self::Count(..) | Self::Fold(..) | Self::ScenarioVar(_) | Self::Counter(_) | Self::Amount => false,
            Self::OfActor(_, who)
            | Self::Intensity(_, who)
            | Self::Stacks(who, _)
            | Self::Uses(who, _)
            | Self::Remaining(who, _)
            | Self::Var(who, _)
            | Self::DistanceTo(who, _)
            | Self::PathLengthTo(who, _) => who.is_about_it(),
            Self::OfPair(_, one, other) => one.is_about_it() || other.is_about_it(),
            Self::Abs(inner) | Self::Floor(inner) => inner.is_about_it(),
            Self::If(parts) => parts.0.is_about_it() || parts.1.is_about_it() || parts.2.is_about_it(),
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
            Self::None | Self::Own | Self::Named(_) | Self::Other | Self::Giver => false,
            Self::It => true,
            Self::TargetOf(who) => who.is_about_it(),
        }
    }
}
