//! The places where an encounter adds up a total over a group. Such a sum is wrong once a spawn of that group has
//! dropped out with some of the total.

use aggro_rules::units::Ticks;
use aggro_sim::encounter::{Encounter, Gauge, GroupId, KindId, LineId, Test, Trigger};
use aggro_sim::expr::{Cond, GroupTotals, Total};
use aggro_sim::fight::Fight;

pub struct SpawnSum {
    pub reader: Reader,
    pub group: GroupId,
    pub total: Total,
    /// The last tick on which it is read.
    until: Ticks,
}

/// What has the expression.
#[derive(Clone, Copy)]
pub enum Reader {
    /// These two hold an index into the encounter's list.
    Expectation(usize),
    Measure(usize),
    StopWhen,
    Line(LineId),
    /// A kind of actor, and an index into its abilities.
    Ability(KindId, usize),
}

impl SpawnSum {
    pub(super) fn all_in(encounter: &Encounter) -> Vec<Self> {
        let mut all = Vec::new();
        let mut add = |reader, until, totals: GroupTotals| {
            let of_creatures = totals.found.into_iter().filter(|&(group, _)| group != GroupId::PARTY);
            all.extend(of_creatures.map(|(group, total)| Self { reader, group, total, until }));
        };
        for (index, expectation) in encounter.expectations.iter().enumerate() {
            let window = expectation.window;
            // A question that starts late has not seen the spawns that dropped out before then.
            let misses_ticks = window.from > Ticks::ZERO;
            let totals = match &expectation.test {
                Test::AtEnd(condition) => totals_in([condition], true),
                Test::Always(condition) | Test::Eventually(condition) => totals_in([condition], misses_ticks),
                Test::After { cause, then, .. } => totals_in([cause, then], misses_ticks),
            };
            add(Reader::Expectation(index), window.until, totals);
        }
        for (index, measure) in encounter.measures.iter().enumerate() {
            let mut totals =
                totals_in(&measure.when, !matches!(measure.gauge, Gauge::Max(_) | Gauge::First(_) | Gauge::Times(_)));
            match &measure.gauge {
                Gauge::AtEnd(number) | Gauge::Max(number) | Gauge::Min(number) | Gauge::Mean(number) => {
                    totals.add_number(number)
                }
                Gauge::First(test)
                | Gauge::Share(test)
                | Gauge::Seconds(test)
                | Gauge::Longest(test)
                | Gauge::Times(test) => {
                    totals.add_condition(test);
                }
            }
            add(Reader::Measure(index), measure.window.until, totals);
        }
        add(Reader::StopWhen, Ticks::NEVER, totals_in(&encounter.stop_when, false));
        for (id, line) in encounter.script.iter_enumerated() {
            let trigger = if let Trigger::When { condition, .. } = &line.trigger { Some(condition) } else { None };
            add(Reader::Line(id), Ticks::NEVER, totals_in(line.guard.iter().chain(trigger), false));
        }
        for kind in &encounter.kinds {
            for (index, ability) in kind.abilities.iter().enumerate() {
                let guard = ability.when.as_ref().map(|guard| &guard.condition);
                add(Reader::Ability(kind.id, index), Ticks::NEVER, totals_in(guard, false));
            }
        }
        all
    }

    pub(super) fn has_lost_any(&self, fight: &Fight) -> bool {
        let in_group = fight.encounter().kinds.iter().filter(|kind| kind.groups.contains(&self.group));
        let first = in_group.map(|kind| fight.dropouts().first(kind.id, self.total)).min();
        first.is_some_and(|first| first <= self.until.min(fight.now()))
    }
}

fn totals_in<'a>(conditions: impl IntoIterator<Item = &'a Cond>, is_read_once: bool) -> GroupTotals {
    let mut totals = GroupTotals::new(is_read_once);
    conditions.into_iter().for_each(|condition| totals.add_condition(condition));
    totals
}
