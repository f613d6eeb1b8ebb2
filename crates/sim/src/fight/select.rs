//! Selectors: first the candidates are filtered, then the word picks among them. Ties go to the earlier.

use std::cmp::Reverse;

use aggro_rules::dice::Dice;
use aggro_rules::units::Ticks;
use smallvec::SmallVec;

use super::{Actor, Fight};
use crate::encounter::{ActorId, Effects, GroupId, Pick, Pool, Role, Selector};
use crate::words::State;

pub(super) type Actors = SmallVec<[ActorId; 8]>;

impl Fight<'_> {
    /// The actors that `selector` could mean for `who` and that pass `accept`, in party or creature order.
    #[inline]
    pub(super) fn candidates(
        &self,
        who: Option<ActorId>,
        selector: Selector,
        accept: impl Fn(ActorId) -> bool,
    ) -> Actors {
        let single = match selector {
            Selector::Own => who,
            Selector::Target => who.and_then(|who| self.actors[who].target),
            Selector::Actor(actor) => self.find(actor),
            Selector::Among(_, pool) => {
                let in_party = who.is_some_and(|who| self.as_member(who).is_some());
                let group = match pool {
                    Pool::Group(group) => group,
                    _ if (pool == Pool::Allies) == in_party => GroupId::PARTY,
                    _ => GroupId::CREATURES,
                };
                return self.group(group).iter().copied().filter(|&id| accept(id)).collect();
            }
        };
        single.into_iter().filter(|&id| accept(id)).collect()
    }

    /// Whether these effects can land on an actor: a revival on a downed member, anything else on the standing.
    #[inline]
    pub(super) fn can_receive(&self, id: ActorId, effects: &Effects) -> bool {
        let state = self.actors[id].state;
        if effects.revive.is_some() { state == State::Down && self.as_member(id).is_some() } else { state.stands() }
    }

    /// Leaves only those that the selector's word picks.
    #[inline]
    pub(super) fn narrow(&self, who: Option<ActorId>, selector: Selector, candidates: &mut Actors, dice: &mut Dice) {
        let Selector::Among(pick, _) = selector else { return };
        if candidates.len() <= 1 {
            return;
        }
        let from = who.map(|who| self.actors[who].pos).unwrap_or_default();
        let distance = |id: &ActorId| (self.actors[*id].pos - from).length_squared();
        let all = candidates.iter().copied();
        let picked = match pick {
            Pick::All => return,
            Pick::Nearest => all.min_by_key(distance),
            Pick::Farthest => all.min_by_key(|id| Reverse(distance(id))),
            Pick::Weakest => all.min_by(|&one, &other| compare_health_shares(&self.actors[one], &self.actors[other])),
            Pick::Random => Some(candidates[dice.below(candidates.len() as u64) as usize]),
        };
        candidates.clear();
        candidates.extend(picked);
    }

    /// A member picks its target at each whole second, and whenever it has none (A7).
    #[inline]
    pub(super) fn refocus(&mut self, id: ActorId) {
        let member = &self.actors[id];
        let Role::Member { focus, .. } = member.kind.role else { return };
        if !member.stands() {
            return;
        }
        let mut found = self.candidates(Some(id), focus, |other| {
            let creature = &self.actors[other];
            self.as_member(other).is_none()
                && creature.stands()
                && creature.state != State::Evading
                && self.sees_within(id, other, member.kind.sight)
        });
        // Any other focus picks the same again for as long as the layout stays.
        if found.len() > 1 && matches!(focus, Selector::Among(Pick::Weakest | Pick::Random, _)) {
            self.agenda.whole_second = self.whole_second_from(self.now + Ticks::ONE);
        }
        let mut dice = member.pick_dice.clone();
        self.narrow(Some(id), focus, &mut found, &mut dice);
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

fn compare_health_shares(one: &Actor, other: &Actor) -> std::cmp::Ordering {
    let scaled = |a: &Actor, b: &Actor| i128::from(a.health.milli()) * i128::from(b.kind.health.milli());
    scaled(one, other).cmp(&scaled(other, one))
}
