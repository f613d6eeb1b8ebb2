//! Playing a recording's rows, and comparing our targets with those that the game had.

use aggro_rules::units::Ticks;

use super::Fight;
use crate::encounter::{Doer, LineId, Name, Row, RowKind, Selector};
use crate::event::Event;
use crate::words::State;
use crate::world::Point;

/// How a recording has fared so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Playback {
    /// How many rows have had their turn.
    pub played: usize,
    pub skipped: u64,
    /// The line in the file of the first row that was skipped.
    pub first_skipped: Option<u32>,
    pub sightings: u64,
    pub agreed: u64,
    pub first_mismatch: Option<Mismatch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub at: Ticks,
    pub creature: Option<Name>,
    pub theirs: Option<Name>,
    pub ours: Option<Name>,
}

impl<'e> Fight<'e> {
    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// Gives the rows of this tick.
    #[inline]
    pub(super) fn play_recording(&mut self) -> &'e [Row] {
        let pending = &self.encounter.recording.rows[self.playback.played..];
        let due = &pending[..pending.iter().take_while(|row| row.time <= self.now).count()];
        self.playback.played += due.len();
        due.iter().for_each(|row| self.play_row(row));
        if let Some(next) = pending.get(due.len()) {
            self.agenda.play_by(next.time);
        }
        due
    }

    fn line_of(&self, row: &Row) -> LineId {
        LineId::new(self.encounter.recording.first_line + row.pattern as usize)
    }

    fn play_row(&mut self, row: &Row) {
        let line = &self.encounter.script[self.line_of(row)];
        if let Some([x, y]) = row.place {
            for who in self.doers(line.who) {
                if self.actors[who].state != State::Gone {
                    self.place(who, Point { x: x.into(), y: y.into() });
                }
            }
        }
        if !line.effects.is_empty() && !self.fire_line(self.line_of(row), Some(row)) {
            self.playback.skipped += 1;
            self.playback.first_skipped.get_or_insert(row.line);
        }
    }

    /// In step 7, so that our creature has decided.
    #[inline]
    pub(super) fn compare_sightings(&mut self, rows: &[Row]) {
        for row in rows.iter().filter(|row| row.kind == RowKind::Sighting) {
            let line = &self.encounter.script[self.line_of(row)];
            let creature = if let Doer::Actor(who) = line.who { self.find(who) } else { None };
            let theirs = if let Some(Selector::Actor(on)) = line.on { self.find(on) } else { None };
            let ours = creature.and_then(|creature| self.actors[creature].target);
            self.playback.sightings += 1;
            if ours == theirs {
                self.playback.agreed += 1;
                continue;
            }
            let mismatch = Mismatch {
                at: self.now,
                creature: self.name_of(creature),
                theirs: self.name_of(theirs),
                ours: self.name_of(ours),
            };
            self.playback.first_mismatch.get_or_insert(mismatch);
            self.log.detail(|| Event::Mismatched(mismatch));
            creature.into_iter().for_each(|creature| self.actors[creature].totals.mismatches += 1);
        }
    }
}
