//! Selectors: first the candidates are filtered, then the word picks among them. Ties go to the earlier.

use aggro_rules::dice::Dice;
use aggro_rules::units::Ticks;
use smallvec::SmallVec;

use super::Fight;
use crate::encounter::{ActorId, Effects, GroupId, Pick, Pool, Role, Selector};
use crate::words::State;

pub(super) type Actors = SmallVec<[ActorId; 8]>;

impl Fight<'_> {
    /// Those whom `selector` means for `who`, among those that pass `accept`, in party or creature order.
    pub(super) fn select(
        &self,
        who: Option<ActorId>,
        selector: Selector,
        accept: impl Fn(ActorId) -> bool,
        dice: &mut Dice,
    ) -> Actors {
        let Selector::Among(pick, pool) = selector else {
            let target = who.and_then(|who| self.actors[who].target);
            return self.select_one(who, target, selector).into_iter().filter(|&id| accept(id)).collect();
        };
        let mut found = self.select_among(who, pick, pool, accept);
        pick.draw(&mut found, dice);
        found
    }

    /// For a selector that names one actor.
    #[inline(always)]
    pub(super) fn select_one(
        &self,
        who: Option<ActorId>,
        target: Option<ActorId>,
        selector: Selector,
    ) -> Option<ActorId> {
        match selector {
            Selector::Target => target,
            Selector::Own => who,
            Selector::Actor(actor) => self.find(actor),
            Selector::Among(..) => None,
        }
    }

    /// For `random` it gives all the candidates, to [`Pick::draw`] from. `accept` may have to look along a line of
    /// sight, so it is asked only about one that would be the best so far.
    #[inline(always)]
    pub(super) fn select_among(
        &self,
        who: Option<ActorId>,
        pick: Pick,
        pool: Pool,
        accept: impl Fn(ActorId) -> bool,
    ) -> Actors {
        let (actors, from) = (&self.actors, who.map(|who| self.actors[who].pos).unwrap_or_default());
        let (all, distance) = (self.pool(who, pool), |id: ActorId| (actors[id].pos - from).length_squared());
        let health = |id: ActorId| (actors[id].health.milli(), actors[id].kind.health.milli());
        let is_weaker = |one: (i64, i64), other: (i64, i64)| {
            i128::from(one.0) * i128::from(other.1) < i128::from(other.0) * i128::from(one.1)
        };
        let mut found = Actors::new();
        let best = match pick {
            Pick::All | Pick::Random => {
                all.iter().filter(|&&id| accept(id)).for_each(|&id| found.push(id));
                None
            }
            Pick::Nearest => first_best(all, distance, |one, other| one < other, accept),
            Pick::Farthest => first_best(all, distance, |one, other| one > other, accept),
            Pick::Weakest => first_best(all, health, is_weaker, accept),
        };
        best.into_iter().for_each(|best| found.push(best));
        found
    }

    #[inline]
    fn pool(&self, who: Option<ActorId>, pool: Pool) -> &[ActorId] {
        let in_party = who.is_some_and(|who| self.as_member(who).is_some());
        self.group(match pool {
            Pool::Group(group) => group,
            _ if (pool == Pool::Allies) == in_party => GroupId::PARTY,
            _ => GroupId::CREATURES,
        })
    }

    /// Whether these effects can land on an actor: a revival on a downed member, anything else on the standing.
    #[inline]
    pub(super) fn can_receive(&self, id: ActorId, effects: &Effects) -> bool {
        let state = self.actors[id].state;
        if effects.revive.is_some() { state == State::Down && self.as_member(id).is_some() } else { state.stands() }
    }

    /// A member picks its target at each whole second, and whenever it has none (A7).
    #[inline(never)]
    pub(super) fn refocus(&mut self, id: ActorId) {
        let (member, mut dice) = (&self.actors[id], self.actors[id].pick_dice.clone());
        let Role::Member { focus, .. } = member.kind.role else { return };
        if !member.stands() {
            return;
        }
        let can_focus = |other: ActorId| {
            let creature = &self.actors[other];
            self.as_member(other).is_none()
                && creature.stands()
                && creature.state != State::Evading
                && self.sees_within(id, other, member.kind.sight)
        };
        let found = self.select(Some(id), focus, can_focus, &mut dice);
        // Any other focus picks the same again for as long as the layout stays.
        if matches!(focus, Selector::Among(Pick::Weakest | Pick::Random, pool) if self.pool(Some(id), pool).len() > 1) {
            self.agenda.whole_second = self.whole_second_from(self.now + Ticks::ONE);
        }
        self.actors[id].pick_dice = dice;
        self.set_target(id, found.first().copied());
    }

    /// The standing member nearest to a creature as the crow flies.
    #[inline]
    pub(super) fn nearest_member(&self, creature: ActorId) -> Option<ActorId> {
        let from = self.actors[creature].pos;
        self.standing_members().min_by_key(|&id| (self.actors[id].pos - from).length_squared())
    }

    #[inline]
    pub(super) fn standing_members(&self) -> impl Iterator<Item = ActorId> {
        self.encounter.party().map(ActorId::from).filter(|&id| self.actors[id].stands())
    }
}

impl Pick {
    /// Leaves one of the candidates if the word is `random`.
    #[inline(always)]
    pub(super) fn draw(self, found: &mut Actors, dice: &mut Dice) {
        if self == Self::Random && !found.is_empty() {
            found[0] = found[dice.below(found.len() as u64) as usize];
            found.truncate(1);
        }
    }
}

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
