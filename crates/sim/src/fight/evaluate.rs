//! The value of an expression in a fight.

use aggro_rules::units::Ticks;

use super::pacing::RunningDirector;
use super::stage::Occasion;
use super::world::World;
use crate::encounter::{ActorId, Encounter, GroupId};
use crate::expr::{
    ActorNumber, Comparison, Cond, DirectorNumber, Keyword, Num, Number, Operator, PairNumber, Relation, Who, Word,
};
use crate::ground::{DistanceFields, Point};

/// What the words of an expression mean just now.
#[derive(Clone, Copy)]
pub struct Scope<'a, 'e> {
    world: &'a World<'e>,
    /// The actors that `self` and `it` stand for.
    own: Option<ActorId>,
    it: Option<ActorId>,
    occasion: &'a Occasion,
    /// The results of the measures, which are known only once the run has ended.
    measured: &'a [Option<Number>],
}

impl<'a, 'e> Scope<'a, 'e> {
    #[inline]
    pub(super) fn new(world: &'a World<'e>, own: Option<ActorId>, it: Option<ActorId>) -> Self {
        Self { world, own, it, occasion: Occasion::NONE, measured: &[] }
    }

    #[inline]
    pub(super) fn on(self, occasion: &'a Occasion) -> Self {
        Self { occasion, ..self }
    }

    pub(crate) fn with_measured(self, measured: &'a [Option<Number>]) -> Self {
        Self { measured, ..self }
    }

    #[inline]
    pub(crate) fn now(&self) -> Ticks {
        self.world.stage.now()
    }

    #[inline]
    pub(crate) fn encounter(&self) -> &'e Encounter {
        self.world.stage.encounter()
    }

    /// This scope once for each actor of a group, with that actor as `it`.
    #[inline]
    fn each(&self, group: GroupId) -> impl Iterator<Item = Self> {
        self.world.stage.group(group).iter().map(move |&actor| Self { it: Some(actor), ..*self })
    }
}

impl Cond {
    #[inline]
    pub fn holds(&self, scope: Scope) -> bool {
        self.is_true(&scope)
    }

    /// The commonest conditions are worked out here, and spared a second call.
    #[inline(never)]
    fn is_true(&self, scope: &Scope) -> bool {
        match self {
            Self::Compare(comparison, sides) => compare(*comparison, sides, scope),
            Self::Not(inner) => !inner.is_true(scope),
            Self::And(parts) => parts.iter().all(|part| part.is_true(scope)),
            Self::SameActor(left, right) => left.actor(scope) == right.actor(scope),
            _ => self.truth(scope) == Some(true),
        }
    }

    /// The value of this condition: true, false, or `None` for the language's `none`. Only `==` treats `none`
    /// differently from false.
    fn truth(&self, scope: &Scope) -> Option<bool> {
        let World { stage, motion, minds, .. } = scope.world;
        Some(match self {
            Self::Const(truth) => (*truth)?,
            Self::Or(parts) => parts.iter().any(|part| part.is_true(scope)),
            Self::Compare(..) | Self::Not(_) | Self::And(_) | Self::SameActor(..) => self.is_true(scope),
            Self::SameWord(left, right) => left.keyword(scope) == right.keyword(scope),
            Self::SameTruth(sides) => sides.0.truth(scope) == sides.1.truth(scope),
            Self::In(who, group) => who.actor(scope).is_some_and(|id| stage.actor(id).kind.is_in(*group)),
            Self::Moving(who) => motion.has_somewhere_to_go(stage, who.actor(scope)?),
            Self::Casting(who, name) => {
                let actor = stage.actor(who.actor(scope)?);
                actor.cast.is_some_and(|cast| name.is_none_or(|name| actor.kind.abilities[cast.ability].name == name))
            }
            Self::SeesPlace(who, place) => stage.encounter().ground.sees(stage.actor(who.actor(scope)?).pos, *place),
            Self::Relation(relation, one, other) => {
                let (one, other) = (one.actor(scope)?, other.actor(scope)?);
                match relation {
                    Relation::Listed => minds.lists(stage, one, other),
                    Relation::Reachable => stage.can_reach(one, other),
                    Relation::Sees => stage.sees(one, other),
                }
            }
            Self::Any(group, test) => scope.each(*group).any(|scope| test.is_true(&scope)),
            Self::All(group, test) => scope.each(*group).all(|scope| test.is_true(&scope)),
        })
    }
}

