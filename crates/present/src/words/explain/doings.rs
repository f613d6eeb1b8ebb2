//! What an actor is doing: a member's state and target, and anyone's vars, tags, walking and casting.

use aggro_runner::observe::explain::History;
use aggro_sim::encounter::{ActorId, Moves, TagId};
use aggro_sim::expr::Number;
use aggro_sim::fight::Fight;
use aggro_sim::reasons::{Heading, Hindrance, Standstill};
use aggro_sim::words::Worded;

use super::{abilities, blocks, distance, duration, point, rankings, reactions, spell};
use crate::words::grouped;

pub(crate) fn member(id: ActorId, fight: &Fight, history: &History) -> Vec<String> {
    let (member, name) = (fight.actor(id), spell(id, fight));
    if !member.stands() {
        return [vec![format!("{name} is {}.", member.state.word())], of_anyone(id, fight, history)].concat();
    }
    let [health, full] = [member.health, member.kind.health].map(|it| grouped(Number::from_milli(it.milli())));
    let target = match member.target {
        Some(target) => format!("Its target is {}, {} away.", spell(target, fight), distance(id, target, fight)),
        None => {
            format!("It has no target: its `focus` finds no creature in sight within {}.", blocks(member.kind.sight))
        }
    };
    [
        vec![format!("{name} is at {}, with {health} of {full} health. {target}", point(member.pos))],
        of_anyone(id, fight, history),
    ]
    .concat()
}

/// An actor that has fallen has only its reactions to tell of.
pub(crate) fn of_anyone(id: ActorId, fight: &Fight, history: &History) -> Vec<String> {
    let doings = history.doings(Some(fight.actor(id).name));
    let reactions = reactions::table(id, fight, &doings);
    if !fight.actor(id).stands() {
        return reactions;
    }
    [belongings(id, fight), activity(id, fight), rankings::lines(&doings, fight.encounter()), reactions].concat()
}

/// The scenario's vars, and the choices of the lines that no actor does.
pub(crate) fn of_scenario(fight: &Fight, history: &History) -> Vec<String> {
    vars("The scenario's", None, fight)
        .into_iter()
        .chain(rankings::lines(&history.doings(None), fight.encounter()))
        .collect()
}

fn vars(whose: &str, owner: Option<ActorId>, fight: &Fight) -> Option<String> {
    let values: Vec<_> = fight.vars(owner).map(|(name, value)| format!("{name} is {}", grouped(value))).collect();
    (!values.is_empty()).then(|| format!("{whose} vars: {}.", values.join("; ")))
}

/// Its vars, its shield and its tags.
fn belongings(id: ActorId, fight: &Fight) -> Vec<String> {
    let actor = fight.actor(id);
    let shield = Some(actor.shield.milli()).filter(|&milli| milli > 0);
    let shield = shield.map(|milli| format!("Its shield absorbs {} more.", grouped(Number::from_milli(milli))));
    let tag = |(tag, stacks): (TagId, u32)| {
        let key = &fight.encounter().tags[tag].key;
        let stacks = if stacks > 1 { format!(" ({stacks} stacks)") } else { String::new() };
        let end = actor.end_of_tag(tag).map(|end| format!(" until {}", duration(end, fight.encounter())));
        format!("{key}{stacks}{}", end.unwrap_or_default())
    };
    let tags: Vec<_> = actor.worn_tags().map(tag).collect();
    let tags = (!tags.is_empty()).then(|| format!("It wears {}.", tags.join(", ")));
    [vars("Its", Some(id), fight), shield, tags].into_iter().flatten().collect()
}

/// Its walking, what keeps it from acting, and its abilities.
fn activity(id: ActorId, fight: &Fight) -> Vec<String> {
    let walking = match fight.heading(id) {
        Ok(way) => format!("It is walking {}.", heading(way, fight)),
        Err(why) => format!("It stands still, because {}.", standstill(why, id, fight)),
    };
    let hindered = fight.hindrance(id).filter(|_| !fight.actor(id).kind.abilities.is_empty());
    let acting = hindered.map(|why| format!("It can start nothing now, because {}.", hindrance(why, id, fight)));
    [walking].into_iter().chain(acting).chain(abilities::table(id, fight)).collect()
}

fn heading(heading: Heading, fight: &Fight) -> String {
    match heading {
        Heading::Toward(other) => format!("to {}", spell(other, fight)),
        Heading::Behind(other) => format!("to the spot behind {}", spell(other, fight)),
        Heading::Waypoint(at) => format!("to its next waypoint, {}", point(at)),
        Heading::Detour(at) => format!("to {}, on a detour", point(at)),
        Heading::Home => "home".to_owned(),
        Heading::Away => "away from its target".to_owned(),
    }
}

fn standstill(why: Standstill, id: ActorId, fight: &Fight) -> String {
    let (actor, encounter) = (fight.actor(id), fight.encounter());
    match why {
        Standstill::Stays => "its `moves` is `Stay`".to_owned(),
        Standstill::BeforeItsStart => format!("its `start` is at {}", duration(actor.start, encounter)),
        Standstill::NoTarget => "it has no target to go to".to_owned(),
        Standstill::InRange if matches!(actor.kind.moves, Moves::Advance(_)) => {
            format!("`Advance` stops for a fight, and its target is within its `range` of {}", blocks(actor.kind.range))
        }
        Standstill::InRange => format!("its target is within its `range` of {}", blocks(actor.kind.range)),
        Standstill::AlreadyBehind => "it is behind its target already".to_owned(),
        Standstill::Cornered => "it has no room to back away".to_owned(),
        Standstill::LeaderIsGone => "the one that it follows is not in the fight".to_owned(),
        Standstill::NearLeader(leader) => format!("it is near enough to {}, whom it follows", spell(leader, fight)),
        Standstill::EndOfRoute => "it is at the end of its route".to_owned(),
        Standstill::Waiting { until } => format!("it waits until {}", duration(until, encounter)),
        Standstill::NotPursued => "it kites, and no opponent whose target it is stands near enough".to_owned(),
        Standstill::CannotReachTarget => "it cannot reach its target".to_owned(),
        Standstill::NoPath(way) => format!("there is no path {}", heading(way, fight)),
        Standstill::HeldByCast(way) => format!("it is casting; it would walk {}", heading(way, fight)),
        Standstill::NoSpeed(way) if actor.kind.speed.milli() == 0 => {
            format!("its `speed` is 0; it would walk {}", heading(way, fight))
        }
        Standstill::NoSpeed(way) => format!("a tag brings its speed to 0; it would walk {}", heading(way, fight)),
    }
}

fn hindrance(why: Hindrance, id: ActorId, fight: &Fight) -> String {
    let (actor, encounter) = (fight.actor(id), fight.encounter());
    match why {
        Hindrance::Fallen => format!("it is {}", actor.state.word()),
        Hindrance::Evading => "it is evading".to_owned(),
        Hindrance::Stunned(tag) => format!("it wears {}, which stops it from acting", encounter.tags[tag].key),
        Hindrance::BeforeItsStart => format!("its `start` is at {}", duration(actor.start, encounter)),
        Hindrance::Casting { ability, lands } => {
            let name = &encounter.ability_names[actor.kind.abilities[ability].name];
            format!("it is casting `{name}`, which lands at {}", duration(lands, encounter))
        }
        Hindrance::Busy { until } => format!("it is busy until {}", duration(until, encounter)),
        Hindrance::BetweenDecisions => "it acts only when it next decides".to_owned(),
    }
}
