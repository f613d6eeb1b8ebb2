//! What the search knows of the creatures: the numbers from which tactics are made.

use aggro_data::order::Order;
use aggro_rules::units::Distance;
use aggro_sim::encounter::{Ability, Effect, Encounter, FamilyId, GroupId, Kind, Moves, NOTICE_RADIUS, Role};
use aggro_sim::ground::Point;

use super::anatomy::Anatomy;
use super::attacks::{attack_ranges, range_of};
use super::gauges::Gauge;
use super::tactic::Subject;
use super::tally::Tally;

/// Tactics are made for so many names, and for so many of their homes.
const MOST_FOES: usize = 6;
const MOST_LAIRS: usize = 6;
/// Homes of one name that are closer together than this count as one.
const PACK: Distance = Distance::blocks(3);

/// The creatures of one name.
pub(super) struct Foe {
    pub(super) subject: Subject,
    /// How far its longest attack carries, and its shortest.
    pub(super) range: i64,
    pub(super) reach: i64,
    pub(super) speed: i64,
    pub(super) pull: i64,
    pub(super) leash: Option<i64>,
    /// How long it waits for a member that it cannot walk to.
    pub(super) patience: Option<i64>,
    pub(super) casts: Vec<Cast>,
}

pub(super) struct Cast {
    pub(super) ability: String,
    pub(super) time: i64,
    /// The radius of its splash, or else its range.
    pub(super) radius: i64,
}

pub(super) struct Foes {
    /// Those that hurt honest play most come first.
    pub(super) all: Vec<Foe>,
    /// Where declared creatures start, each with its index in `all`.
    pub(super) lairs: Vec<(usize, Point)>,
    /// The keys of tags that creatures can come to wear without the party's doing.
    pub(super) tags: Vec<String>,
}

/// Each name that a creature can have.
pub(super) fn subjects(encounter: &Encounter) -> Vec<Subject> {
    let mut families: Vec<_> = creature_kinds(encounter).map(|kind| kind.family).collect();
    families.order();
    families.dedup();
    families.into_iter().map(|family| subject_of(family, encounter)).collect()
}

fn creature_kinds(encounter: &Encounter) -> impl Iterator<Item = &Kind> {
    encounter.kinds.iter().filter(|kind| kind.groups.contains(&GroupId::CREATURES))
}

fn subject_of(family: FamilyId, encounter: &Encounter) -> Subject {
    let name = encounter.families[family].name.clone();
    Subject { is_group: encounter.groups.contains(&name), name }
}

impl Foes {
    pub(super) fn of(encounter: &Encounter, honest: &Tally, anatomy: &Anatomy) -> Self {
        let harm = |kind: &Kind| honest.mean(&Gauge::DamageFrom(subject_of(kind.family, encounter)));
        let mut kinds: Vec<_> = creature_kinds(encounter).map(|kind| (harm(kind), kind)).collect();
        kinds.order_by(|(one, first), (other, second)| other.total_cmp(one).then(first.family.cmp(&second.family)));
        kinds.dedup_by_key(|(_, kind)| kind.family);
        kinds.truncate(MOST_FOES);

        let mut lairs = Vec::<(usize, Point)>::new();
        for (id, &(name, kind)) in encounter.declared.iter_enumerated() {
            let Some(foe) = kinds.iter().position(|(_, kind)| kind.family == name.family) else { continue };
            let home = anatomy.trails.get(id).map_or(encounter.kinds[kind].pos, |trail| trail.points[0]);
            let of_its_name = lairs.iter().filter(|&&(other, _)| other == foe);
            if of_its_name.clone().count() < 2 && !of_its_name.clone().any(|(_, lair)| lair.is_within(home, PACK)) {
                lairs.push((foe, home));
            }
        }
        lairs.order_by_key(|&(foe, _)| foe);
        lairs.truncate(MOST_LAIRS);
        Self { all: kinds.iter().map(|(_, kind)| Foe::of(kind, encounter)).collect(), lairs, tags: own_tags(encounter) }
    }

    /// The shortest attack of the worst foe, which a member who runs from it must stay out of.
    pub(super) fn reach(&self) -> i64 {
        self.all.first().map_or(2000, |foe| foe.reach)
    }
}

impl Foe {
    fn of(kind: &Kind, encounter: &Encounter) -> Self {
        let profile = if let Role::Table(id) = kind.role { Some(&encounter.profiles[id].profile) } else { None };
        let cast = |ability: &Ability| Cast {
            ability: encounter.ability_names[ability.name].clone(),
            time: encounter.millis(ability.cast) as i64,
            radius: ability.effects.splash.unwrap_or(ability.range).milli(),
        };
        Self {
            subject: subject_of(kind.family, encounter),
            range: range_of(kind).milli(),
            reach: attack_ranges(kind).min().unwrap_or(kind.range).milli(),
            speed: if kind.moves == Moves::Stay { 0 } else { kind.speed.milli() },
            pull: profile.map_or(NOTICE_RADIUS, |profile| profile.aggro_radius).milli(),
            leash: profile.map(|profile| profile.leash.radius.milli()),
            patience: profile.map(|it| encounter.millis(it.leash.max_unreachable.min(encounter.length)) as i64),
            casts: kind.abilities.iter().map(cast).filter(|cast| cast.time > 0).collect(),
        }
    }
}

fn own_tags(encounter: &Encounter) -> Vec<String> {
    let of_abilities = creature_kinds(encounter).flat_map(|kind| &kind.abilities).map(|ability| &ability.effects);
    let of_reactions = encounter.reactions.iter().map(|reaction| &reaction.effects);
    let effects = of_abilities.chain(encounter.script.iter().map(|line| &line.effects)).chain(of_reactions);
    let given = effects.flat_map(|effects| effects.with_sequels());
    let given = given.filter_map(|effect| if let Effect::Tag(grant) = effect { Some(grant.tag) } else { None });
    let mut tags: Vec<_> = given.chain(creature_kinds(encounter).flat_map(|kind| kind.tags.iter().copied())).collect();
    tags.order();
    tags.dedup();
    tags.into_iter().take(MOST_FOES).map(|tag| encounter.tags[tag].key.clone()).collect()
}
