//! The state of one actor's walking.

use aggro_rules::dice::Dice;
use aggro_rules::units::{Carry, Distance, Ratio, TickRate, Ticks};

use super::errand::{Errand, Progress};
use super::way::Way;
use crate::encounter::{ActorId, Moves};
use crate::fight::stage::{Actor, Stage};
use crate::words::Aggro;

#[derive(Clone)]
pub(super) struct Walk<'e> {
    pub(super) moves: &'e Moves,
    /// The index of the leg of its route that comes next.
    pub(super) waypoint: usize,
    /// When the latest `Wait` of its route ends. It takes its next step along the route on the tick after.
    pub(super) waits_until: Ticks,
    /// It is boxed because few actors have one, and a horde's walks should lie close together.
    pub(super) errand: Option<Box<Errand>>,
    /// The member that a hunting creature last chose to walk toward. It does not choose while it is on a detour.
    pub(super) hunted: Option<ActorId>,
    /// The dice that draw the member to hunt, where the director has `flow: false`.
    pub(super) hunt_dice: Dice,
    /// What rounding has left over from earlier steps (N4).
    carry: Carry,
    pub(super) way: Way,
    pub(super) course: Course,
}

/// Whom a creature walks toward and how fast, kept from one tick to the next. Nearly all creatures hunt or chase a
/// member, and mostly nothing about that changes between ticks but where the two stand.
#[derive(Clone, Copy)]
pub(super) struct Course {
    /// The course holds before this tick, for as long as the creature has this `revision`.
    pub(super) until: Ticks,
    pub(super) revision: u32,
    pub(super) toward: ActorId,
    /// In thousandths of a block a second. It is 0 during a cast, and a creature above 65.535 blocks gets no course.
    pub(super) speed: u16,
    /// Whether it holds only while `toward` is the nearest member in a straight line.
    pub(super) is_for_the_nearest: bool,
}

impl Course {
    pub(super) const NONE: Self =
        Self { until: Ticks::ZERO, revision: 0, toward: ActorId::new(0), speed: 0, is_for_the_nearest: false };

    #[inline(always)]
    pub(super) fn holds_for(&self, creature: &Actor, now: Ticks) -> bool {
        now < self.until && self.revision == creature.revision
    }
}

impl<'e> Walk<'e> {
    pub(super) fn new(moves: &'e Moves, hunt_dice: Dice) -> Self {
        Self {
            moves,
            waypoint: 0,
            waits_until: Ticks::ZERO,
            errand: None,
            hunted: None,
            hunt_dice,
            carry: Carry::default(),
            way: Way::default(),
            course: Course::NONE,
        }
    }

    /// Whether it is told to `Stay`, and is on no detour.
    #[inline]
    pub(super) fn always_stays(&self) -> bool {
        matches!(self.moves, Moves::Stay) && self.errand.is_none()
    }

    /// The member that it hunts, unless that one has fallen since it chose.
    #[inline(always)]
    pub(super) fn prey(&self, stage: &Stage) -> Option<ActorId> {
        let member = self.hunted?;
        stage.actor(member).stands().then_some(member)
    }

    pub(super) fn change_to(&mut self, moves: &'e Moves) {
        self.moves = moves;
        self.waypoint = 0;
        self.waits_until = Ticks::ZERO;
        self.set_errand(None);
    }

    pub(super) fn set_errand(&mut self, errand: Option<Errand>) {
        self.errand = errand.map(Box::new);
        self.way.forget();
    }

    pub(super) fn advance_errand(&mut self, now: Ticks) {
        self.set_errand(self.errand.as_ref().and_then(|errand| errand.advanced(now)));
    }

    /// If it takes no step because it waits at the end of a detour, until when. It ends a wait that is over.
    #[cold]
    pub(super) fn wait_on_errand(&mut self, now: Ticks) -> Option<Ticks> {
        let Progress::Waiting { until } = self.errand.as_ref()?.progress else { return None };
        if now > until {
            self.advance_errand(now);
        }
        (now <= until).then_some(until)
    }

    /// How far `speed` carries it on this tick.
    #[inline(always)]
    pub(super) fn step_length(&mut self, speed: Distance, rate: TickRate) -> Distance {
        Distance::from_milli(self.carry.pay(speed.milli(), Ticks::ONE, rate))
    }

    /// The same at the speed of its course.
    #[inline(always)]
    pub(super) fn step_on_course(&mut self, rate: TickRate) -> Distance {
        Distance::from_milli(self.carry.pay_one_tick(self.course.speed, rate))
    }

    pub(super) fn pass_waypoint(&mut self) {
        self.waypoint += 1;
        if self.waypoint == self.moves.legs().len() && self.moves.goes_round() {
            self.waypoint = 0;
        }
    }
}

/// An actor's speed in blocks a second, with its tags applied. A Journey creature with weak aggro walks at half speed
/// (J5).
#[inline(always)]
pub(super) fn speed_of(actor: &Actor) -> Distance {
    let speed = actor.tags.scale(actor.kind.speed, |tag| tag.speed);
    if actor.aggro == Some(Aggro::Weak) { speed * Ratio::percent(50) } else { speed }
}
