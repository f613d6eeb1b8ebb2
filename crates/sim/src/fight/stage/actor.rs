//! One actor in a fight.

use aggro_rules::units::{Distance, Points, Ratio, Ticks};

use super::tags::WornTags;
use super::vars::Vars;
use crate::encounter::{
    AbilityName, ActorId, DirectorId, Encounter, Kind, Mark, Moves, NOTICE_RADIUS, Name, Role, Stimulus, TagId,
};
use crate::ground::{CellInfo, Ground, Point, Walker};
use crate::reasons::Hindrance;
use crate::words::{Aggro, State};

/// One member or creature. Any code may read the fields, but only the stage holds a `&mut Actor`, so every change goes
/// through its setters.
#[derive(Clone)]
pub struct Actor<'e> {
    pub name: Name,
    pub kind: &'e Kind,
    pub origin: Origin,
    /// The tick on which it entered the fight.
    pub born: Ticks,
    /// When it begins to move and act.
    pub start: Ticks,
    pub state: State,
    pub target: Option<ActorId>,
    /// The grounds on which a creature has its target.
    pub aggro: Option<Aggro>,
    pub health: Points,
    /// The share of its full health that is left, rounded down. Healers look at this for a whole raid, again and again.
    pub health_share: Ratio,
    /// How much more damage its shield absorbs.
    pub shield: Points,
    pub(super) shield_until: Ticks,
    pub wounds: u32,
    pub pos: Point,
    /// Where a creature's leash is tied, and where it returns to when it evades.
    pub home: Point,
    pub totals: Totals,
    /// How often it has engaged, and when it last did.
    pub(in crate::fight) engagements: u32,
    pub(in crate::fight) engaged_at: Ticks,
    /// When it last stopped standing, and when it last came home from evading; `NEVER` if it has not.
    pub(super) fell_at: Ticks,
    pub(in crate::fight) came_home_at: Ticks,
    pub(super) is_patrolling: bool,
    pub(super) vars: Vars<'e>,
    pub(in crate::fight) cell_info: CellInfo,
    /// The way it faced when that was last worked out. `Stage::facing` gives the way it faces now.
    pub(super) last_facing: Point,
    pub(in crate::fight) tags: WornTags<'e>,
    /// It can start no ability before this tick.
    pub(in crate::fight) busy_until: Ticks,
    pub(in crate::fight) cast: Option<Cast>,
    /// How often it has started each of its abilities.
    pub(super) uses: Box<[u64]>,
    /// Counts the changes that could give the actor another goal or speed. A cached `Course` holds only while this
    /// number stays the same.
    pub(in crate::fight) revision: u32,
    /// How near a member must come for this creature to notice it while it is idle or hunting.
    pub(in crate::fight) notice_radius: Distance,
    /// The latest tick on which this creature stood still because it had caught up with its target.
    pub(in crate::fight) caught_up_at: Ticks,
    /// If this actor's abilities wait only for its target to come near, how near.
    pub(in crate::fight) awaited_range: Option<Distance>,
}

/// How an actor came to be in the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The scenario lists it in `party` or `creatures`.
    Declared,
    /// A `spawn` effect made it.
    Summoned,
    Director(DirectorId),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub damage_dealt: Points,
    pub damage_taken: Points,
    pub healing_done: Points,
    pub downs: u64,
    pub evades: u64,
    pub evictions: u64,
    pub switches: u64,
    pub mismatches: u64,
}

/// An ability that has started and not yet landed.
#[derive(Clone, Copy)]
pub(in crate::fight) struct Cast {
    /// An index into the abilities of the actor's kind.
    pub(in crate::fight) ability: usize,
    pub(in crate::fight) lands: Ticks,
}

impl<'e> Actor<'e> {
    /// `delay` is how long the actor waits before it moves or acts, as rolled from its kind's `start`.
    pub(in crate::fight) fn new(
        encounter: &'e Encounter,
        name: Name,
        kind: &'e Kind,
        origin: Origin,
        pos: Point,
        now: Ticks,
        delay: Ticks,
    ) -> Self {
        Self {
            name,
            kind,
            origin,
            born: now,
            start: now + delay,
            state: match kind.role {
                Role::Member { .. } => State::Standing,
                _ => resting_state(origin, kind),
            },
            target: None,
            aggro: None,
            health: kind.health,
            health_share: Ratio::ONE,
            shield: Points::ZERO,
            shield_until: Ticks::NEVER,
            wounds: kind.wounds,
            pos,
            home: pos,
            totals: Totals::default(),
            engagements: 0,
            engaged_at: Ticks::NEVER,
            fell_at: Ticks::NEVER,
            came_home_at: Ticks::NEVER,
            is_patrolling: matches!(kind.moves, Moves::Patrol(_)),
            vars: Vars::default(),
            cell_info: CellInfo::at(&encounter.ground, pos),
            last_facing: kind.facing,
            tags: WornTags::default(),
            busy_until: Ticks::ZERO,
            cast: None,
            uses: vec![0; kind.abilities.len()].into(),
            revision: 0,
            notice_radius: match kind.role {
                Role::Table(profile) => encounter.profiles[profile].profile.aggro_radius,
                Role::Nearest => NOTICE_RADIUS,
                Role::Member { .. } | Role::Journey(_) => Distance::ZERO,
            },
            caught_up_at: Ticks::NEVER,
            awaited_range: None,
        }
    }