/// Most comparisons are of a property with a constant, and those are spared the general case.
#[inline(always)]
fn compare(comparison: Comparison, sides: &(Num, Num), scope: &Scope) -> bool {
    let (value, bound) = match sides {
        (Num::OfActor(number, who), Num::Const(Some(bound))) => {
            let Some(id) = who.actor(scope) else { return false };
            (of_actor(*number, id, scope.world), bound)
        }
        (Num::Stacks(who, tag), Num::Const(Some(bound))) => {
            let Some(id) = who.actor(scope) else { return false };
            (Number::whole(scope.world.stage.actor(id).tags.stacks(*tag)), bound)
        }
        _ => return compare_in_general(comparison, sides, scope),
    };
    comparison.accepts(value.cmp(bound))
}

#[inline(never)]
fn compare_in_general(comparison: Comparison, (left, right): &(Num, Num), scope: &Scope) -> bool {
    let Some(left) = left.number(scope) else {
        return comparison == Comparison::Equal && right.value(*scope).is_none();
    };
    let Some(right) = right.number(scope) else { return false };
    comparison.accepts(left.cmp(&right))
}

impl Num {
    #[inline(never)]
    pub fn value(&self, scope: Scope) -> Option<Number> {
        self.number(&scope)
    }

    /// Most numbers are a constant or a property. Those are read here, inline, and the rest cost a call.
    #[inline(always)]
    fn number(&self, scope: &Scope) -> Option<Number> {
        match self {
            Self::Const(number) => *number,
            Self::OfActor(number, who) => Some(of_actor(*number, who.actor(scope)?, scope.world)),
            Self::OfDirector(number, director) => {
                Some(of_director(*number, &scope.world.pacing.directors()[*director]))
            }
            Self::OfPair(number, one, other) => of_pair(*number, one, other, scope),
            _ => self.work_out(scope),
        }
    }

    fn work_out(&self, scope: &Scope) -> Option<Number> {
        let World { stage, pacing, .. } = scope.world;
        Some(match self {
            Self::Const(_) | Self::OfActor(..) | Self::OfDirector(..) | Self::OfPair(..) => self.number(scope)?,
            Self::Time => Number::seconds(stage.now(), stage.encounter().tick_rate),
            Self::DistanceTo(who, place) => distance(stage.actor(who.actor(scope)?).pos, *place),
            Self::PathLengthTo(who, place) => path_length(scope.world, who.actor(scope)?, *place)?,
            Self::Remaining(who, tag) => match stage.actor(who.actor(scope)?).tags.get(*tag) {
                None => Number::ZERO,
                Some(worn) if worn.until == Ticks::NEVER => return None,
                Some(worn) => Number::seconds(worn.until - stage.now(), stage.encounter().tick_rate),
            },
            Self::Var(who, var) => stage.gauge(Some(who.actor(scope)?), var.id)?.value(stage.now()),
            Self::ScenarioVar(var) => stage.gauge(None, var.id)?.value(stage.now()),
            Self::Counter(counter) => stage.counter(*counter),
            Self::Amount => scope.occasion.amount?,
            Self::Floor(inner) => inner.number(scope)?.floor(),
            Self::If(parts) => if parts.0.is_true(scope) { &parts.1 } else { &parts.2 }.number(scope)?,
            Self::Intensity(director, who) => {
                let member = stage.as_member(who.actor(scope)?);
                Number::whole(member.map_or(0, |member| pacing.directors()[*director].rules.intensity(member).get()))
            }
            Self::Stacks(who, tag) => Number::whole(stage.actor(who.actor(scope)?).tags.stacks(*tag)),
            Self::Uses(who, ability) => Number::whole(stage.actor(who.actor(scope)?).uses(*ability)),
            Self::Measured(index) => (*scope.measured.get(*index)?)?,
            Self::Abs(inner) => inner.number(scope)?.abs(),
            Self::Chain(first, rest) => {
                let first = first.number(scope)?;
                rest.iter()
                    .try_fold(first, |left, (operator, right)| Some(left.apply(*operator, right.number(scope)?)))?
            }
            Self::Count(group, test) => Number::whole(count(*group, test, scope) as u64),
            Self::Fold(operator, group, term) => fold(*operator, *group, term, scope)?,
        })
    }
}

#[inline(never)]
fn fold(operator: Operator, group: GroupId, term: &Num, scope: &Scope) -> Option<Number> {
    let (mut folded, mut scope) = (None, *scope);
    for &it in scope.world.stage.group(group) {
        scope.it = Some(it);
        if let Some(term) = term.number(&scope) {
            folded = Some(folded.map_or(term, |folded: Number| folded.apply(operator, term)));
        }
    }
    // The sum of no terms is 0, but their highest or lowest is `none`.
    folded.or((operator == Operator::Add).then_some(Number::ZERO))
}

