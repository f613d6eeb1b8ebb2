//! The story of a run: a dozen of its turning points.
//!
//! A *thread* is a series of like events, such as one creature's switches or one member's downs. Each gets its first
//! line before any gets a second, so that a creature that switches fifty times does not crowd out the wipe.

use std::collections::{BTreeMap, BTreeSet};

use aggro_data::order::Gather;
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

impl Beat {
    /// The turning points of the tick that was just played.
    pub fn all_in(run: &Run) -> Vec<Self> {
        // The creatures that engaged on this tick, and have not taken a target yet.
        let (mut pulled, mut beats) = (BTreeSet::new(), Vec::new());
        for event in run.events() {
            if let Event::Engaged { creature } = *event {
                pulled.insert(creature);
            }
            let is_pull = matches!(event, Event::Targeted { creature, .. } if pulled.remove(creature));
            if thread_of(event, is_pull).is_some() {
                beats.push(Self { tick: run.fight().now(), event: event.clone(), is_pull });
            }
        }
        beats
    }

    /// Whom it is about; `None` for a director's.
    pub fn actor(&self) -> Option<Name> {
        thread_of(&self.event, self.is_pull)?.1
    }
}

/// An event's thread, and the actor that it is about. `None` if the event is no turning point.
fn thread_of(event: &Event, is_pull: bool) -> Option<(Thread, Option<Name>)> {
    let (thread, actor): (fn(usize) -> Thread, _) = match *event {
        Event::Phase { director, to, .. } => {
            return Some((Thread::Phase { director: director.index(), phase: to as usize }, None));
        }
        Event::Targeted { creature, .. } => (if is_pull { Thread::Pulls } else { Thread::Switches }, creature),
        Event::Evaded { creature, .. } => (Thread::Evades, creature),
        Event::Downed { actor, .. } => (Thread::Downs, actor),
        Event::Revived { actor, .. } => (Thread::Revivals, actor),
        Event::Left { actor } => (Thread::Departures, actor),
        Event::Spawned { creature, .. } => (Thread::Spawns, creature),
        _ => return None,
    };
    Some((thread(actor.family.index()), Some(actor)))
}

impl Story {
    pub fn observe(&mut self, run: &Run) {
        self.end = run.fight().now();
        for beat in Beat::all_in(run) {
            if let Some((thread, actor)) = thread_of(&beat.event, beat.is_pull) {
                self.add(actor.is_some_and(|actor| run.fight().encounter().is_spawned(actor)), thread, beat);
            }
        }
    }

    fn add(&mut self, is_about_spawn: bool, thread: Thread, beat: Beat) {
        let turn = self.thread_lengths.entry(thread).or_default();
        let priority = Priority { is_about_spawn, index_in_thread: *turn, index_in_run: self.total };
        self.chosen.insert(priority, beat);
        *turn += 1;
        self.total += 1;
        if self.chosen.len() > LINES {
            self.chosen.pop_last();
        }
    }

    /// Returns the chosen beats in the order in which they happened.
    pub fn beats(&self) -> Vec<&Beat> {
        let in_order: BTreeMap<_, _> = self.chosen.iter().map(|(key, beat)| (key.index_in_run, beat)).gather();
        in_order.into_values().collect()
    }

    pub fn left_out(&self) -> usize {
        self.total - self.chosen.len()
    }
}