    /// Whether it is neither down nor gone.
    #[inline]
    pub fn stands(&self) -> bool {
        self.state.stands()
    }

    /// Whether it stands, is not evading, and wears no tag that stops it from acting.
    #[inline]
    pub fn can_act(&self) -> bool {
        self.stands() && self.state != State::Evading && !self.tags.has(Mark::Stunned)
    }

    /// The first reason why it cannot act, which [`Self::can_act`] tests more quickly.
    pub(in crate::fight) fn incapacity(&self) -> Option<Hindrance> {
        match self.state {
            State::Down | State::Gone => Some(Hindrance::Fallen),
            State::Evading => Some(Hindrance::Evading),
            _ => self.tags.stunning_tag().map(Hindrance::Stunned),
        }
    }

    /// How often it has started the ability of that name, or with `None` any ability.
    pub fn uses(&self, name: Option<AbilityName>) -> u64 {
        let counts = self.kind.abilities.iter().zip(&self.uses);
        counts.filter(|(ability, _)| name.is_none_or(|name| ability.name == name)).map(|(_, uses)| uses).sum()
    }

    /// The tags that it wears, by key, each with its stacks.
    pub fn worn_tags(&self) -> impl Iterator<Item = (TagId, u32)> {
        self.tags.all().iter().map(|worn| (worn.id, worn.stacks))
    }

    /// When a tag that it wears runs out; `None` if that has no end.
    pub fn end_of_tag(&self, tag: TagId) -> Option<Ticks> {
        self.tags.get(tag).map(|worn| worn.until).filter(|&until| until != Ticks::NEVER)
    }

    pub(in crate::fight) fn resting_state(&self) -> State {
        resting_state(self.origin, self.kind)
    }

    /// A hunter and a patrol have no post to guard, so their leash is tied wherever they engage (G4, W3).
    #[inline]
    pub(in crate::fight) fn makes_home_where_it_engages(&self) -> bool {
        self.is_patrolling || self.resting_state() == State::Hunting
    }

    /// Whether a creature that has this member near would notice it (T5, K1).
    #[inline]
    pub fn is_noticeable(&self) -> bool {
        self.stands() && !self.tags.has(Mark::Hidden)
    }

    #[inline]
    pub(in crate::fight) fn reacts_to(&self, stimulus: Stimulus) -> bool {
        self.kind.upon.stimuli().with(self.tags.stimuli()).contains(stimulus)
    }

    #[inline(always)]
    pub(super) fn set_health(&mut self, health: Points) {
        let (left, full) = (health.milli() as u64, self.kind.health.milli() as u64);
        self.health = health;
        self.health_share = Ratio::from_ten_thousandths((left * 10_000).checked_div(full).unwrap_or(0) as i64);
    }

    /// Raises `revision`, so that the actor's goal and speed are worked out afresh.
    #[inline]
    pub(super) fn note_change(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    /// Whether `creature` can walk to this actor, and no tag forbids it (G2).
    #[inline]
    pub(in crate::fight) fn is_in_reach_of(&self, creature: &Self) -> bool {
        !self.tags.has(Mark::Unreachable) && creature.cell_info.connects_creatures(&self.cell_info)
    }

    #[inline(always)]
    pub(in crate::fight) fn sees_within(&self, ground: &Ground, other: &Self, distance: Distance) -> bool {
        self.pos.is_within(other.pos, distance) && self.sees(ground, other)
    }

    #[inline(always)]
    pub(in crate::fight) fn sees(&self, ground: &Ground, other: &Self) -> bool {
        self.cell_info.is_clear_to(other.pos)
            || other.cell_info.is_clear_to(self.pos)
            || ground.sees(self.pos, other.pos)
    }

    /// Whether it has `target` in sight and in range. That is where a chase ends and attacking begins (G4, T4).
    #[inline(always)]
    pub(in crate::fight) fn has_caught_up_with(&self, ground: &Ground, target: &Self) -> bool {
        self.sees_within(ground, target, self.kind.range)
    }

    #[inline(always)]
    pub(in crate::fight) fn can_walk_straight(&self, ground: &Ground, walker: Walker, to: Point) -> bool {
        self.cell_info.is_clear_to(to) || ground.can_walk_straight(walker, self.pos, to)
    }

    /// The nearest standing member of `party` in a straight line, and the first of equals.
    #[inline]
    pub(in crate::fight) fn nearest_of(&self, party: &[Self]) -> Option<ActorId> {
        let (mut nearest, mut least) = (None, i64::MAX);
        for (index, member) in party.iter().enumerate() {
            let square = (member.pos - self.pos).length_squared();
            if square < least && member.stands() {
                (nearest, least) = (Some(ActorId::new(index)), square);
            }
        }
        nearest
    }

    /// An actor on the same spot as its target faces as it last did (A7).
    #[inline]
    pub(in crate::fight) fn facing_toward(&self, target: &Self) -> Point {
        let offset = target.pos - self.pos;
        if offset.x | offset.y == 0 { self.last_facing } else { offset }
    }
}

/// The state of a creature that is not fighting: a declared one waits, and a spawned one looks for the party.
#[inline]
fn resting_state(origin: Origin, kind: &Kind) -> State {
    if origin != Origin::Declared && kind.hunts { State::Hunting } else { State::Idle }
}