#[inline(never)]
fn count(group: GroupId, test: &Cond, scope: &Scope) -> usize {
    // Healers count the wounded, and most of a raid is not worth the test.
    let Some(most) = test.most_health_share().filter(|_| group == GroupId::PARTY) else {
        return scope.each(group).filter(|it| test.is_true(it)).count();
    };
    let mut count = 0;
    scope.world.stage.raid_frames().search(most, |it| {
        count += usize::from(test.is_true(&Scope { it: Some(it), ..*scope }));
        false
    });
    count
}

impl Who {
    #[inline(always)]
    fn actor(&self, scope: &Scope) -> Option<ActorId> {
        match self {
            Self::None => None,
            Self::Own => scope.own,
            Self::It => scope.it,
            Self::Named(actor) => scope.world.stage.find(*actor),
            Self::TargetOf(_) | Self::Other | Self::Giver => self.look_up(scope),
        }
    }

    #[inline(never)]
    fn look_up(&self, scope: &Scope) -> Option<ActorId> {
        let stage = &scope.world.stage;
        match self {
            Self::TargetOf(who) => stage.actor(who.actor(scope)?).target,
            Self::Other => stage.resolve(scope.occasion.other?),
            Self::Giver => stage.resolve(scope.occasion.giver?),
            Self::None | Self::Own | Self::It | Self::Named(_) => self.actor(scope),
        }
    }
}

impl Word {
    #[inline]
    fn keyword(&self, scope: &Scope) -> Option<Keyword> {
        let World { stage, pacing, .. } = scope.world;
        match self {
            Self::Const(keyword) => *keyword,
            Self::State(who) => Some(Keyword::State(stage.actor(who.actor(scope)?).state)),
            Self::Aggro(who) => stage.actor(who.actor(scope)?).aggro.map(Keyword::Aggro),
            Self::Phase(director) => Some(Keyword::Phase(pacing.directors()[*director].rules.phase())),
            Self::WaitingFor(director) => pacing.directors()[*director].rules.waiting_for().map(Keyword::Shortage),
        }
    }
}

#[inline(always)]
fn of_actor(number: ActorNumber, id: ActorId, world: &World) -> Number {
    let actor = world.stage.actor(id);
    match number {
        ActorNumber::Health | ActorNumber::MembersHealth => Number::from_milli(actor.health.milli()),
        ActorNumber::HealthShare | ActorNumber::MembersHealthShare => {
            Number::from_ten_thousandths(actor.health_share.ten_thousandths().into())
        }
        ActorNumber::Shield => Number::from_milli(actor.shield.milli()),
        ActorNumber::X => Number::from_milli(actor.pos.x),
        ActorNumber::Y => Number::from_milli(actor.pos.y),
        ActorNumber::Wounds => Number::whole(actor.wounds),
        ActorNumber::Entries => Number::whole(world.minds.entry_count(id) as u64),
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

fn of_director(number: DirectorNumber, director: &RunningDirector) -> Number {
    match number {
        DirectorNumber::Intensity => Number::whole(director.rules.highest().get()),
        DirectorNumber::Alive => Number::whole(director.alive),
        DirectorNumber::Wanted => Number::whole(director.rules.wanted()),
        DirectorNumber::Budget => Number::from_milli(director.rules.budget().milli()),
        DirectorNumber::Spawned => Number::whole(director.spawned),
        DirectorNumber::Peaks => Number::whole(director.peaks),
    }
}

#[inline(never)]
fn of_pair(number: PairNumber, one: &Who, other: &Who, scope: &Scope) -> Option<Number> {
    let (one, other, world) = (one.actor(scope)?, other.actor(scope)?, scope.world);
    let World { stage, minds, .. } = world;
    Some(match number {
        PairNumber::Threat => Number::whole(minds.entry(stage, one, other).map_or(0, |entry| entry.threat.milli())),
        PairNumber::Perceived => {
            Number::whole(minds.entry(stage, one, other).map_or(0, |entry| entry.perceived.milli()))
        }
        PairNumber::Rank => Number::whole(minds.rank(stage, one, other)? as u64),
        PairNumber::PathLength => path_length(world, one, stage.actor(other).pos)?,
        PairNumber::Distance => distance(stage.actor(one).pos, stage.actor(other).pos),
    })
}

fn path_length(world: &World, walker: ActorId, to: Point) -> Option<Number> {
    Some(Number::ratio(world.motion.path_cost(&world.stage, walker, to)?.into(), DistanceFields::STRAIGHT.into()))
}

fn distance(from: Point, to: Point) -> Number {
    // The root of the square is in thousandths. Multiplying by 100 first gives it one more decimal.
    Number::from_ten_thousandths(((to - from).length_squared().unsigned_abs() * 100).isqrt().into())
}
