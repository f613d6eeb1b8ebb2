//! One director in a fight.

use aggro_rules::dice::Seed;
use aggro_rules::director::{Definition, Director, Phase};
use aggro_rules::units::Intensity;

use crate::encounter::{DirectorId, DirectorSetup};
use crate::event::Event;
use crate::fight::stage::{Actor, Origin, Stage};
use crate::words::State;

/// A director's rules, and the totals that the fight keeps for it.
#[derive(Clone)]
pub struct RunningDirector<'e> {
    id: DirectorId,
    pub setup: &'e DirectorSetup,
    pub rules: Director<&'e Definition>,
    /// How many of its spawns are standing.
    pub alive: u32,
    pub spawned: u32,
    pub peaks: u32,
}

impl<'e> RunningDirector<'e> {
    pub(super) fn new(id: DirectorId, setup: &'e DirectorSetup, members: u16, seed: Seed) -> Self {
        let rules = Director::new(&setup.definition, members, seed, &setup.name);
        Self { id, setup, rules, alive: 0, spawned: 0, peaks: 0 }
    }

    /// Whether `creature` belongs to this director's encounter: the director spawned it or `owns` its group (D1).
    pub(super) fn owns(&self, creature: &Actor) -> bool {
        match creature.origin {
            Origin::Director(spawner) => spawner == self.id,
            Origin::Declared | Origin::Summoned => {
                self.setup.owns.is_some_and(|group| creature.kind.groups.contains(&group))
            }
        }
    }

    pub(in crate::fight) fn engaged_enemies<'a>(&'a self, stage: &'a Stage<'e>) -> impl Iterator<Item = &'a Actor<'e>> {
        let creatures = stage.creatures().iter().map(|&id| stage.actor(id));
        creatures.filter(|creature| creature.state == State::Engaged && self.owns(creature))
    }

    /// Whether an engaged creature keeps intensity from falling.
    pub(super) fn is_decay_paused(&self, stage: &Stage<'e>) -> bool {
        let decays_while_engaged = self.rules.decays(true);
        !decays_while_engaged && self.engaged_enemies(stage).next().is_some()
    }

    /// Tells the rules what has happened, through `report`, and logs whose intensity that raised.
    #[inline]
    pub(super) fn tell(&mut self, stage: &mut Stage, report: impl FnOnce(&mut Director<&'e Definition>, &Stage)) {
        if !stage.log().wants_details() {
            return report(&mut self.rules, stage);
        }
        let encounter = stage.encounter();
        let before: Vec<_> = encounter.party().map(|member| (member, self.rules.intensity(member))).collect();
        report(&mut self.rules, stage);
        for (member, before) in before {
            let (participant, gain) = (encounter.member_name(member), self.rules.intensity(member) - before);
            if gain > Intensity::ZERO {
                stage.log_detail(|_| Event::IntensityGained { director: self.id, participant, gain });
            }
        }
    }

    /// Records that the director has just left the phase `from` and entered another.
    pub(super) fn note_new_phase(&mut self, stage: &mut Stage, from: Phase, by_input: bool) {
        let to = self.rules.phase();
        if to == Phase::Peak {
            self.peaks += 1;
        }
        stage.log_major(|_| Event::Phase { director: self.id, from, to, highest: self.rules.highest(), by_input });
    }
}
