//! The circles on the ground: splashes, and the spots that a cast has marked.

use std::collections::BTreeMap;
use std::ops::Range;

use aggro_sim::Run;
use aggro_sim::encounter::Name;
use aggro_sim::event::Event;
use aggro_sim::ground::Point;
use serde::Serialize;

/// About the most that one circle takes on the page.
const CIRCLE_BYTES: usize = 50;

#[derive(Serialize)]
pub(super) struct Areas {
    /// In order of their first tick.
    circles: Vec<Circle>,
    /// How many did not fit on the page.
    dropped: usize,
    #[serde(skip)]
    most: usize,
    /// The circles of each actor's latest ground cast, which end early if that is cancelled.
    #[serde(skip)]
    marked: BTreeMap<Name, Range<usize>>,
}

/// Its first tick and its last, x, y and radius in hundredths of a block, and whether it is a mark. A splash has one tick.
#[derive(Serialize)]
struct Circle(u64, u64, i64, i64, i64, bool);

impl Areas {
    pub(super) fn new(bytes: usize) -> Self {
        Self { circles: Vec::new(), dropped: 0, most: bytes / CIRCLE_BYTES, marked: BTreeMap::new() }
    }

    pub(super) fn observe(&mut self, run: &Run) {
        let now = run.fight().now().get();
        for event in run.events() {
            match event {
                Event::Splashed { centres, radius } => _ = self.add(centres, now..now, radius.milli(), false),
                Event::Marked { caster, spots, radius, lands } => {
                    let added = self.add(spots, now..lands.get(), radius.milli(), true);
                    self.marked.insert(*caster, added);
                }
                Event::Cancelled { actor, .. } => {
                    let marks = &mut self.circles[self.marked.remove(actor).unwrap_or_default()];
                    marks.iter_mut().for_each(|Circle(_, last, ..)| *last = now.min(*last));
                }
                _ => {}
            }
        }
    }

    /// Returns where in the list they were put.
    fn add(&mut self, centres: &[Point], ticks: Range<u64>, radius: i64, is_mark: bool) -> Range<usize> {
        let (first, room) = (self.circles.len(), self.most - self.circles.len());
        let circle = |at: &Point| Circle(ticks.start, ticks.end, at.x / 10, at.y / 10, radius / 10, is_mark);
        self.circles.extend(centres.iter().take(room).map(circle));
        self.dropped += centres.len().saturating_sub(room);
        first..self.circles.len()
    }
}
