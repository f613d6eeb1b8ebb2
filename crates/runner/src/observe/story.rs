//! The story of a run: a dozen of its turning points.
//!
//! A *thread* is a series of like events, such as one creature's switches or one member's downs. Each gets its first
//! line before any gets a second, so that a creature that switches fifty times does not crowd out the wipe.

use std::collections::{BTreeMap, BTreeSet};

use aggro_rules::units::Ticks;
use aggro_sim::Run;
use aggro_sim::encounter::Name;
use aggro_sim::event::Event;

const LINES: usize = 12;

#[derive(Default)]
pub struct Story {
    /// The `LINES` beats of the highest priority so far.
    chosen: BTreeMap<Priority, Beat>,
    /// How many beats each thread has had, chosen or not.
    thread_lengths: BTreeMap<Thread, usize>,
    /// The creatures that engaged on this tick, and have not taken a target yet.
    pulled: BTreeSet<Name>,
    /// How many beats there have been, chosen or not.
    total: usize,
    pub end: Ticks,
}

/// A beat with a lower key is kept first. The fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    is_about_spawn: bool,
    index_in_thread: usize,
    index_in_run: usize,
}

/// A series of like events. Creatures of one family share a thread, so those hold the family's index.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Thread {
    Phase { director: usize, phase: usize },
    Switches(usize),
    Pulls(usize),
    Evades(usize),
    Downs(usize),
    Revivals(usize),
    Departures(usize),
    Spawns(usize),
}

/// One line of the story.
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
            let (thread, subject) = match *event {
                Event::Engaged { creature } => {
                    self.pulled.insert(creature);
                    continue;
                }
                Event::Phase { director, to, .. } => {
                    self.add(false, Thread::Phase { director: director.index(), phase: to as usize }, event, false);
                    continue;
                }
                Event::Targeted { creature, .. } => {
                    is_pull = self.pulled.remove(&creature);
                    let family = creature.family.index();
                    (if is_pull { Thread::Pulls(family) } else { Thread::Switches(family) }, creature)
                }
                Event::Evaded { creature, .. } => (Thread::Evades(creature.family.index()), creature),
                Event::Downed { actor, .. } => (Thread::Downs(actor.family.index()), actor),
                Event::Revived { actor, .. } => (Thread::Revivals(actor.family.index()), actor),
                Event::Left { actor } => (Thread::Departures(actor.family.index()), actor),
                Event::Spawned { creature, .. } => (Thread::Spawns(creature.family.index()), creature),
                _ => continue,
            };
            self.add(run.fight().encounter().is_spawned(subject), thread, event, is_pull);
        }
    }

    fn add(&mut self, is_about_spawn: bool, thread: Thread, event: &Event, is_pull: bool) {
        let turn = self.thread_lengths.entry(thread).or_default();
        let priority = Priority { is_about_spawn, index_in_thread: *turn, index_in_run: self.total };
        self.chosen.insert(priority, Beat { tick: self.end, event: event.clone(), is_pull });
        *turn += 1;
        self.total += 1;
        if self.chosen.len() > LINES {
            self.chosen.pop_last();
        }
    }

    /// Returns the chosen beats in the order in which they happened.
    pub fn beats(&self) -> Vec<&Beat> {
        let in_order: BTreeMap<_, _> = self.chosen.iter().map(|(key, beat)| (key.index_in_run, beat)).collect();
        in_order.into_values().collect()
    }

    pub fn left_out(&self) -> usize {
        self.total - self.chosen.len()
    }
}
