//! The fight's side of its directors: what they are told, what they ask, and step 6 of a tick.

use std::cmp::Ordering;

use aggro_rules::Member;
use aggro_rules::dice::Seed;
use aggro_rules::director::{Arena, Definition, Director, Phase, Refusal, WaveEntry, WaveTableId};
use aggro_rules::units::{Distance, Intensity, Ticks};

use super::{Actor, Fight, Origin};
use crate::encounter::{ActorId, DirectorId, DirectorSetup, Encounter, Input};
use crate::event::Event;
use crate::words::State;
use crate::world::{Point, Walker};

/// A director, and the totals that the fight keeps for it.
#[derive(Clone)]
pub struct Directing<'e> {
    pub setup: &'e DirectorSetup,
    pub rules: Director<&'e Definition>,
    pub alive: u32,
    pub spawned: u32,
    pub peaks: u32,
}

impl<'e> Directing<'e> {
    pub(super) fn new(setup: &'e DirectorSetup, members: u16, seed: Seed) -> Self {
        Self {
            setup,
            rules: Director::new(&setup.definition, members, seed, &setup.name),
            alive: 0,
            spawned: 0,
            peaks: 0,
        }
    }
}

/// The party's direction of travel (D6).
#[derive(Clone, Default)]
pub(super) struct Travel {
    /// Where the members stood at the latest whole second.
    marks: Vec<Point>,
    direction: Option<Point>,
}

impl Travel {
    const LEAST: Distance = Distance::from_milli(500);

    fn mark(&mut self, party: &[Actor]) {
        let moved = party.iter().zip(&self.marks).filter(|(member, _)| member.stands());
        let (sum, count) =
            moved.fold((Point::ZERO, 0), |(sum, count), (member, &was)| (sum + (member.pos - was), count + 1));
        if count > 0 && sum.dot(sum) >= (i128::from(Self::LEAST.milli()) * count).pow(2) {
            self.direction = Some(sum);
        }
        self.marks.clear();
        self.marks.extend(party.iter().map(|member| member.pos));
    }
}

/// The fight as one director finds it.
struct Stage<'a, 'e> {
    encounter: &'e Encounter,
    setup: &'e DirectorSetup,
    party: &'a [Actor<'e>],
    alive: u32,
    direction: Option<Point>,
}

impl Arena for Stage<'_, '_> {
    fn alive(&self) -> u32 {
        self.alive
    }

    fn wave_table(&self, table: WaveTableId) -> &[WaveEntry] {
        &self.encounter.wave_tables[table.index()].entries
    }

    fn spawners(&self) -> usize {
        self.setup.spawners.len()
    }

    fn compare_distance(&self, spawner: usize, member: Member, distance: Distance) -> Ordering {
        self.setup.spawners[spawner].pos.compare_distance(self.party[member.index()].pos, distance)
    }

    fn is_seen_by(&self, spawner: usize, member: Member) -> bool {
        let spawner = &self.setup.spawners[spawner];
        !spawner.covered && self.encounter.ground.sees(self.party[member.index()].pos, spawner.pos)
    }

    fn has_path_to(&self, spawner: usize, member: Member) -> bool {
        self.encounter.ground.connects(
            Walker::Creature,
            self.setup.spawners[spawner].pos,
            self.party[member.index()].pos,
        )
    }

    fn how_far_ahead(&self, spawner: usize) -> Option<impl Ord> {
        self.direction.map(|direction| direction.dot(self.setup.spawners[spawner].pos))
    }
}

impl<'e> Fight<'e> {
    fn director_ids(&self) -> impl Iterator<Item = DirectorId> + use<> {
        (0..self.directors.len()).map(DirectorId::new)
    }

    /// Whether `creature` is one of the encounter's creatures for a director (D1).
    fn belongs_to(&self, creature: &Actor, director: DirectorId) -> bool {
        match creature.origin {
            Origin::Director(spawner) => spawner == director,
            _ => self.directors[director].setup.owns.is_some_and(|group| creature.kind.groups.contains(&group)),
        }
    }

