//! Why a creature has its target, what holds a director's phase, and what an actor is doing.

pub(crate) mod abilities;
mod creature;
mod director;
pub(crate) mod doings;
pub(crate) mod rankings;
pub(crate) mod reactions;

use aggro_data::schema::Registry;
use aggro_rules::units::{Distance, Ticks};
use aggro_runner::observe::explain::{Departure, History, Subject, subjects};
use aggro_runner::observe::origins::Origins;
use aggro_sim::encounter::{ActorId, Encounter, KindId};
use aggro_sim::expr::Number;
use aggro_sim::fight::Fight;
use aggro_sim::ground::Point;
use aggro_sim::words::State;

pub(crate) use director::{pressure, refusal};

use super::{Align, columns, number, time};

/// The fight is on the tick that the history recorded last. The `members` are shown however low they are on a table.
pub(crate) fn explain(
    subject: Subject,
    members: &[ActorId],
    fight: &Fight,
    history: &History,
    origins: &Origins,
) -> Vec<String> {
    match subject {
        Subject::Creature(id) => {
            creature::explain(id, members, fight, &history.creature(fight.actor(id).name), origins)
        }
        Subject::Director(id) => director::explain(id, fight, origins),
    }
}

/// `None` if no creature, director or member in the fight has that name.
pub(crate) fn explain_named(name: &str, fight: &Fight, history: &History, origins: &Origins) -> Option<Vec<String>> {
    if let Some((_, subject)) = subjects(fight).into_iter().find(|(known, _)| known == name) {
        return Some(explain(subject, &[], fight, history, origins));
    }
    let member = fight.encounter().party().map(ActorId::from).find(|&member| spell(member, fight) == name)?;
    Some(doings::member(member, fight, history))
}

pub(crate) fn departure(Departure { name, at, state }: Departure, encounter: &Encounter) -> String {
    let how = if state == State::Down { "went down" } else { "left" };
    format!("{} {how} at {}, and is no longer in the fight.", encounter.spell(name), duration(at, encounter))
}

/// One record's fields, with the places that set them.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub origins: &'a Origins,
    pub registry: Registry,
    pub key: &'a str,
}

impl Record<'_> {
    fn cells(self, path: &str) -> Option<Vec<String>> {
        let origin = self.origins.get(self.registry, self.key, path)?;
        Some(vec![
            path.to_owned(),
            origin.value.clone(),
            origin.set_at.as_ref().map_or("default".to_owned(), ToString::to_string),
        ])
    }

    /// Such as `leash.radius is 30 (data/boss.ron:4)`.
    pub(crate) fn cite(self, path: &str) -> String {
        self.cells(path)
            .map_or_else(|| format!("{path} is not set"), |cells| format!("{path} is {} ({})", cells[1], cells[2]))
    }

    fn table(self, paths: &[&str]) -> Vec<String> {
        let mut rows: Vec<_> = paths.iter().filter_map(|path| self.cells(path)).collect();
        rows.dedup();
        [format!("The numbers of {}:", self.key)].into_iter().chain(indented(columns(rows, Align::Left))).collect()
    }
}

/// A table under its title; nothing if it has no rows.
fn titled(title: &str, rows: Vec<Vec<String>>) -> Vec<String> {
    (!rows.is_empty()).then(|| title.to_owned()).into_iter().chain(indented(columns(rows, Align::Left))).collect()
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}

fn blocks(distance: Distance) -> String {
    let shown = number(distance.milli() as f64 / 1000.0, 2);
    format!("{shown} block{}", if shown == "1" { "" } else { "s" })
}

pub(crate) fn point(Point { x, y }: Point) -> String {
    format!("({}, {})", Number::from_milli(x), Number::from_milli(y))
}

pub(crate) fn kind_name(kind: KindId, encounter: &Encounter) -> &str {
    &encounter.families[encounter.kinds[kind].family].name
}

pub(crate) fn duration(ticks: Ticks, encounter: &Encounter) -> String {
    format!("{} s", time(ticks, encounter))
}

/// `a, b and c`, and only the first few of many.
pub(crate) fn listed(names: Vec<String>) -> String {
    aggro_runner::printable::listed(&names[..names.len().min(if names.len() > 5 { 4 } else { 5 })], names.len())
}

fn spell(id: ActorId, fight: &Fight) -> String {
    fight.encounter().spell(fight.actor(id).name)
}

fn distance(one: ActorId, other: ActorId, fight: &Fight) -> String {
    blocks((fight.actor(one).pos - fight.actor(other).pos).length())
}
