//! The story of a run: a dozen of its turning points.
//!
//! Each thread (one creature's switches, one phase, one member's downs) gets its first line before any gets a second,
//! so that a creature that switches fifty times does not crowd out the wipe.

use std::collections::BTreeMap;

use aggro_rules::units::Ticks;
use aggro_sim::Run;
use aggro_sim::encounter::Name;
use aggro_sim::event::Event;

const LINES: usize = 12;

#[derive(Default)]
pub struct Story {
    /// By whether they are about spawned creatures, their turn in their thread, and their place in the run.
    chosen: BTreeMap<(bool, usize, usize), Beat>,
    thread_lengths: BTreeMap<(u8, usize), usize>,
    /// The creatures that have engaged and not yet taken a target.
    pulled: Vec<Name>,
    total: usize,
    pub end: Ticks,
}

pub struct Beat {
    pub tick: Ticks,
    pub event: Event,
    /// Whether this target is the first since the creature engaged.
    pub is_pull: bool,
}

impl Story {
    pub fn observe(&mut self, run: &Run) {
        self.end = run.fight().now();
        self.pulled.clear();
        for event in run.events() {
            let mut is_pull = false;
            let (kind, subject) = match *event {
                Event::Engaged { creature } => {
                    self.pulled.push(creature);
                    continue;
                }
                Event::Phase { director, to, .. } => {
                    self.add(false, (0, director.index() * 8 + to as usize), event, false);
                    continue;
                }
                Event::Targeted { creature, .. } => {
                    is_pull = self.pulled.last() == Some(&creature);
                    (1 + u8::from(is_pull), creature)
                }
                Event::Evaded { creature, .. } => (3, creature),
                Event::Downed { actor, .. } => (4, actor),
                Event::Revived { actor, .. } => (5, actor),
                Event::Left { actor } => (6, actor),
                Event::Spawned { creature, .. } => (7, creature),
                _ => continue,
            };
            self.add(run.fight().encounter().is_spawned(subject), (kind, subject.family.index()), event, is_pull);
        }
    }

    fn add(&mut self, is_minor: bool, thread: (u8, usize), event: &Event, is_pull: bool) {
        let turn = self.thread_lengths.entry(thread).or_default();
        self.chosen.insert((is_minor, *turn, self.total), Beat { tick: self.end, event: event.clone(), is_pull });
        *turn += 1;
        self.total += 1;
        if self.chosen.len() > LINES {
            self.chosen.pop_last();
        }
    }

    /// In the order in which they happened.
    pub fn beats(&self) -> Vec<&Beat> {
        let in_order: BTreeMap<_, _> = self.chosen.iter().map(|(&(_, _, place), beat)| (place, beat)).collect();
        in_order.into_values().collect()
    }

    pub fn left_out(&self) -> usize {
        self.total - self.chosen.len()
    }
}
