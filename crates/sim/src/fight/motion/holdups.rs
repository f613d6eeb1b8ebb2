//! Finds those who are getting nowhere: a party on its route, and a spawn in search of the party.

use aggro_rules::units::{Distance, Ticks};

use super::goal;
use super::walk::Walk;
use crate::encounter::{ActorId, IdVec, Moves};
use crate::fight::stage::{Origin, Stage};
use crate::finding::{HELD_ON_ROUTE, Holdup, NO_CONTACT, Symptom};
use crate::ground::Point;
use crate::reasons::{Heading, Standstill};
use crate::words::State;

/// The party's progress is looked at on the multiples of this many seconds.
const SECONDS_BETWEEN_LOOKS: u32 = 10;
/// A member that passes no waypoint has still got on if it is further from where it was than it walks in this many
/// seconds. Chasing a creature seldom takes it that far.
const SECONDS_OF_PROGRESS: i64 = 5;

#[derive(Clone)]
pub(super) struct Holdups {
    /// No spawn has hunted for too long before this tick.
    hunters_due: Ticks,
    party_due: Ticks,
    /// For each member that has a route left, by party order, where it last made progress.
    marks: Vec<Option<Mark>>,
}

#[derive(Clone, Copy)]
struct Mark {
    since: Ticks,
    pos: Point,
    waypoint: Point,
    /// What it was last seen to be held by.
    holdup: Holdup,
}

impl Holdups {
    pub(super) fn new() -> Self {
        Self { hunters_due: Ticks::NEVER, party_due: Ticks::NEVER, marks: Vec::new() }
    }

    #[inline]
    pub(super) fn next_due(&self) -> Ticks {
        self.hunters_due.min(self.party_due)
    }

    /// Call it when an actor enters the fight, or is given other `moves`.
    pub(super) fn follow(&mut self, stage: &Stage, id: ActorId, moves: &Moves) {
        let rate = stage.encounter().tick_rate;
        if stage.is_member(id) && matches!(moves, Moves::Route(_) | Moves::Advance(_)) {
            let period = rate.seconds(SECONDS_BETWEEN_LOOKS).get();
            self.party_due = Ticks::new(stage.now().get().next_multiple_of(period));
        } else if stage.actor(id).origin != Origin::Declared {
            self.hunters_due = self.hunters_due.min(stage.actor(id).start + rate.seconds(NO_CONTACT));
        }
    }

    #[cold]
    pub(super) fn look(&mut self, stage: &mut Stage, walks: &IdVec<ActorId, Walk>) {
        if stage.now() >= self.hunters_due {
            self.look_at_hunters(stage, walks);
        }
        if stage.now() >= self.party_due {
            self.look_at_party(stage, walks);
        }
    }

    /// A hunter is not reported if the whole party is down, since it then has nobody to find.
    fn look_at_hunters(&mut self, stage: &mut Stage, walks: &IdVec<ActorId, Walk>) {
        self.hunters_due = Ticks::NEVER;
        stage.for_each_standing_creature(|stage, id| {
            let (actor, now) = (stage.actor(id), stage.now());
            let overdue_at = actor.start + stage.encounter().tick_rate.seconds(NO_CONTACT);
            if actor.state != State::Hunting || actor.engagements > 0 || overdue_at < now {
                return;
            }
            if overdue_at > now {
                self.hunters_due = self.hunters_due.min(overdue_at);
            } else if stage.standing_members().next().is_some() {
                stage.report(Symptom::NoContact {
                    creature: actor.name,
                    kind: actor.kind.id,
                    is_moving: goal::of(stage, id, &walks[id]).is_ok(),
                    is_rooted: actor.kind.moves == Moves::Stay || actor.kind.speed == Distance::ZERO,
                });
            }
        });
    }

    fn look_at_party(&mut self, stage: &mut Stage, walks: &IdVec<ActorId, Walk>) {
        let (encounter, now) = (stage.encounter(), stage.now());
        let waypoint_of = |id: ActorId| match walks[id].moves {
            Moves::Route(legs) | Moves::Advance(legs) => {
                legs.iter().skip(walks[id].waypoint).find_map(|leg| leg.point())
            }
            _ => None,
        };
        let party = || encounter.party().map(ActorId::from);
        self.marks.resize(encounter.members.into(), None);
        for (id, mark) in party().zip(&mut self.marks) {
            let is_under_way = stage.actor(id).stands() && now >= stage.actor(id).start;
            let waypoint = waypoint_of(id).filter(|_| is_under_way);
            *mark = waypoint.map(|waypoint| Mark::updated(*mark, stage, id, &walks[id], waypoint));
        }
        let has_route_left = party().any(|id| waypoint_of(id).is_some());
        self.party_due =
            if has_route_left { now + encounter.tick_rate.seconds(SECONDS_BETWEEN_LOOKS) } else { Ticks::NEVER };

        let travellers = || party().zip(&self.marks).filter_map(|(id, mark)| Some((id, (*mark)?)));
        let is_held = |(id, mark): (ActorId, Mark)| {
            now - mark.since >= encounter.tick_rate.seconds(HELD_ON_ROUTE) && !is_winning(stage, id, now - mark.since)
        };
        if travellers().all(is_held)
            && let Some((id, Mark { waypoint, holdup, .. })) = travellers().next()
        {
            stage.report(Symptom::HeldOnRoute { member: stage.actor(id).name, waypoint, by: holdup });
            self.party_due = Ticks::NEVER;
        }
    }
}

impl Mark {
    fn updated(earlier: Option<Self>, stage: &Stage, id: ActorId, walk: &Walk, waypoint: Point) -> Self {
        let member = stage.actor(id);
        let room = Distance::from_milli(member.kind.speed.milli() * SECONDS_OF_PROGRESS);
        let fresh = Self { since: stage.now(), pos: member.pos, waypoint, holdup: Holdup::SentBack };
        let mark = earlier.filter(|mark| mark.waypoint == waypoint && mark.pos.is_within(member.pos, room));
        let mark = mark.unwrap_or(fresh);
        let holdup = match goal::heading(stage, id, walk) {
            // It has been told to, so it is not being held.
            Ok(Heading::Detour(_)) | Err(Standstill::Waiting { .. }) => return fresh,
            Ok(Heading::Waypoint(_)) => None,
            Err(Standstill::NoPath(Heading::Waypoint(_))) => Some(Holdup::NoPath),
            Err(Standstill::NoSpeed(Heading::Waypoint(_))) => Some(Holdup::NoSpeed),
            Err(Standstill::HeldByCast(Heading::Waypoint(_))) => Some(Holdup::Casting),
            _ => stage.name_of(member.target).map(Holdup::Fighting),
        };
        Self { holdup: holdup.unwrap_or(mark.holdup), ..mark }
    }
}

/// Whether a member is in a boss fight that is going somewhere: its target is a declared creature, which has lost a
/// quarter of its health for every [`HELD_ON_ROUTE`] seconds that the member has been `held`.
fn is_winning(stage: &Stage, member: ActorId, held: Ticks) -> bool {
    let time_for_all = 4 * stage.encounter().tick_rate.seconds(HELD_ON_ROUTE).get();
    stage.actor(member).target.map(|target| stage.actor(target)).is_some_and(|target| {
        let (lost, full) = ((target.kind.health - target.health).milli(), target.kind.health.milli());
        target.origin == Origin::Declared
            && i128::from(lost) * i128::from(time_for_all) >= i128::from(full) * i128::from(held.get())
    })
}
