//! Token pools (D8): how many may use an ability at once, and whose turn it is.

use std::collections::BTreeMap;

use super::Fight;
use crate::encounter::{ActorId, Name, PoolId};
use crate::event::Event;

#[derive(Clone, Default)]
pub(super) struct Pool {
    holders: Vec<ActorId>,
    /// Longest waiting first, which is the order of their tickets.
    waiters: Vec<Waiter>,
    tickets: BTreeMap<Name, u64>,
    next_ticket: u64,
}

#[derive(Clone)]
struct Waiter {
    name: Name,
    ticket: u64,
    refused_this_tick: bool,
}

impl Pool {
    /// An asker is served when there are more free places than waiters ahead of it.
    fn ask(&mut self, id: ActorId, name: Name, free: usize) -> bool {
        let place =
            self.tickets.get(&name).map(|ticket| self.waiters.partition_point(|waiter| waiter.ticket < *ticket));
        let is_served = free > place.unwrap_or(self.waiters.len());
        match (is_served, place) {
            (true, Some(place)) => drop(self.tickets.remove(&self.waiters.remove(place).name)),
            (true, None) => {}
            (false, Some(place)) => self.waiters[place].refused_this_tick = true,
            (false, None) => {
                self.next_ticket += 1;
                self.tickets.insert(name, self.next_ticket);
                self.waiters.push(Waiter { name, ticket: self.next_ticket, refused_this_tick: true });
            }
        }
        self.holders.extend(is_served.then_some(id));
        is_served
    }

    /// Only those refused on the previous tick keep their turn.
    fn begin_tick(&mut self) {
        self.waiters.retain_mut(|waiter| {
            let stays = std::mem::take(&mut waiter.refused_this_tick);
            if !stays {
                self.tickets.remove(&waiter.name);
            }
            stays
        });
    }
}

impl Fight<'_> {
    pub fn token_holders(&self, pool: PoolId) -> &[ActorId] {
        &self.pools[pool].holders
    }

    pub(super) fn ask_for_token(&mut self, id: ActorId, pool: PoolId) -> bool {
        let is_closed =
            self.directors.iter().any(|director| director.setup.closes.contains(&(director.rules.phase(), pool)));
        let capacity = if is_closed { 0 } else { self.encounter.pools[pool].capacity as usize };
        let (name, free) = (self.actors[id].name, capacity.saturating_sub(self.pools[pool].holders.len()));
        let was_waiting = self.log.wants_details() && self.pools[pool].tickets.contains_key(&name);
        let is_served = self.pools[pool].ask(id, name, free);
        if !is_served {
            self.agenda.play_by(self.now);
        }
        if !is_served && !was_waiting {
            self.log.detail(|| Event::AwaitsToken { actor: name, pool });
        }
        is_served
    }

    pub(super) fn return_token(&mut self, id: ActorId) {
        self.pools.iter_mut().for_each(|pool| pool.holders.retain(|&holder| holder != id));
    }

    /// A token is held until its user is no longer busy.
    #[inline]
    pub(super) fn advance_pools(&mut self) {
        for pool in &mut self.pools {
            pool.holders.retain(|&holder| self.kits[holder].busy_until > self.now);
            pool.begin_tick();
            if !pool.waiters.is_empty() {
                self.agenda.play_by(self.now);
            }
        }
    }
}
