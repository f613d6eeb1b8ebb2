//! Selectors, such as `"weakest ally"` (S1, S2). The allies are filtered first, and then the weakest of those left is picked. A
//! tie goes to the actor that comes earlier in party or creature order.

use std::cmp::Reverse;

use aggro_rules::dice::Dice;
use smallvec::SmallVec;

use super::action::Viewpoint;
use crate::encounter::{ActorId, Candidates, Cause, Effects, GroupId, Order, Pick, Ranking, Selector};
use crate::event::Event;
use crate::expr::{Cond, Number};
use crate::fight::stage::Stage;
use crate::fight::world::World;
use crate::ground::Point;
use crate::reasons::{Candidate, Unfitness};
use crate::words::State;

pub(in crate::fight) type Actors = SmallVec<[ActorId; 8]>;

/// The actors that `selector` means, among those that pass `accept`. The dice are rolled only if some do.
#[inline(always)]
pub(in crate::fight) fn select(
    world: &World,
    view: &Viewpoint,
    selector: &Selector,
    accept: impl Fn(ActorId) -> bool + Copy,
    dice: &mut Dice,
) -> Actors {
    let mut found = Actors::new();
    if let Some(part) = shortlist(world, view, selector, accept, &mut found) {
        draw(part, &mut found, dice);
    }
    found
}

/// As [`select`], without the dice: for a random selector, `found` gets all that it could [`draw`]. Returns the first
/// selector of a list that finds anybody, or `None` if none does.
#[inline(always)]
pub(super) fn shortlist<'s>(
    world: &World,
    view: &Viewpoint,
    selector: &'s Selector,
    accept: impl Fn(ActorId) -> bool + Copy,
    found: &mut Actors,
) -> Option<&'s Selector> {
    for part in selector.parts() {
        match part {
            Selector::Among(pick, candidates) => among(&world.stage, view.own, *pick, *candidates, accept, found),
            Selector::Ranked(ranking) => ranked(world, view, ranking, &accept, found),
            _ => one(world, view, part).into_iter().filter(|&id| accept(id)).for_each(|id| found.push(id)),
        }
        if !found.is_empty() {
            return Some(part);
        }
    }
    None
}

/// The recipients of a line, a `then` or a reaction, which ignore range and sight.
#[inline(always)]
pub(in crate::fight) fn recipients(
    world: &World,
    view: &Viewpoint,
    on: &Selector,
    when: Option<&Cond>,
    effects: &Effects,
    dice: &mut Dice,
) -> Actors {
    select(world, view, on, |it| unfitness(world, view, when, effects, it).is_none(), dice)
}

/// Why [`recipients`] leaves an actor out.
#[inline(always)]
pub(in crate::fight) fn unfitness(
    world: &World,
    view: &Viewpoint,
    when: Option<&Cond>,
    effects: &Effects,
    it: ActorId,
) -> Option<Unfitness> {
    if !can_receive(&world.stage, it, effects) {
        return Some(Unfitness::WrongState);
    }
    when.is_some_and(|when| !when.holds(view.scope(world, Some(it)))).then_some(Unfitness::WhenFails)
}

/// Whether these effects can land on an actor: a revival on a downed member, and anything else on one that stands.
#[inline]
pub(in crate::fight) fn can_receive(stage: &Stage, id: ActorId, effects: &Effects) -> bool {
    let state = stage.actor(id).state;
    if effects.revives() { state == State::Down && stage.is_member(id) } else { state.stands() }
}

/// Resolves a selector that names one actor.
#[inline(always)]
pub(super) fn one(world: &World, view: &Viewpoint, selector: &Selector) -> Option<ActorId> {
    match selector {
        Selector::Target => view.target(world),
        Selector::Own => view.own,
        Selector::Actor(actor) => world.stage.find(*actor),
        Selector::Other => world.stage.resolve(view.occasion.other?),
        Selector::Giver => world.stage.resolve(view.occasion.giver?),
        Selector::Among(..) | Selector::Ranked(_) | Selector::Fallbacks(_) => None,
    }
}

/// All the actors that a selector chooses among, fit or not.
pub(super) fn considered(world: &World, view: &Viewpoint, part: &Selector) -> Vec<ActorId> {
    match part {
        Selector::Among(_, among) => candidates(&world.stage, view.own, *among).to_vec(),
        Selector::Ranked(ranking) => candidates(&world.stage, view.own, ranking.among).to_vec(),
        _ => Vec::from_iter(one(world, view, part)),
    }
}

#[inline(always)]
fn among(
    stage: &Stage,
    who: Option<ActorId>,
    pick: Pick,
    among: Candidates,
    accept: impl Fn(ActorId) -> bool,
    found: &mut Actors,
) {
    let (all, from) = (candidates(stage, who, among), who.map(|who| stage.actor(who).pos).unwrap_or_default());
    let distance = |id| (stage.actor(id).pos - from).length_squared();
    let health_share = |id| (stage.actor(id).health.milli(), stage.actor(id).kind.health.milli());
    // The two fractions are compared exactly, by multiplying across.
    let is_weaker = |(left, full): (i64, i64), (others_left, others_full): (i64, i64)| {
        i128::from(left) * i128::from(others_full) < i128::from(others_left) * i128::from(full)
    };
    let best = match pick {
        Pick::All | Pick::Random => {
            for &id in all {
                if accept(id) {
                    found.push(id);
                }
            }
            None
        }
        Pick::Nearest => nearest(stage, all, from, &accept),
        Pick::Farthest => first_best(all, distance, |one, other| one > other, accept),
        Pick::Weakest => first_best(all, health_share, is_weaker, accept),
    };
    if let Some(best) = best {
        found.push(best);
    }
}

