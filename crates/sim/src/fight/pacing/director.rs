//! One director in a fight.

use aggro_rules::dice::Seed;
use aggro_rules::director::{Definition, Director, Phase};
use aggro_rules::units::{Intensity, Ticks};
use smallvec::SmallVec;

use super::history::{Hunger, PhaseHistory};
use crate::encounter::{DirectorId, DirectorSetup};
use crate::event::Event;
use crate::fight::stage::{Actor, Origin, Stage};
use crate::finding::{LONG_FADE, Pressure, STARVED, Symptom};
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
    pub history: PhaseHistory,
    pub(super) hunger: Option<Hunger>,
}

impl<'e> RunningDirector<'e> {
    pub(super) fn new(id: DirectorId, setup: &'e DirectorSetup, members: u16, seed: Seed) -> Self {
        let rules = Director::new(&setup.definition, members, seed, &setup.name);
        Self { id, setup, rules, alive: 0, spawned: 0, peaks: 0, history: PhaseHistory::default(), hunger: None }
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

    /// Tells the rules what has happened, through `report`. Whose intensity that raised is worked out only for the log,
    /// and for the history of a fade.
    #[inline]
    pub(super) fn tell(
        &mut self,
        stage: &mut Stage,
        pressure: impl FnOnce(&Stage) -> Pressure,
        report: impl FnOnce(&mut Director<&'e Definition>, &Stage),
    ) {
        let is_fading = self.rules.phase() == Phase::Fade;
        if !is_fading && !stage.log().wants_details() {
            return report(&mut self.rules, stage);
        }
        let (encounter, pressure) = (stage.encounter(), pressure(stage));
        let before: SmallVec<[_; 8]> = encounter.party().map(|member| self.rules.intensity(member)).collect();
        report(&mut self.rules, stage);
        for (member, before) in encounter.party().zip(before) {
            let gain = self.rules.intensity(member) - before;
            if gain > Intensity::ZERO {
                let participant = encounter.member_name(member);
                stage.log_detail(|_| Event::IntensityGained { director: self.id, participant, gain });
                if is_fading {
                    self.history.note_gain(pressure, gain);
                }
            }
        }
    }

    /// Records that the director has just left the phase `from` and entered another.
    pub(super) fn note_new_phase(&mut self, stage: &mut Stage<'e>, from: Phase, by_input: bool) {
        let (to, highest) = (self.rules.phase(), self.rules.highest());
        if to == Phase::Peak {
            self.peaks += 1;
        }
        stage.agenda_mut().note_state_change();
        self.history = PhaseHistory::starting(stage.now(), highest);
        stage.log_major(|_| Event::Phase { director: self.id, from, to, highest, by_input });
        if (from, to) == (Phase::Relax, Phase::BuildUp) && highest >= self.setup.definition.peak_threshold {
            let is_decay_paused = self.is_decay_paused(stage);
            stage.report(Symptom::NoRelief { director: self.id, highest, is_decay_paused });
        }
    }

    /// Notes what keeps it from spawning. Call it once it has spawned all that it can on this tick.
    #[inline]
    pub(super) fn note_hunger(&mut self, now: Ticks) {
        let shortage = self.rules.waiting_for();
        if shortage != self.hunger.map(|hunger| hunger.shortage) {
            self.hunger = shortage.map(|shortage| Hunger { shortage, since: now });
        }
    }

    /// The tick on which its present fade is a symptom, if it lasts. It is `NEVER` in another phase.
    #[inline]
    pub(super) fn fade_is_long_at(&self) -> Ticks {
        let limit = self.setup.definition.tick_rate.seconds(LONG_FADE);
        if self.rules.phase() == Phase::Fade { self.history.since + limit } else { Ticks::NEVER }
    }

    /// Likewise for its present shortage.
    #[inline]
    pub(super) fn is_starved_at(&self) -> Ticks {
        self.hunger.map_or(Ticks::NEVER, |hunger| hunger.since + self.setup.definition.tick_rate.seconds(STARVED))
    }

    #[cold]
    pub(super) fn long_fade(&self, stage: &Stage<'e>) -> Symptom {
        let engaged = self.engaged_enemies(stage).map(|creature| creature.name).collect();
        Symptom::LongFade {
            director: self.id,
            hold: self.history.fade_hold(&self.setup.definition, stage.now(), engaged),
        }
    }
}
