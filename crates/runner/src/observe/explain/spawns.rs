//! Records when spawned creatures appeared and left, because the fight forgets a spawn on the tick after it falls.

use std::collections::BTreeMap;

use aggro_data::order::Order;
use aggro_rules::units::Ticks;
use aggro_sim::Run;
use aggro_sim::encounter::{Encounter, Kind, Name};
use aggro_sim::event::Event;
use aggro_sim::words::State;

/// Whether `word` is this creature's name or one of its groups.
pub fn is_called(word: &str, name: Name, kind: &Kind, encounter: &Encounter) -> bool {
    encounter.spell(name) == word || kind.groups.iter().any(|&group| encounter.groups[group] == word)
}

/// Tracks the spawned creatures whose name or group is `word`. `seen` holds `None` for one that is still in the fight.
pub struct Spawns<'a> {
    word: &'a str,
    seen: BTreeMap<Name, Option<Departure>>,
}

#[derive(Clone, Copy)]
pub struct Departure {
    pub name: Name,
    pub at: Ticks,
    /// Down or gone.
    pub state: State,
}

impl<'a> Spawns<'a> {
    pub fn called(word: &'a str) -> Self {
        Self { word, seen: BTreeMap::new() }
    }

    pub fn observe(&mut self, run: &Run) {
        let (encounter, at) = (run.fight().encounter(), run.fight().now());
        for event in run.events() {
            let (name, state) = match *event {
                Event::Spawned { creature, kind, .. }
                    if is_called(self.word, creature, &encounter.kinds[kind], encounter) =>
                {
                    self.seen.insert(creature, None);
                    continue;
                }
                Event::Downed { actor, .. } => (actor, State::Down),
                Event::Left { actor } => (actor, State::Gone),
                _ => continue,
            };
            self.seen.entry(name).and_modify(|departure| *departure = Some(Departure { name, at, state }));
        }
    }

    pub fn any_appeared(&self) -> bool {
        !self.seen.is_empty()
    }

    /// The latest first.
    pub fn departures(&self) -> Vec<Departure> {
        let mut departures: Vec<_> = self.seen.values().flatten().copied().collect();
        departures.order_by_key(|departure| std::cmp::Reverse(departure.at));
        departures
    }
}
