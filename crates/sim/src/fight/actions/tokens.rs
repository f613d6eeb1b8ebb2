//! Token pools (D8): how many actors may use an ability at once, and whose turn it is.

use std::collections::BTreeMap;

use aggro_rules::units::Ticks;

use crate::encounter::{Ability, ActorId, Encounter, IdVec, Name, PoolId};
use crate::event::Event;
use crate::fight::stage::Stage;
use crate::fight::world::World;

#[derive(Clone)]
pub(super) struct TokenPools {
    pools: IdVec<PoolId, Pool>,
}

impl TokenPools {
    pub(super) fn new(encounter: &Encounter) -> Self {
        Self { pools: vec![Pool::default(); encounter.pools.len()].into() }
    }

    pub(super) fn holders(&self, pool: PoolId) -> &[ActorId] {
        &self.pools[pool].holders
    }

    pub(super) fn has_one_free(&self, world: &World, pool: PoolId) -> bool {
        self.holders(pool).len() < capacity(world, pool)
    }

    /// A waiter keeps its place in the queue only by asking on every tick, so every tick is due while anyone waits.
    #[inline]
    pub(super) fn next_due(&self) -> Ticks {
        if self.pools.iter().all(|pool| pool.queue.is_empty()) { Ticks::NEVER } else { Ticks::ZERO }
    }

    /// Takes back the tokens of actors that are no longer busy, and drops the waiters that have stopped asking.
    #[inline]
    pub(super) fn begin_tick(&mut self, stage: &Stage) {
        for pool in &mut self.pools {
            pool.holders.retain(|&holder| stage.actor(holder).busy_until > stage.now());
            pool.drop_silent_waiters();
        }
    }

    /// Takes the token that an ability needs, or else queues the actor. Returns whether the ability may start.
    #[inline(always)]
    pub(super) fn take_for(&mut self, world: &mut World, id: ActorId, ability: &Ability) -> bool {
        let Some(pool) = ability.token else { return true };
        self.take(world, id, pool)
    }

    fn take(&mut self, world: &mut World, id: ActorId, pool_id: PoolId) -> bool {
        let (capacity, stage) = (capacity(world, pool_id), &mut world.stage);
        let (pool, name) = (&mut self.pools[pool_id], stage.actor(id).name);
        // `was_waiting` only keeps the event from being logged twice, so an unwatched run skips the look-up.
        let was_waiting = stage.log().wants_details() && pool.tickets.contains_key(&name);
        let is_served = pool.ask(id, name, capacity);
        if !is_served && !was_waiting {
            stage.log_detail(|_| Event::AwaitsToken { actor: name, pool: pool_id });
        }
        is_served
    }

    pub(super) fn give_back(&mut self, id: ActorId) {
        for pool in &mut self.pools {
            pool.holders.retain(|&holder| holder != id);
        }
    }
}

/// A pool that a director has closed has no tokens.
fn capacity(world: &World, pool: PoolId) -> usize {
    if world.pacing.closes(pool) { 0 } else { world.stage.encounter().pools[pool].capacity as usize }
}

#[derive(Clone, Default)]
struct Pool {
    holders: Vec<ActorId>,
    /// Longest waiting first, which is also the order of their tickets.
    queue: Vec<Waiter>,
    /// Each waiter's ticket, by which it is found in the queue.
    tickets: BTreeMap<Name, u64>,
    last_ticket: u64,
}

#[derive(Clone)]
struct Waiter {
    name: Name,
    ticket: u64,
    has_asked_this_tick: bool,
}

impl Pool {
    /// An actor is served when there are more free tokens than waiters ahead of it. Returns whether it was.
    fn ask(&mut self, id: ActorId, name: Name, capacity: usize) -> bool {
        let place = self.tickets.get(&name).map(|ticket| self.queue.partition_point(|waiter| waiter.ticket < *ticket));
        let is_served = capacity.saturating_sub(self.holders.len()) > place.unwrap_or(self.queue.len());
        if is_served {
            self.holders.push(id);
        }
        match (is_served, place) {
            (true, Some(place)) => {
                self.queue.remove(place);
                self.tickets.remove(&name);
            }
            (true, None) => {}
            (false, Some(place)) => self.queue[place].has_asked_this_tick = true,
            (false, None) => {
                self.last_ticket += 1;
                self.tickets.insert(name, self.last_ticket);
                self.queue.push(Waiter { name, ticket: self.last_ticket, has_asked_this_tick: true });
            }
        }
        is_served
    }

    /// Drops from the queue each waiter that did not ask on the previous tick.
    fn drop_silent_waiters(&mut self) {
        self.queue.retain_mut(|waiter| {
            let stays = std::mem::take(&mut waiter.has_asked_this_tick);
            if !stays {
                self.tickets.remove(&waiter.name);
            }
            stays
        });
    }
}
