//! What the search knows of the party: what each member can do, and who may be told to play otherwise.

use std::collections::BTreeMap;

use aggro_data::order::{Gather, Order};
use aggro_data::{Document, WrittenValue};
use aggro_sim::encounter::{
    Ability, ActorId, ActorRef, Candidates, Doer, Effect, Encounter, GroupId, IdVec, Kind, Moves, Name, Selector,
};
use aggro_sim::ground::Point;

use super::tactic::Team;
use crate::play::load::Variant;

/// In a larger party, only so many members are tried alone.
const MOST_SOLOISTS: usize = 8;

pub struct Lineup {
    pub players: IdVec<ActorId, Player>,
    /// The members that are not `fixed`.
    pub(super) free: Team,
    /// The names that stand for several members in a path and in a line, each with those members.
    copies: BTreeMap<String, Team>,
    /// The sets of free members that an idea is tried with, the likeliest first.
    pub(super) teams: Vec<Team>,
}

pub struct Player {
    pub name: String,
    /// The name without its number.
    pub(super) family: String,
    pub(super) origin: Point,
    /// The latest that it may start as it is written.
    pub(super) start: i64,
    pub(super) speed: i64,
    pub(super) range: i64,
    pub(super) route: Vec<Point>,
    pub(super) goes_round: bool,
    /// Whether a script line gives it another `moves`. If one has a route, `sent_to` is where the last of those ends.
    pub(super) is_steered: bool,
    pub(super) sent_to: Option<Point>,
    pub skills: Vec<Skill>,
}

pub struct Skill {
    pub name: String,
    /// The `when` that the designer wrote.
    pub when: Option<WrittenValue>,
    pub(super) is_hostile: bool,
    pub(super) harms: bool,
    pub(super) taunts: bool,
    pub(super) range: i64,
    pub(super) cast: i64,
    pub(super) has_cooldown: bool,
    /// The tags that it gives for a time, each with that time.
    pub(super) tags: Vec<(String, i64)>,
}

impl Lineup {
    /// `origins` are where the members start.
    pub(super) fn of(variant: &Variant, document: &Document, origins: impl Iterator<Item = Point>) -> Self {
        let encounter = &variant.encounter;
        let members = || encounter.declared.iter_enumerated().take(encounter.members.into());
        let players: IdVec<_, _> = members()
            .zip(origins)
            .map(|((id, &(name, kind)), origin)| {
                Player::of(id, name, &encounter.kinds[kind], origin, encounter, document)
            })
            .collect();
        let mut groups = BTreeMap::<GroupId, Team>::new();
        for (id, &(_, kind)) in members() {
            encounter.kinds[kind].groups.iter().for_each(|&group| _ = groups.entry(group).or_default().insert(id));
        }
        // Others may have joined the group that has a record's name, and the name then reaches them too.
        let is_pure = |&(&group, _): &(&GroupId, &Team)| {
            let mut kinds = encounter.kinds.iter().filter(|kind| kind.groups.contains(&group));
            kinds.all(|kind| encounter.families[kind.family].name == encounter.groups[group])
        };
        let copies =
            groups.iter().filter(is_pure).map(|(&group, team)| (encounter.groups[group].clone(), team.clone()));
        let free = players.keys().filter(|id| !variant.probe.fixed.contains(id)).gather();
        let mut lineup = Self { players, free, copies: copies.gather(), teams: Vec::new() };
        lineup.teams = lineup.likely_teams(groups.into_values());
        lineup
    }

    fn likely_teams(&self, groups: impl Iterator<Item = Team>) -> Vec<Team> {
        let ranged = self.free.iter().copied().filter(|&id| self.players[id].strike() > 4000).gather();
        // The first copy of each name comes before any second one.
        let mut soloists: Vec<_> = self.free.iter().copied().collect();
        soloists
            .order_by_key(|&id| self.players[..id].iter().filter(|it| it.family == self.players[id].family).count());
        let parts: Vec<_> = groups.chain(soloists.into_iter().take(MOST_SOLOISTS).map(|id| Team::from([id]))).collect();
        let rests: Vec<_> = parts.iter().map(|part| &self.free - part).collect();
        let mut teams = Vec::new();
        for team in [self.free.clone(), ranged].into_iter().chain(parts).chain(rests).map(|team| &team & &self.free) {
            if !team.is_empty() && !teams.contains(&team) {
                teams.push(team);
            }
        }
        teams
    }

    /// The fewest names that reach just this team, each with the members that it reaches.
    pub fn names_of(&self, team: &Team) -> Vec<(&str, Team)> {
        let mut names = Vec::new();
        for &id in team {
            let player = &self.players[id];
            match self.copies.get(&player.family).filter(|copies| copies.is_subset(team)) {
                Some(copies) if copies.first() == Some(&id) => names.push((player.family.as_str(), copies.clone())),
                Some(_) => {}
                None => names.push((player.name.as_str(), Team::from([id]))),
            }
        }
        names
    }

    pub fn is_whole_party(&self, team: &Team) -> bool {
        team.len() == self.players.len() && team.len() > 1
    }

