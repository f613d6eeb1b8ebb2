//! Why a creature has its target, and what holds a director's phase.

mod creature;
mod director;

use aggro_data::schema::Registry;
use aggro_rules::units::{Distance, Ticks};
use aggro_runner::observe::explain::{Departure, History, Subject};
use aggro_runner::observe::origins::Origins;
use aggro_sim::encounter::Encounter;
use aggro_sim::fight::Fight;
use aggro_sim::words::State;

pub(crate) use director::refusal;

use super::{Align, columns, number, time};

/// The fight is on the tick that the history recorded last.
pub(crate) fn explain(subject: Subject, fight: &Fight, history: &History, origins: &Origins) -> Vec<String> {
    match subject {
        Subject::Creature(id) => creature::explain(id, fight, &history.creature(fight.actor(id).name), origins),
        Subject::Director(id) => director::explain(id, fight, history.director(id), origins),
    }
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

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}

fn blocks(distance: Distance) -> String {
    let shown = number(distance.milli() as f64 / 1000.0, 2);
    format!("{shown} block{}", if shown == "1" { "" } else { "s" })
}

pub(crate) fn duration(ticks: Ticks, encounter: &Encounter) -> String {
    format!("{} s", time(ticks, encounter))
}

/// `a, b and c`, and only the first few of many.
fn listed(mut names: Vec<String>) -> String {
    if names.len() > 5 {
        let more = names.split_off(4).len();
        names.push(format!("{more} more"));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}
