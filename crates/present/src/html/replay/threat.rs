//! The threat on the creatures that the page follows.

use std::collections::BTreeMap;

use aggro_runner::observe::explain::Subject;
use aggro_sim::Run;
use aggro_sim::encounter::{ActorId, Encounter, Name, Role};
use aggro_sim::event::Event;
use aggro_sim::fight::{Fight, Origin};
use serde::Serialize;

use super::moments::Moments;
use super::series::{NONE, Series};

/// What a chart needs to be worth drawing.
const CHART_BYTES: usize = 8_000;

#[derive(Serialize)]
struct Creature {
    name: String,
    #[serde(skip)]
    identity: Name,
    #[serde(skip)]
    slot: Option<ActorId>,
    mind: &'static str,
    /// Melee and ranged, in ten-thousandths.
    ratios: Option<[i64; 2]>,
    home: [i64; 2],
    /// The target, then each member's perceived threat.
    series: Series,
    moments: Moments,
}

#[derive(Serialize)]
pub(super) struct Threats {
    creatures: Vec<Creature>,
    /// Whether some creature that took a target has no chart.
    partial: bool,
    #[serde(skip)]
    by_name: BTreeMap<Name, usize>,
    /// For the declared and for the spawned, so that a horde cannot crowd out a boss.
    #[serde(skip)]
    places: [usize; 2],
    #[serde(skip)]
    moment_room: [usize; 2],
    #[serde(skip)]
    chart_bytes: [usize; 2],
}

impl Threats {
    pub(super) fn new(encounter: &Encounter, bytes: usize) -> Self {
        let quarter = bytes / 4;
        let most = (quarter / CHART_BYTES).max(1);
        let declared = encounter.declared.len() - usize::from(encounter.members);
        let places = [declared.clamp(1, most), most];
        Self {
            creatures: Vec::new(),
            partial: false,
            by_name: BTreeMap::new(),
            places,
            moment_room: [quarter; 2],
            chart_bytes: places.map(|places| quarter / places),
        }
    }

    pub(super) fn observe(&mut self, run: &Run, explain: &mut dyn FnMut(Subject) -> Vec<String>) {
        let fight = run.fight();
        let (encounter, tick) = (fight.encounter(), fight.now().get());
        let mut turned = Vec::new();
        for event in run.events() {
            let Event::Targeted { creature, from, to, .. } = *event else { continue };
            let Some(index) = self.follow(creature, fight) else { continue };
            let Creature { name, slot: Some(slot), moments, .. } = &mut self.creatures[index] else { continue };
            let label = match from {
                Some(from) => format!("{name}: {} → {}", encounter.spell(from), encounter.spell(to)),
                None => format!("{name} → {}", encounter.spell(to)),
            };
            let room = &mut self.moment_room[usize::from(fight.actor(*slot).origin != Origin::Declared)];
            if moments.add(tick, label, room, usize::from(encounter.members) + 2, || explain(Subject::Creature(*slot)))
            {
                turned.push(index);
            }
        }
        for (index, creature) in self.creatures.iter_mut().enumerate() {
            let Some(slot) = creature.slot else { continue };
            let actor = fight.actor(slot);
            let stands = actor.name == creature.identity && actor.stands();
            if !stands && actor.origin != Origin::Declared {
                creature.slot = None;
            }
            let pinned = creature.slot.is_none() || run.is_over() || turned.contains(&index);
            creature.series.offer(tick, pinned, |row| {
                row.push(actor.target.filter(|_| stands).map_or(NONE, |target| target.index() as i64));
                let entry = |member: aggro_rules::Member| fight.entry(slot, member.into()).filter(|_| stands);
                row.extend(encounter.party().map(|member| entry(member).map_or(NONE, |entry| entry.perceived.milli())));
            });
        }
    }

    /// Its index, if it is followed or there is a place for it.
    fn follow(&mut self, name: Name, fight: &Fight) -> Option<usize> {
        if let Some(&index) = self.by_name.get(&name) {
            return Some(index);
        }
        let encounter = fight.encounter();
        let is_spawned = encounter.is_spawned(name);
        let places = &mut self.places[usize::from(is_spawned)];
        if *places == 0 {
            self.partial = true;
            return None;
        }
        let slot = fight.creatures().iter().copied().find(|&id| fight.actor(id).name == name)?;
        *places -= 1;
        let (actor, switch) = (fight.actor(slot), fight.table(slot).map(|table| table.profile().switch.clone()));
        self.by_name.insert(name, self.creatures.len());
        self.creatures.push(Creature {
            name: encounter.spell(name),
            identity: name,
            slot: Some(slot),
            mind: match actor.kind.role {
                Role::Table(_) => "table",
                Role::Journey(_) => "journey",
                _ => "nearest",
            },
            ratios: switch.map(|switch| [switch.melee_ratio, switch.ranged_ratio].map(|ratio| ratio.ten_thousandths())),
            home: [actor.home.x, actor.home.y],
            series: Series::new(self.chart_bytes[usize::from(is_spawned)]),
            moments: Moments::new(),
        });
        Some(self.creatures.len() - 1)
    }
}