/// Mostly the very nearest is accepted, and then no other line of sight has to be traced.
#[inline(never)]
fn nearest(stage: &Stage, all: &[ActorId], from: Point, accept: &dyn Fn(ActorId) -> bool) -> Option<ActorId> {
    let distance = |id| (stage.actor(id).pos - from).length_squared();
    let very_nearest = first_best(all, distance, |one, other| one < other, |_| true)?;
    if accept(very_nearest) {
        return Some(very_nearest);
    }
    first_best(all, distance, |one, other| one < other, |id| id != very_nearest && accept(id))
}

#[inline(never)]
fn ranked(world: &World, view: &Viewpoint, ranking: &Ranking, accept: &dyn Fn(ActorId) -> bool, found: &mut Actors) {
    let all = candidates(&world.stage, view.own, ranking.among).iter().copied();
    let fit = all.filter(|&id| accept(id) && meets_condition(world, view, ranking, id));
    match ranking.order {
        Order::Random => found.extend(fit),
        Order::AsListed => found.extend(fit.take(ranking.take as usize)),
        Order::Highest(_) => {
            let mut scored: SmallVec<[_; 8]> = fit.map(|id| (Reverse(score(world, view, ranking, id)), id)).collect();
            scored.sort_by_key(|&(score, _)| score);
            found.extend(scored.into_iter().take(ranking.take as usize).map(|(_, id)| id));
        }
    }
}

/// Whether an actor passes a ranked selector's `where`.
pub(super) fn meets_condition(world: &World, view: &Viewpoint, ranking: &Ranking, it: ActorId) -> bool {
    ranking.condition.as_ref().is_none_or(|condition| condition.holds(view.scope(world, Some(it))))
}

/// An actor's `by`.
fn score(world: &World, view: &Viewpoint, ranking: &Ranking, it: ActorId) -> Option<Number> {
    if let Order::Highest(by) = &ranking.order { by.value(view.scope(world, Some(it))) } else { None }
}

/// Tells an observer how each candidate of a ranked selector fared. Call it before anything lands on the `picked`.
#[inline(always)]
pub(in crate::fight) fn log_rankings(
    world: &mut World,
    view: &Viewpoint,
    selector: &Selector,
    cause: Option<Cause>,
    picked: &[ActorId],
    unfitness: impl Fn(&World, ActorId) -> Option<Unfitness>,
) {
    if !world.stage.log().wants_details() {
        return;
    }
    for part in selector.parts() {
        if let Selector::Ranked(ranking) = part {
            let fare = |&id: &ActorId| {
                let fault = unfitness(world, id)
                    .or_else(|| (!meets_condition(world, view, ranking, id)).then_some(Unfitness::WhereFails));
                let standing = fault.map_or_else(|| Ok(score(world, view, ranking, id)), Err);
                Candidate {
                    name: world.stage.actor(id).name,
                    is_picked: standing.is_ok() && picked.contains(&id),
                    standing,
                }
            };
            let candidates = candidates(&world.stage, view.own, ranking.among).iter().map(fare).collect();
            world.stage.log_detail(|stage| Event::Ranked { chooser: stage.name_of(view.own), cause, candidates });
        }
        if shortlist(world, view, part, |id| unfitness(world, id).is_none(), &mut Actors::new()).is_some() {
            break;
        }
    }
}

/// If the selector is a random one, keeps as many of its shortlist as it takes, drawn by the dice.
#[inline(always)]
pub(super) fn draw(part: &Selector, found: &mut Actors, dice: &mut Dice) {
    let take = match part {
        Selector::Among(Pick::Random, _) => 1,
        Selector::Ranked(ranking) if matches!(ranking.order, Order::Random) => ranking.take as usize,
        _ => return,
    };
    for place in 0..take.min(found.len()) {
        let drawn = place + dice.below((found.len() - place) as u64) as usize;
        found.swap(place, drawn);
    }
    found.truncate(take);
}

/// The actors that the second word of a selector means for `who`, standing or not.
#[inline]
pub(super) fn candidates<'a>(stage: &'a Stage, who: Option<ActorId>, among: Candidates) -> &'a [ActorId] {
    let is_member = who.is_some_and(|who| stage.is_member(who));
    stage.group(match (among, is_member) {
        (Candidates::Group(group), _) => group,
        (Candidates::Allies, true) | (Candidates::Enemies, false) => GroupId::PARTY,
        (Candidates::Allies, false) | (Candidates::Enemies, true) => GroupId::CREATURES,
    })
}

/// The accepted actor with the best key, and the first of them on a tie. `accept` may have to trace a line of sight, so
/// it is asked only about an actor that would be the best so far.
#[inline(always)]
fn first_best<K: Copy>(
    all: &[ActorId],
    key: impl Fn(ActorId) -> K,
    is_better: impl Fn(K, K) -> bool,
    accept: impl Fn(ActorId) -> bool,
) -> Option<ActorId> {
    let mut rest = all.iter().copied();
    let mut best = rest.find(|&id| accept(id))?;
    let mut best_key = key(best);
    for id in rest {
        if is_better(key(id), best_key) && accept(id) {
            (best, best_key) = (id, key(id));
        }
    }
    Some(best)
}
