//! Walking: where an actor wants to go (G4), and its step there (G3).

use aggro_rules::units::{Carry, Distance, Ticks};

use super::Fight;
use super::decide::Mind;
use crate::encounter::{ActorId, Moves};
use crate::words::State;
use crate::world::Point;

#[derive(Clone)]
pub(super) struct Walk<'e> {
    moves: &'e Moves,
    carry: Carry,
}

impl<'e> Walk<'e> {
    pub(super) fn new(moves: &'e Moves) -> Self {
        Self { moves, carry: Carry::default() }
    }

    pub(super) fn change_to(&mut self, moves: &'e Moves) {
        self.moves = moves;
    }
}

impl Fight<'_> {
    pub fn has_somewhere_to_go(&self, id: ActorId) -> bool {
        self.actors[id].stands() && self.goal(id).is_some()
    }

    fn goal(&self, id: ActorId) -> Option<Point> {
        let (actor, moves) = (&self.actors[id], self.walks[id].moves);
        match actor.state {
            State::Evading => return Some(actor.home),
            _ if *moves == Moves::Stay => return None,
            State::Hunting => return self.nearest_member(id).map(|member| self.actors[member].pos),
            _ => {}
        }
        let target = actor.target.filter(|&target| self.as_member(id).is_some() || self.can_reach(id, target))?;
        Some(self.actors[target].pos).filter(|&goal| !actor.pos.is_within(goal, actor.kind.range))
    }

    pub(super) fn walk(&mut self, id: ActorId) {
        self.remember_facing(id);
        let actor = &self.actors[id];
        let evading = actor.state == State::Evading;
        let Some(goal) = self.goal(id).filter(|_| evading || self.now > actor.start) else { return };
        let mut speed = actor.kind.speed;
        if let (true, Mind::Table(_, rules)) = (evading, &self.minds[id]) {
            speed = speed * rules.profile.evade.return_speed_mult;
        }
        speed = actor.tags.scale(speed, |tag| tag.speed);
        let step = Distance::from_milli(self.walks[id].carry.pay(speed.milli(), Ticks::ONE, self.encounter.tick_rate));
        let actor = &mut self.actors[id];
        let way = goal - actor.pos;
        let arrives = actor.pos.is_within(goal, step) || (evading && speed == Distance::ZERO);
        actor.pos = if arrives { goal } else { actor.pos + way.resized(step) };
        if way != Point::ZERO && step > Distance::ZERO && actor.target.is_none() {
            actor.facing = way;
        }
    }
}
