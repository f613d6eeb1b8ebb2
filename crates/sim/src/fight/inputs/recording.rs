//! Playing a recording's rows, and comparing our creatures' targets with those that the real game had.

use aggro_rules::units::Ticks;

use super::lines::{self, Lines};
use crate::encounter::{Doer, Encounter, LineId, RecordedRow, RowKind, Selector};
use crate::event::{Event, Mismatch};
use crate::fight::actions::{self, Actions};
use crate::fight::stage::Stage;
use crate::fight::world::World;
use crate::ground::Point;
use crate::words::State;

/// How far a recording has been played, and how it has fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Playback {
    /// How many rows have come due.
    pub played: usize,
    /// How many of those did nothing, because their `who` could not act or their `on` was not standing.
    pub skipped: u64,
    /// The line in the file of the first row that was skipped.
    pub first_skipped: Option<u32>,
    /// How many `saw_target` rows have been compared, and in how many our target was the game's.
    pub sightings: u64,
    pub agreed: u64,
    pub first_mismatch: Option<Mismatch>,
}

impl Playback {
    pub(super) fn next_due(&self, encounter: &Encounter) -> Ticks {
        encounter.recording.rows.get(self.played).map_or(Ticks::NEVER, |row| row.time)
    }

    /// Plays the rows that are due, and returns them.
    #[inline(never)]
    pub(super) fn play<'e>(
        &mut self,
        world: &mut World<'e>,
        actions: &mut Actions<'e>,
        lines: &mut Lines,
    ) -> &'e [RecordedRow] {
        let (pending, now) = (&world.stage.encounter().recording.rows[self.played..], world.stage.now());
        let due = &pending[..pending.iter().take_while(|row| row.time <= now).count()];
        self.played += due.len();
        for row in due {
            self.play_row(world, actions, lines, row);
        }
        due
    }

    fn play_row<'e>(&mut self, world: &mut World<'e>, actions: &mut Actions<'e>, lines: &mut Lines, row: &RecordedRow) {
        let encounter = world.stage.encounter();
        let id = pattern_of(encounter, row);
        if let Some([x, y]) = row.place {
            for who in lines::doers(&world.stage, encounter.script[id].who) {
                if world.stage.actor(who).state != State::Gone {
                    actions::place(world, who, Point { x: x.into(), y: y.into() });
                }
            }
        }
        if !encounter.script[id].effects.is_empty() && !lines.fire(world, actions, id, Some(row)) {
            self.skipped += 1;
            self.first_skipped.get_or_insert(row.line);
        }
    }

    #[inline]
    pub(super) fn compare_sightings(&mut self, stage: &mut Stage, rows: &[RecordedRow]) {
        for row in rows.iter().filter(|row| row.kind == RowKind::Sighting) {
            self.compare_sighting(stage, row);
        }
    }

    fn compare_sighting(&mut self, stage: &mut Stage, row: &RecordedRow) {
        let line = &stage.encounter().script[pattern_of(stage.encounter(), row)];
        let creature = if let Doer::Actor(who) = line.who { stage.find(who) } else { None };
        let theirs = if let Some(Selector::Actor(on)) = line.on { stage.find(on) } else { None };
        let ours = creature.and_then(|creature| stage.actor(creature).target);
        self.sightings += 1;
        if ours == theirs {
            self.agreed += 1;
            return;
        }
        let mismatch = Mismatch {
            at: stage.now(),
            creature: stage.name_of(creature),
            theirs: stage.name_of(theirs),
            ours: stage.name_of(ours),
        };
        self.first_mismatch.get_or_insert(mismatch);
        stage.log_detail(|_| Event::Mismatched(mismatch));
        if let Some(creature) = creature {
            stage.totals_mut(creature).mismatches += 1;
        }
    }
}

fn pattern_of(encounter: &Encounter, row: &RecordedRow) -> LineId {
    LineId::new(encounter.recording.first_line + row.pattern as usize)
}
