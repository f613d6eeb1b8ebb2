//! The state of a fight, and the order of a tick.
//!
//! Each actor is a slot in four lists: its [`Actor`], which everyone may look at, its mind, its walk and its kit. They
//! are apart so that a mind can change while it looks at all the actors. The `agenda` says what is due when; read it
//! before changing any step.

mod abilities;
mod actor;
mod agenda;
mod alarms;
mod calls;
mod course;
mod coverage;
mod decide;
mod directing;
mod effects;
mod goal;
mod health;
mod journey;
mod lookout;
mod pulses;
mod recording;
mod roster;
mod script;
mod select;
mod tables;
mod tags;
mod threat;
mod tokens;
mod turns;
mod view;
mod walk;
mod way;

use aggro_rules::dice::Seed;
use aggro_rules::units::Ticks;

pub use actor::{Actor, Origin, Totals};
pub use coverage::Coverage;
pub use decide::NOTICE_RADIUS;
pub use directing::Directing;
pub use recording::{Mismatch, Playback};
pub use roster::Limit;
pub use view::Listing;

use crate::encounter::{ActorId, Encounter};
use crate::event::{Log, Watch};
use crate::world::Fields;

#[derive(Clone)]
pub struct Fight<'e> {
    encounter: &'e Encounter,
    seed: Seed,
    now: Ticks,
    /// The first whole second after the latest tick on which anyone could walk.
    next_second: Ticks,
    agenda: agenda::Agenda,
    actors: Vec<Actor<'e>>,
    minds: Vec<decide::Mind<'e>>,
    walks: Vec<walk::Walk<'e>>,
    kits: Vec<abilities::Kit>,
    roster: roster::Roster,
    pools: Vec<tokens::Pool>,
    /// Those who call for help on this tick.
    callers: Vec<ActorId>,
    directors: Vec<Directing<'e>>,
    travel: directing::Travel,
    combat: journey::Combat,
    script: script::Script,
    playback: Playback,
    pulses: pulses::Pulses<'e>,
    /// No tag ends before this tick.
    next_tag_end: Ticks,
    log: Log,
    coverage: Coverage,
    fields: Fields,
}

impl<'e> Fight<'e> {
    pub(crate) fn new(encounter: &'e Encounter, run: u64, watch: Watch, fields: Fields) -> Self {
        let seed = Seed::new(encounter.seed, run);
        let mut fight = Self {
            encounter,
            seed,
            now: Ticks::ZERO,
            next_second: Ticks::ZERO,
            agenda: agenda::Agenda::new(encounter.members),
            actors: Vec::new(),
            minds: Vec::new(),
            walks: Vec::new(),
            kits: Vec::new(),
            roster: roster::Roster::new(encounter),
            pools: vec![Default::default(); encounter.pools.len()],
            callers: Vec::new(),
            directors: encounter.directors.iter().map(|setup| Directing::new(setup, encounter.members, seed)).collect(),
            travel: directing::Travel::default(),
            combat: journey::Combat::new(encounter),
            script: script::Script::new(encounter, seed),
            playback: Playback::default(),
            pulses: pulses::Pulses::default(),
            next_tag_end: Ticks::NEVER,
            log: Log::new(watch),
            coverage: Coverage::new(encounter),
            fields,
        };
        for &(name, kind) in &encounter.declared {
            fight.add_actor(name, kind, Origin::Declared, encounter.kinds[kind].pos);
        }
        fight
    }

    /// Steps 1 to 6 of tick `now`. Gives the next tick that must be played, before which nothing happens.
    #[inline]
    pub(crate) fn play(&mut self, now: Ticks) -> Result<Ticks, Limit> {
        self.log.events.clear();
        let elapsed = now - std::mem::replace(&mut self.now, now);
        self.agenda.begin_tick(now);
        if now > Ticks::ZERO {
            self.elapse(elapsed);
        }
        self.review_combat();
        self.start_directors();
        self.run_script();
        let rows = self.play_recording();
        self.land_pulses();
        self.let_party_act();
        self.for_each_due(|agenda| &mut agenda.decisions, Self::decide);
        self.answer_calls();
        self.for_each_due(|agenda| &mut agenda.creature_turns, Self::take_creatures_turn);
        self.direct();
        self.compare_sightings(rows);
        self.agenda.play_by(self.next_tag_end.min(self.pulses.next()));
        self.roster.passed_limit.map_or_else(|| Ok(self.agenda.end_tick(now)), Err)
    }

    #[inline]
    fn elapse(&mut self, ticks: Ticks) {
        if self.is_astir() {
            self.move_everyone();
        }
        self.for_each_due(|agenda| &mut agenda.decisions, Self::advance_table);
        self.advance_directors(ticks);
        self.end_tags();
        self.advance_pools();
    }

    #[inline(never)]
    fn move_everyone(&mut self) {
        self.forget_fallen_spawns();
        self.agenda.first_step = Ticks::NEVER;
        self.agenda.whole_second = self.whole_second_from(self.now);
        self.next_second = self.whole_second_from(self.now + Ticks::ONE);
        self.for_each_member(Self::walk);
        let mut next = 0;
        while let Some((index, id)) = self.keep_courses(next) {
            self.walk(id);
            next = index + 1;
        }
        self.look_about();
    }

    /// Visits the standing members in party order.
    #[inline]
    fn for_each_member(&mut self, mut visit: impl FnMut(&mut Self, ActorId)) {
        for id in self.encounter.party().map(ActorId::from) {
            if self.actors[id].stands() {
                visit(self, id);
            }
        }
    }

    /// Visits the standing creatures in creature order, including any that the visits spawn.
    #[inline(always)]
    fn for_each_creature(&mut self, mut visit: impl FnMut(&mut Self, ActorId)) {
        let mut index = 0;
        while let Some(&id) = self.creatures().get(index) {
            if self.actors[id].stands() {
                visit(self, id);
            }
            index += 1;
        }
    }
}