    pub(super) fn free_players(&self) -> impl Iterator<Item = &Player> + Clone {
        self.free.iter().map(|&id| &self.players[id])
    }

    /// The different distances from which free members can strike, the longest first, and at most three.
    pub(super) fn strikes(&self) -> Vec<i64> {
        let skills = self.free_players().flat_map(|player| &player.skills).filter(|skill| skill.is_hostile);
        let mut ranges: Vec<_> = skills.map(|skill| skill.range).collect();
        ranges.order_by(|one, other| other.cmp(one));
        ranges.dedup();
        ranges.truncate(3);
        ranges
    }

    /// Where the first free member starts.
    pub(super) fn origin(&self) -> Point {
        self.free_players().next().map_or(Point::ZERO, |player| player.origin)
    }

    /// How long the slowest free member that can walk takes for this distance.
    pub(super) fn time_to_walk(&self, distance: i64) -> i64 {
        distance * 1000
            / self.free_players().map(|player| player.speed).filter(|&speed| speed > 0).min().unwrap_or(1000)
    }
}

impl Player {
    fn of(id: ActorId, name: Name, kind: &Kind, origin: Point, encounter: &Encounter, document: &Document) -> Self {
        let spelt = encounter.spell(name);
        let is_it = |actor: ActorRef| actor == ActorRef::Declared(id);
        let lines = encounter.script.iter().filter(|line| match (&line.on, line.who) {
            (Some(Selector::Actor(actor)), _) => is_it(*actor),
            (None | Some(Selector::Own), Doer::Actor(actor)) => is_it(actor),
            (Some(Selector::Among(_, Candidates::Group(group))), _) => kind.groups.contains(group),
            (None | Some(Selector::Own), Doer::Group(group)) => kind.groups.contains(&group),
            _ => false,
        });
        let effects = lines.flat_map(|line| line.effects.iter());
        let orders: Vec<&Moves> =
            effects.filter_map(|effect| if let Effect::Moves(moves) = effect { Some(moves) } else { None }).collect();
        let skill = |ability: &Ability| {
            let name = encounter.ability_names[ability.name].clone();
            let when =
                ability.guard.as_ref().and_then(|_| document.written(&format!("party.{spelt}.does.{name}.when")));
            Skill::of(name, when, ability, encounter)
        };
        Self {
            family: encounter.families[name.family].name.clone(),
            origin,
            start: encounter.millis(kind.start.max()) as i64,
            speed: kind.speed.milli(),
            range: kind.range.milli(),
            route: kind.moves.waypoints().collect(),
            goes_round: kind.moves.goes_round(),
            is_steered: !orders.is_empty(),
            sent_to: orders.iter().flat_map(|moves| moves.waypoints()).last(),
            skills: kind.abilities.iter().map(skill).collect(),
            name: spelt,
        }
    }

    /// The longest distance from which it can strike.
    fn strike(&self) -> i64 {
        self.skills.iter().filter(|skill| skill.is_hostile).map(|skill| skill.range).max().unwrap_or(0)
    }

    pub fn skill(&self, name: &str) -> Option<&Skill> {
        self.skills.iter().find(|skill| skill.name == name)
    }
}

impl Skill {
    fn of(name: String, when: Option<WrittenValue>, ability: &Ability, encounter: &Encounter) -> Self {
        let is_hostile = ability.on.parts().iter().any(|part| picks_creatures(part, encounter));
        let has = |test: fn(&Effect) -> bool| ability.effects.with_sequels().any(test);
        let timed_tag = |effect: &Effect| match effect {
            Effect::Tag(grant) => Some((
                encounter.tags[grant.tag].key.clone(),
                encounter.millis(grant.lasts.min(encounter.length)) as i64,
            )),
            _ => None,
        };
        Self {
            name,
            when,
            is_hostile,
            harms: is_hostile && has(|effect| matches!(effect, Effect::Damage(_))),
            taunts: has(|effect| matches!(effect, Effect::Taunt(_) | Effect::Fixate(_) | Effect::Threat(_))),
            range: ability.range.milli(),
            cast: encounter.millis(ability.cast) as i64,
            has_cooldown: ability.cooldown.max().get() > 0,
            tags: ability.effects.iter().filter_map(timed_tag).collect(),
        }
    }
}

/// For a selector of a member's.
fn picks_creatures(selector: &Selector, encounter: &Encounter) -> bool {
    let among = |candidates: Candidates| match candidates {
        Candidates::Enemies => true,
        Candidates::Allies => false,
        Candidates::Group(group) => {
            encounter.kinds.iter().any(|kind| kind.groups.contains(&group) && kind.groups.contains(&GroupId::CREATURES))
        }
    };
    match selector {
        Selector::Target | Selector::Actor(ActorRef::Spawned(..)) => true,
        Selector::Actor(ActorRef::Declared(id)) => id.index() >= encounter.members.into(),
        Selector::Among(_, candidates) => among(*candidates),
        Selector::Ranked(ranking) => among(ranking.among),
        Selector::Own | Selector::Other | Selector::Giver | Selector::Fallbacks(_) => false,
    }
}
