//! The value of an expression in a fight.

use std::cmp::Ordering;

use super::*;
use crate::encounter::ActorId;
use crate::fight::Fight;
use crate::world::Fields;

/// What the words of an expression mean just now.
#[derive(Clone, Copy)]
pub struct Scope<'a, 'e> {
    pub fight: &'a Fight<'e>,
    pub own: Option<ActorId>,
    pub it: Option<ActorId>,
    pub measured: &'a [Option<Number>],
}

impl Scope<'_, '_> {
    /// This scope once for each actor of a group, as `it`.
    #[inline]
    fn each(&self, group: GroupId) -> impl Iterator<Item = Self> {
        self.fight.group(group).iter().map(move |&actor| Self { it: Some(actor), ..*self })
    }
}

impl Cond {
    #[inline]
    pub fn holds(&self, scope: Scope) -> bool {
        self.is_true(&scope)
    }

    #[inline]
    fn is_true(&self, scope: &Scope) -> bool {
        match self {
            Self::Compare(comparison, sides) => compare(*comparison, sides, scope),
            _ => self.truth(scope) == Some(true),
        }
    }

    fn truth(&self, scope: &Scope) -> Option<bool> {
        let fight = scope.fight;
        Some(match self {
            Self::Const(truth) => (*truth)?,
            Self::Not(inner) => !inner.is_true(scope),
            Self::And(parts) => parts.iter().all(|part| part.is_true(scope)),
            Self::Or(parts) => parts.iter().any(|part| part.is_true(scope)),
            Self::Compare(comparison, sides) => compare(*comparison, sides, scope),
            Self::SameActor(left, right) => left.actor(scope) == right.actor(scope),
            Self::SameWord(left, right) => left.keyword(scope) == right.keyword(scope),
            Self::SameTruth(sides) => sides.0.truth(scope) == sides.1.truth(scope),
            Self::In(who, group) => who.actor(scope).is_some_and(|id| fight.actor(id).kind.groups.contains(group)),
            Self::Moving(who) => fight.has_somewhere_to_go(who.actor(scope)?),
            Self::Relation(relation, one, other) => {
                let (one, other) = (one.actor(scope)?, other.actor(scope)?);
                match relation {
                    Relation::Listed => fight.entry(one, other).is_some(),
                    Relation::Reachable => fight.can_reach(one, other),
                    Relation::Sees => fight.sees(one, other),
                }
            }
            Self::Any(group, test) => scope.each(*group).any(|scope| test.is_true(&scope)),
            Self::All(group, test) => scope.each(*group).all(|scope| test.is_true(&scope)),
        })
    }
}

#[inline(never)]
fn compare(comparison: Comparison, (left, right): &(Num, Num), scope: &Scope) -> bool {
    let Some(left) = left.number(scope) else {
        return comparison == Comparison::Equal && right.value(*scope).is_none();
    };
    let Some(right) = right.number(scope) else { return false };
    match left.cmp(&right) {
        Ordering::Less => matches!(comparison, Comparison::Below | Comparison::AtMost),
        Ordering::Equal => matches!(comparison, Comparison::AtMost | Comparison::Equal | Comparison::AtLeast),
        Ordering::Greater => matches!(comparison, Comparison::AtLeast | Comparison::Above),
    }
}

impl Num {
    #[inline(never)]
    pub fn value(&self, scope: Scope) -> Option<Number> {
        self.number(&scope)
    }

    /// Most numbers are a constant or a property, which are not worth a call.
    #[inline(always)]
    fn number(&self, scope: &Scope) -> Option<Number> {
        match self {
            Self::Const(number) => *number,
            Self::OfActor(number, who) => Some(of_actor(*number, who.actor(scope)?, scope.fight)),
            Self::OfDirector(number, director) => Some(of_director(*number, *director, scope.fight)),
            _ => self.work_out(scope),
        }
    }