    /// The encounter's creatures that are engaged.
    pub fn engaged_enemies(&self, director: DirectorId) -> impl Iterator<Item = &Actor<'e>> {
        let creatures = self.creatures().iter().map(|&id| &self.actors[id]);
        creatures.filter(move |creature| creature.state == State::Engaged && self.belongs_to(creature, director))
    }

    /// For each of a director's spawners, why it cannot be used now.
    pub fn spawner_refusals(&self, id: DirectorId) -> Vec<Option<Refusal>> {
        let Directing { setup, rules, alive, .. } = &self.directors[id];
        let stage = Stage {
            encounter: self.encounter,
            setup,
            party: &self.actors,
            alive: *alive,
            direction: self.travel.direction,
        };
        (0..setup.spawners.len()).map(|spawner| rules.refusal(spawner, &stage)).collect()
    }

    /// Whether an engaged creature keeps a director's intensity from falling.
    fn holds_up_intensity(&self, id: DirectorId) -> bool {
        !self.directors[id].rules.decays(true) && self.engaged_enemies(id).next().is_some()
    }

    #[inline]
    pub(super) fn advance_directors(&mut self, ticks: Ticks) {
        for id in self.director_ids() {
            let engaged = self.holds_up_intensity(id);
            self.directors[id].rules.advance(ticks, engaged);
        }
    }

    #[inline]
    pub(super) fn start_directors(&mut self) {
        for id in self.director_ids() {
            match self.directors[id].setup.start {
                Some(start) if start == self.now => self.send_input(id, Input::Start, None),
                Some(start) if start > self.now => self.agenda.play_by(start),
                _ => {}
            }
        }
    }

    /// `reached` limits an `Event` to those participants.
    pub(super) fn send_input(&mut self, id: DirectorId, input: Input, reached: Option<&[ActorId]>) {
        self.log.detail(|| Event::Input { director: id, input });
        let director = &mut self.directors[id].rules;
        let from = director.phase();
        match input {
            Input::Start => director.start(),
            Input::Stop => director.stop(),
            Input::SetPhase(phase) => director.set_phase(phase),
            Input::TriggerWave(table, count) => director.trigger_wave(table, count),
            Input::Event(signal) => self.tell_director(id, |director, _| {
                director.signal(signal, |member| reached.is_none_or(|reached| reached.contains(&member.into())));
            }),
        }
        if self.directors[id].rules.phase() != from || (from.is_running() && matches!(input, Input::SetPhase(_))) {
            self.note_phase(id, from, true);
        }
    }

    #[inline]
    pub(super) fn tell_directors(&mut self, report: impl Fn(&mut Director<&'e Definition>)) {
        for id in self.director_ids() {
            self.tell_director(id, |director, _| report(director));
        }
    }

    /// Makes a report, and logs whose intensity it raised.
    #[inline]
    fn tell_director(&mut self, id: DirectorId, report: impl FnOnce(&mut Director<&'e Definition>, &[Actor])) {
        let (director, party) = (&mut self.directors[id].rules, self.encounter.party());
        if !self.log.wants_details() {
            return report(director, &self.actors);
        }
        let before: Vec<_> = party.map(|member| (member, director.intensity(member))).collect();
        report(director, &self.actors);
        for (member, before) in before {
            let gain = director.intensity(member) - before;
            if gain > Intensity::ZERO {
                self.log.detail(|| Event::IntensityGained {
                    director: id,
                    participant: self.encounter.member_name(member),
                    gain,
                });
            }
        }
    }

    pub(super) fn report_death(&mut self, creature: ActorId) {
        let pos = self.actors[creature].pos;
        for id in self.director_ids() {
            if self.belongs_to(&self.actors[creature], id) {
                self.tell_director(id, |director, actors| {
                    director.enemy_died(|member, near| actors[member.index()].pos.is_within(pos, near));
                });
            }
        }
    }

    /// A creature that no longer stands is no longer `alive` for the director that spawned it.
    pub(super) fn discount_spawn(&mut self, creature: ActorId) {
        if let Origin::Director(director) = self.actors[creature].origin {
            self.directors[director].alive -= 1;
        }
    }

    #[inline]
    pub(super) fn direct(&mut self) {
        if !self.directors.is_empty() {
            self.let_directors_decide();
        }
    }

    fn let_directors_decide(&mut self) {
        if self.is_whole_second() {
            self.travel.mark(&self.actors[..self.encounter.members.into()]);
        }
        for id in self.director_ids() {
            let from = self.directors[id].rules.phase();
            if self.directors[id].rules.decide().is_some() {
                self.note_phase(id, from, false);
            }
            while self.spawn_next(id).is_some() {
                self.directors[id].alive += 1;
                self.directors[id].spawned += 1;
            }
            if !self.agenda.is_stirred() {
                self.agenda.play_by(self.now + self.directors[id].rules.next_change(self.holds_up_intensity(id)));
            }
        }
    }

    fn spawn_next(&mut self, id: DirectorId) -> Option<ActorId> {
        let (encounter, Directing { setup, rules, alive, .. }) = (self.encounter, &mut self.directors[id]);
        let setup = *setup;
        let stage = Stage { encounter, setup, party: &self.actors, alive: *alive, direction: self.travel.direction };
        let spawn = rules.next_spawn(&stage)?;
        let kind = encounter.wave_tables[spawn.draw.table.index()].kinds[spawn.draw.entry];
        self.spawn(kind, setup.spawners[spawn.spawner].pos, Some((id, spawn)))
    }

    fn note_phase(&mut self, id: DirectorId, from: Phase, by_input: bool) {
        let director = &mut self.directors[id];
        let to = director.rules.phase();
        director.peaks += u32::from(to == Phase::Peak);
        self.log.turn(|| Event::Phase { director: id, from, to, highest: director.rules.highest(), by_input });
    }
}
