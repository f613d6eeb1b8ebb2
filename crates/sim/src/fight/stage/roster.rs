//! Who is in the fight: the groups, the names of spawned creatures, and the reuse of their slots once they have fallen.

use super::actor::{Actor, Origin};
use crate::encounter::{ActorId, Encounter, FamilyId, GroupId, IdVec, Kind, Name};
use crate::ground::{Ground, Point, Walker};

/// With more spawns than this falling at once, going through every group is quicker than looking for each.
const FEW_FALLEN: usize = 8;

/// What ends a run with an error: too many creatures, or a spawn where no creature can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Too many creatures stand at once.
    Standing,
    /// Too many creatures have been spawned in all.
    Spawned,
    /// A member on a ledge spawned a creature there, where no creature can stand.
    Ledge,
}

impl Limit {
    pub const MAX_STANDING: u32 = 20_000;
    pub const MAX_SPAWNED: u32 = 1_000_000;
}

#[derive(Clone)]
pub(super) struct Roster {
    /// Each group's actors: members in party order, then creatures in creature order.
    groups: IdVec<GroupId, Vec<ActorId>>,
    /// The last number that was given out in each family, such as the 2 of `ghoul#2`.
    numbers: IdVec<FamilyId, u32>,
    /// The spawned creatures that have fallen and are still in their groups.
    fallen: Vec<ActorId>,
    /// The slots of spawned creatures that have left their groups, but whose pulses were still running.
    lingering: Vec<ActorId>,
    free_slots: Vec<ActorId>,
    standing_creatures: u32,
    spawned: u32,
    exceeded_limit: Option<Limit>,
}

impl Roster {
    pub(super) fn new(encounter: &Encounter) -> Self {
        Self {
            groups: vec![Vec::new(); encounter.groups.len()].into(),
            numbers: encounter.families.iter().map(|family| family.declared).collect(),
            fallen: Vec::new(),
            lingering: Vec::new(),
            free_slots: Vec::new(),
            standing_creatures: (encounter.declared.len() - usize::from(encounter.members)) as u32,
            spawned: 0,
            exceeded_limit: None,
        }
    }

    #[inline]
    pub(super) fn group(&self, group: GroupId) -> &[ActorId] {
        &self.groups[group]
    }

    #[inline]
    pub(super) fn creatures(&self) -> &[ActorId] {
        self.group(GroupId::CREATURES)
    }

    #[inline]
    pub(super) fn exceeded_limit(&self) -> Option<Limit> {
        self.exceeded_limit
    }

    /// Counts a creature that is about to be spawned, and names it. Returns `None` once a limit has been passed.
    pub(super) fn admit_spawn(&mut self, kind: &Kind, ground: &Ground, pos: Point) -> Option<Name> {
        if self.standing_creatures >= Limit::MAX_STANDING {
            self.exceeded_limit = Some(Limit::Standing);
        } else if self.spawned >= Limit::MAX_SPAWNED {
            self.exceeded_limit = Some(Limit::Spawned);
        } else if !ground.connects(Walker::Creature, pos, pos) {
            // A point is connected to itself only if a creature can stand there.
            self.exceeded_limit = Some(Limit::Ledge);
        }
        if self.exceeded_limit.is_some() {
            return None;
        }
        self.standing_creatures += 1;
        self.spawned += 1;
        self.numbers[kind.family] += 1;
        Some(Name { family: kind.family, number: self.numbers[kind.family] })
    }

    /// Puts a newcomer in its groups, and returns its slot. `unused` is the first slot that nobody has ever had.
    pub(super) fn add(&mut self, kind: &Kind, unused: ActorId) -> ActorId {
        let id = self.free_slots.pop().unwrap_or(unused);
        for &group in &kind.groups {
            self.groups[group].push(id);
        }
        id
    }

    pub(super) fn note_fallen_creature(&mut self, id: ActorId, origin: Origin) {
        self.standing_creatures -= 1;
        if origin != Origin::Declared {
            self.fallen.push(id);
        }
    }

    pub(super) fn fallen_spawns(&self) -> &[ActorId] {
        &self.fallen
    }

    /// Takes the fallen spawns out of their groups, and frees the slots that are no longer needed.
    pub(super) fn drop_fallen_spawns(&mut self, actors: &IdVec<ActorId, Actor>, is_needed: impl Fn(ActorId) -> bool) {
        if self.fallen.len() <= FEW_FALLEN {
            for &id in &self.fallen {
                for &group in &actors[id].kind.groups {
                    let group = &mut self.groups[group];
                    if let Some(place) = group.iter().position(|&listed| listed == id) {
                        group.remove(place);
                    }
                }
            }
        } else {
            let stays = |&id: &ActorId| actors[id].origin == Origin::Declared || actors[id].stands();
            self.groups.iter_mut().for_each(|group| group.retain(stays));
        }
        self.lingering.append(&mut self.fallen);
        self.free_slots.extend(self.lingering.extract_if(.., |id| !is_needed(*id)));
    }
}