    fn work_out(&self, scope: &Scope) -> Option<Number> {
        let fight = scope.fight;
        Some(match self {
            Self::Const(_) | Self::OfActor(..) | Self::OfDirector(..) => self.number(scope)?,
            Self::Time => Number::seconds(fight.now(), fight.encounter().tick_rate),
            Self::OfPair(number, one, other) => of_pair(*number, one.actor(scope)?, other.actor(scope)?, fight)?,
            Self::Intensity(director, who) => {
                let member = fight.as_member(who.actor(scope)?);
                Number::whole(member.map_or(0, |member| fight.director(*director).rules.intensity(member).get()))
            }
            Self::Stacks(who, tag) => Number::whole(fight.actor(who.actor(scope)?).tags.stacks(*tag)),
            Self::Uses(who, ability) => Number::whole(fight.uses(who.actor(scope)?, *ability)),
            Self::Measured(index) => (*scope.measured.get(*index)?)?,
            Self::Abs(inner) => inner.number(scope)?.abs(),
            Self::Chain(first, rest) => {
                let first = first.number(scope)?;
                rest.iter()
                    .try_fold(first, |left, (operator, right)| Some(left.apply(*operator, right.number(scope)?)))?
            }
            Self::Count(group, test) => Number::whole(scope.each(*group).filter(|it| test.is_true(it)).count() as u64),
            Self::Fold(operator, group, term) => {
                let terms = scope.each(*group).filter_map(|scope| term.number(&scope));
                let folded = terms.reduce(|left, right| left.apply(*operator, right));
                folded.or((*operator == Operator::Add).then_some(Number::ZERO))?
            }
        })
    }
}

impl Who {
    #[inline(always)]
    fn actor(&self, scope: &Scope) -> Option<ActorId> {
        match self {
            Self::None => None,
            Self::Own => scope.own,
            Self::It => scope.it,
            Self::Named(actor) => scope.fight.find(*actor),
            Self::TargetOf(who) => who.target(scope),
        }
    }

    #[inline(never)]
    fn target(&self, scope: &Scope) -> Option<ActorId> {
        scope.fight.actor(self.actor(scope)?).target
    }
}

impl Word {
    #[inline]
    fn keyword(&self, scope: &Scope) -> Option<Keyword> {
        let fight = scope.fight;
        match self {
            Self::Const(keyword) => *keyword,
            Self::State(who) => Some(Keyword::State(fight.actor(who.actor(scope)?).state)),
            Self::Aggro(who) => fight.actor(who.actor(scope)?).aggro.map(Keyword::Aggro),
            Self::Phase(director) => Some(Keyword::Phase(fight.director(*director).rules.phase())),
            Self::WaitingFor(director) => fight.director(*director).rules.waiting_for().map(Keyword::Shortage),
        }
    }
}

#[inline(always)]
fn of_actor(number: ActorNumber, id: ActorId, fight: &Fight) -> Number {
    let actor = fight.actor(id);
    match number {
        ActorNumber::Health => Number::from_milli(actor.health.milli()),
        ActorNumber::HealthShare => {
            Number::ratio(actor.health.milli().unsigned_abs(), actor.kind.health.milli().unsigned_abs())
        }
        ActorNumber::X => Number::from_milli(actor.pos.x),
        ActorNumber::Y => Number::from_milli(actor.pos.y),
        ActorNumber::Wounds => Number::whole(actor.wounds),
        ActorNumber::Entries => Number::whole(fight.entry_count(id) as u64),
        ActorNumber::DamageDealt => Number::from_milli(actor.totals.damage_dealt.milli()),
        ActorNumber::DamageTaken => Number::from_milli(actor.totals.damage_taken.milli()),
        ActorNumber::HealingDone => Number::from_milli(actor.totals.healing_done.milli()),
        ActorNumber::Downs => Number::whole(actor.totals.downs),
        ActorNumber::Evades => Number::whole(actor.totals.evades),
        ActorNumber::Evictions => Number::whole(actor.totals.evictions),
        ActorNumber::Mismatches => Number::whole(actor.totals.mismatches),
        ActorNumber::Switches => Number::whole(actor.totals.switches),
    }
}

fn of_director(number: DirectorNumber, id: DirectorId, fight: &Fight) -> Number {
    let director = fight.director(id);
    match number {
        DirectorNumber::Intensity => Number::whole(director.rules.highest().get()),
        DirectorNumber::Alive => Number::whole(director.alive),
        DirectorNumber::Wanted => Number::whole(director.rules.wanted()),
        DirectorNumber::Budget => Number::from_milli(director.rules.budget().milli()),
        DirectorNumber::Spawned => Number::whole(director.spawned),
        DirectorNumber::Peaks => Number::whole(director.peaks),
    }
}

fn of_pair(number: PairNumber, one: ActorId, other: ActorId, fight: &Fight) -> Option<Number> {
    Some(match number {
        PairNumber::Threat => Number::whole(fight.entry(one, other).map_or(0, |entry| entry.threat.milli())),
        PairNumber::Perceived => Number::whole(fight.entry(one, other).map_or(0, |entry| entry.perceived.milli())),
        PairNumber::PathLength => Number::ratio(fight.path_cost(one, other)?.into(), Fields::STRAIGHT.into()),
        PairNumber::Distance => {
            let squared = (fight.actor(other).pos - fight.actor(one).pos).length_squared();
            Number::from_ten_thousandths((squared.unsigned_abs() * 100).isqrt().into())
        }
    })
}
