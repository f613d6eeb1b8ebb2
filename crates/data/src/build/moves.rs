//! Ways of moving (G4, W3).

use aggro_sim::encounter::{KindId, Leg, Moves};

use super::{Builder, every};
use crate::diagnostic::{Code, Problem};
use crate::names::Meaning;
use crate::schema::{self, At, Pause};

impl Builder<'_, '_> {
    /// `walkers` are the kinds that may be told to move this way.
    pub(super) fn moves(&mut self, moves: &At<schema::Moves>, walkers: &[KindId]) -> Option<Moves> {
        Some(match &moves.value {
            schema::Moves::Stay => Moves::Stay,
            schema::Moves::Chase => Moves::Chase,
            schema::Moves::Behind => Moves::Behind,
            schema::Moves::KeepAway(distance) => {
                let mut ranges = walkers
                    .iter()
                    .map(|&kind| &self.cast.drafts[kind])
                    .map(|draft| (draft.span, draft.record.range.unwrap_or(draft.record.reach)));
                if let Some((actor, range)) = ranges.find(|(_, range)| range.get() < distance.get()) {
                    let message =
                        format!("`KeepAway({})` is above the actor's `range` ({})", distance.written, range.written);
                    let problem = Problem::error(Code::OutOfRange, distance.span.or_later(range.span), message);
                    return self.problems.missing_beside(
                        actor,
                        &["range", "reach", "like"],
                        problem.help("raise its `range`, or keep a shorter distance"),
                    );
                }
                Moves::KeepAway(distance.get())
            }
            schema::Moves::Follow(name, distance) => match self.cast.resolve(name, name.span, self.problems)? {
                Meaning::Actor(leader) => Moves::Follow(leader, distance.get()),
                other => {
                    let problem = Problem::error(
                        Code::WrongType,
                        name.span,
                        format!("`Follow` needs an actor, not {}", other.describe()),
                    );
                    return self.problems.fail(problem.help("name one actor, such as \"tank\" or \"mage#1\""));
                }
            },
            schema::Moves::Route(legs) => Moves::Route(self.legs(legs)?),
            schema::Moves::Loop(legs) => Moves::Loop(self.legs(legs)?),
            schema::Moves::Advance(legs) => Moves::Advance(self.legs(legs)?),
            schema::Moves::Patrol(legs) => Moves::Patrol(self.legs(legs)?),
            schema::Moves::Kite(legs, distance) => Moves::Kite(self.legs(legs)?, distance.get()),
        })
    }

    fn legs(&mut self, legs: &[At<schema::Leg>]) -> Option<Vec<Leg>> {
        every(legs.iter().map(|leg| match &leg.value {
            schema::Leg::To(spot) => self.point(&At { value: spot.clone(), span: leg.span }).map(Leg::To),
            schema::Leg::Call(Pause::Wait(time)) => Some(Leg::Wait(self.ticks(*time))),
        }))
    }
}
