//! Who is in the fight: the groups, the names of spawned creatures, and the reuse of their slots once they have fallen.

use aggro_rules::units::Ticks;

use super::actor::{Actor, Origin};
use super::limits::{CountOfTick, Limit};
use crate::encounter::{ActorId, Encounter, FamilyId, GroupId, IdVec, Kind, Name};
use crate::ground::{Point, Walker};

/// With more spawns than this falling at once, going through every group is quicker than looking for each.
const FEW_FALLEN: usize = 8;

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
    spawned_on_tick: CountOfTick,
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
            spawned_on_tick: CountOfTick::default(),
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

    /// Counts a creature that is about to be spawned, and names it.
    pub(super) fn admit_spawn(
        &mut self,
        encounter: &Encounter,
        kind: &Kind,
        pos: Point,
        now: Ticks,
    ) -> Result<Name, Limit> {
        if !encounter.reactions.is_empty() && self.spawned_on_tick.add(1, now) > Limit::MAX_SPAWNED_AT_ONCE {
            return Err(Limit::SpawnedAtOnce);
        } else if self.standing_creatures >= Limit::MAX_STANDING {
            return Err(Limit::Standing);
        } else if self.spawned >= Limit::MAX_SPAWNED {
            return Err(Limit::Spawned);
        } else if !encounter.ground.can_stand(Walker::Creature, pos) {
            return Err(Limit::Ledge);
        }
        self.standing_creatures += 1;
        self.spawned += 1;
        self.numbers[kind.family] += 1;
        Ok(Name { family: kind.family, number: self.numbers[kind.family] })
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
