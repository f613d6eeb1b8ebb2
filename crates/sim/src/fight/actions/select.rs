//! Selectors, such as `"weakest ally"`. The allies are filtered first, and then the weakest of those left is picked. A
//! tie goes to the actor that comes earlier in party or creature order.

use aggro_rules::dice::Dice;
use smallvec::SmallVec;

use crate::encounter::{ActorId, Candidates, Effects, GroupId, Pick, Selector};
use crate::fight::stage::Stage;
use crate::words::State;

pub(in crate::fight) type Actors = SmallVec<[ActorId; 8]>;

/// The actors that `selector` means for `who`, among those that pass `accept`. The dice are rolled only if some do.
pub(in crate::fight) fn select(
    stage: &Stage,
    who: Option<ActorId>,
    selector: Selector,
    accept: impl Fn(ActorId) -> bool,
    dice: &mut Dice,
) -> Actors {
    let Selector::Among(pick, candidates) = selector else {
        let target = who.and_then(|who| stage.actor(who).target);
        return one(stage, who, target, selector).into_iter().filter(|&id| accept(id)).collect();
    };
    let mut found = among(stage, who, pick, candidates, accept);
    draw(pick, &mut found, dice);
    found
}

/// Whether these effects can land on an actor: a revival on a downed member, and anything else on one that stands.
#[inline]
pub(in crate::fight) fn can_receive(stage: &Stage, id: ActorId, effects: &Effects) -> bool {
    let state = stage.actor(id).state;
    if effects.revives() { state == State::Down && stage.is_member(id) } else { state.stands() }
}

/// Resolves a selector that names one actor. `target` is what the word `target` means here.
#[inline(always)]
pub(super) fn one(stage: &Stage, who: Option<ActorId>, target: Option<ActorId>, selector: Selector) -> Option<ActorId> {
    match selector {
        Selector::Target => target,
        Selector::Own => who,
        Selector::Actor(actor) => stage.find(actor),
        Selector::Among(..) => None,
    }
}

/// Resolves a selector that picks among a group. With `random` it returns all that pass, for the caller to [`draw`]
/// from.
#[inline(always)]
pub(super) fn among(
    stage: &Stage,
    who: Option<ActorId>,
    pick: Pick,
    among: Candidates,
    accept: impl Fn(ActorId) -> bool,
) -> Actors {
    let (all, from) = (candidates(stage, who, among), who.map(|who| stage.actor(who).pos).unwrap_or_default());
    let distance = |id| (stage.actor(id).pos - from).length_squared();
    let health_share = |id| (stage.actor(id).health.milli(), stage.actor(id).kind.health.milli());
    // The two fractions are compared exactly, by multiplying across.
    let is_weaker = |(left, full): (i64, i64), (others_left, others_full): (i64, i64)| {
        i128::from(left) * i128::from(others_full) < i128::from(others_left) * i128::from(full)
    };
    let mut found = Actors::new();
    let best = match pick {
        Pick::All | Pick::Random => {
            all.iter().filter(|&&id| accept(id)).for_each(|&id| found.push(id));
            None
        }
        Pick::Nearest => first_best(all, distance, |one, other| one < other, accept),
        Pick::Farthest => first_best(all, distance, |one, other| one > other, accept),
        Pick::Weakest => first_best(all, health_share, is_weaker, accept),
    };
    if let Some(best) = best {
        found.push(best);
    }
    found
}

/// Keeps one of `found`, drawn by the dice, if `pick` is `random`.
#[inline(always)]
pub(super) fn draw(pick: Pick, found: &mut Actors, dice: &mut Dice) {
    if pick == Pick::Random && !found.is_empty() {
        found[0] = found[dice.below(found.len() as u64) as usize];
        found.truncate(1);
    }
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
