//! What a scenario puts into a fight from outside, in step 2 of a tick: its script, and then its recording.

mod lines;
mod recording;
mod script;

use aggro_rules::dice::Seed;
use aggro_rules::units::Ticks;

use self::lines::Lines;
pub use self::lines::Skip;
pub use self::recording::Playback;
use self::script::Script;
use super::actions::Actions;
use super::stage::Stage;
use super::world::World;
use crate::encounter::{Encounter, LineId, RecordedRow};

#[derive(Clone)]
pub(super) struct Inputs<'e> {
    lines: Lines,
    script: Script<'e>,
    playback: Playback,
    /// No recorded row is due before this tick.
    next_row_due: Ticks,
}

impl<'e> Inputs<'e> {
    pub(super) fn new(encounter: &'e Encounter, seed: Seed) -> Self {
        Self {
            lines: Lines::new(encounter, seed),
            script: Script::new(encounter, seed),
            playback: Playback::default(),
            next_row_due: Ticks::ZERO,
        }
    }

    pub(super) fn playback(&self) -> &Playback {
        &self.playback
    }

    pub(super) fn skips(&self) -> impl Iterator<Item = (LineId, Skip)> {
        self.lines.skips().iter().map(|(&line, &skip)| (line, skip))
    }

    /// The next tick on which a line or a recorded row is due.
    #[inline]
    pub(super) fn next_due(&self) -> Ticks {
        self.script.next_due().min(self.next_row_due)
    }

    /// Makes the coming tick look at the recording, whether or not a row is due.
    pub(super) fn wake_everything(&mut self) {
        self.next_row_due = Ticks::ZERO;
    }

    /// Fires the lines and the recorded rows that are due. Returns those rows, for [`Self::compare_sightings`].
    #[inline]
    pub(super) fn play(&mut self, world: &mut World<'e>, actions: &mut Actions<'e>) -> &'e [RecordedRow] {
        self.script.play(world, actions, &mut self.lines);
        if world.stage.now() < self.next_row_due {
            return &[];
        }
        let rows = self.playback.play(world, actions, &mut self.lines);
        self.next_row_due = self.playback.next_due(world.stage.encounter());
        rows
    }

    /// Compares the targets that this tick's rows saw with our creatures' targets, in step 7.
    #[inline]
    pub(super) fn compare_sightings(&mut self, stage: &mut Stage, rows: &[RecordedRow]) {
        if !rows.is_empty() {
            self.playback.compare_sightings(stage, rows);
        }
    }
}
