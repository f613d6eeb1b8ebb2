//! The threat on the creatures that the page follows.

use std::collections::BTreeSet;

use aggro_sim::Run;
use aggro_sim::encounter::{ActorId, Encounter, Name, Role};
use aggro_sim::event::Event;
use aggro_sim::fight::{Fight, Origin};
use serde::Serialize;

use super::moments::Moment;
use super::series::{NONE, Room, Series};

/// So many declared creatures are followed even if nothing happens to them.
const MOST_BYSTANDERS: usize = 50;
/// A declared creature gets so many times the room of a spawn, since it is mostly there for the whole fight.
const DECLARED_SHARES: usize = 8;

#[derive(Serialize)]
struct Creature {
    name: String,
    #[serde(skip)]
    identity: Name,
    #[serde(skip)]
    slot: ActorId,
    mind: &'static str,
    /// Melee and ranged, in ten-thousandths.
    ratios: Option<[i64; 2]>,
    /// The target, the grounds for it, x and y of its home in hundredths of a block, and each member's perceived threat.
    series: Series,
}

#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Threats {
    creatures: Vec<Creature>,
    /// The names of those that are to be followed, and have not appeared yet.
    #[serde(skip)]
    awaited: BTreeSet<String>,
    /// The indices of those that are still in the fight.
    #[serde(skip)]
    present: Vec<usize>,
    #[serde(skip)]
    share: Room,
}

impl Threats {
    /// `named` are the actors that the page mentions.
    pub(super) fn new(encounter: &Encounter, named: &BTreeSet<String>, room: Room) -> Self {
        let declared = encounter.declared.iter().skip(encounter.members.into()).map(|&(name, _)| encounter.spell(name));
        let awaited: BTreeSet<_> = declared.clone().take(MOST_BYSTANDERS).chain(named.iter().cloned()).collect();
        let shares = awaited.len() + declared.filter(|name| awaited.contains(name)).count() * (DECLARED_SHARES - 1);
        Self { creatures: Vec::new(), awaited, present: Vec::new(), share: room.divided(shares) }
    }

    /// `moments` are those of this tick.
    pub(super) fn observe(&mut self, run: &Run, moments: &[Moment]) {
        let (fight, tick) = (run.fight(), run.fight().now().get());
        let has_spawn = run.events().iter().any(|event| matches!(event, Event::Spawned { .. }));
        if tick == 0 || has_spawn {
            let newcomers = fight.creatures().iter().filter(|&&id| fight.actor(id).born == fight.now());
            newcomers.for_each(|&id| self.follow_if_awaited(id, fight));
        }
        self.present.retain(|&index| {
            let Creature { name, identity, slot, series, .. } = &mut self.creatures[index];
            let actor = fight.actor(*slot);
            let stands = actor.name == *identity && actor.stands();
            let stays = stands || actor.origin == Origin::Declared;
            let is_pinned = !stays || series.is_empty() || run.is_over() || moments.iter().any(|it| it.is_about(name));
            series.offer(tick, is_pinned, |row| {
                row.push(actor.target.filter(|_| stands).map_or(NONE, |target| target.index() as i64));
                row.push(actor.aggro.filter(|_| stands).map_or(NONE, super::word_index));
                row.extend([actor.home.x / 10, actor.home.y / 10]);
                let entry = |member: aggro_rules::Member| fight.entry(*slot, member.into()).filter(|_| stands);
                row.extend(fight.encounter().party().map(|it| entry(it).map_or(NONE, |entry| entry.perceived.milli())));
            });
            stays
        });
    }

    fn follow_if_awaited(&mut self, slot: ActorId, fight: &Fight) {
        let actor = fight.actor(slot);
        let Some(name) = self.awaited.take(&fight.encounter().spell(actor.name)) else { return };
        let switch = fight.table(slot).map(|table| table.profile().switch.clone());
        let shares = if actor.origin == Origin::Declared { DECLARED_SHARES } else { 1 };
        self.present.push(self.creatures.len());
        self.creatures.push(Creature {
            name,
            identity: actor.name,
            slot,
            mind: match actor.kind.role {
                Role::Table(_) => "table",
                Role::Journey(_) => "journey",
                _ => "nearest",
            },
            ratios: switch.map(|switch| [switch.melee_ratio, switch.ranged_ratio].map(|ratio| ratio.ten_thousandths())),
            series: Series::new(Room { bytes: self.share.bytes * shares, ..self.share }),
        });
    }
}
