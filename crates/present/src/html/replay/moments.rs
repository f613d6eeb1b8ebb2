//! The turning points, with their explanations.

use serde::Serialize;

#[derive(Serialize)]
struct Moment {
    tick: u64,
    label: String,
    explanation: String,
}

/// The earliest turning points of one creature or director.
#[derive(Serialize)]
pub(super) struct Moments {
    kept: Vec<Moment>,
    dropped: u64,
}

/// A longer list of buttons is of no use.
const MOST: usize = 200;

impl Moments {
    pub(super) fn new() -> Self {
        Self { kept: Vec::new(), dropped: 0 }
    }

    /// Whether it was kept. `room` pays for it, and for the `columns` of the row that it pins.
    pub(super) fn add(
        &mut self,
        tick: u64,
        label: String,
        room: &mut usize,
        columns: usize,
        explain: impl FnOnce() -> Vec<String>,
    ) -> bool {
        if self.kept.len() < MOST && *room > 0 {
            let moment = Moment { tick, label, explanation: explain().join("\n") };
            let bytes = super::section::json(&moment).len() + 12 * columns;
            let fits = bytes <= *room;
            *room = room.saturating_sub(bytes);
            if fits {
                self.kept.push(moment);
                return true;
            }
        }
        self.dropped += 1;
        false
    }
}
