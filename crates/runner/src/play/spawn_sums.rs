//! The places where an encounter adds up a total over a group. Such a sum is wrong once a spawn of that group has
//! dropped out with some of the total.

use aggro_rules::units::Ticks;
use aggro_sim::encounter::{Cause, Effect, Effects, Encounter, Gauge, GroupId, Order, Selector, TagId, Test, Trigger};
use aggro_sim::expr::{Cond, GroupTotals, Guard, Total};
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
    /// These three hold an index into the encounter's list.
    Expectation(usize),
    Measure(usize),
    Plot(usize),
    StopWhen,
    Action(Cause),
    LastsWhile(TagId),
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
        for (index, plot) in encounter.plots.iter().enumerate() {
            let mut totals = totals_in([], true);
            plot.x.iter().chain([&plot.y]).for_each(|number| totals.add_number(number));
            add(Reader::Plot(index), Ticks::NEVER, totals);
        }
        add(Reader::StopWhen, Ticks::NEVER, totals_in(&encounter.stop_when, false));
        for (id, line) in encounter.script.iter_enumerated() {
            let trigger = if let Trigger::When { condition, .. } = &line.trigger { Some(condition) } else { None };
            let totals = totals_of_action(line.guard.iter().chain(trigger), line.on.as_ref(), &line.effects);
            add(Reader::Action(Cause::Line(id)), Ticks::NEVER, totals);
        }
        // The copies of a record have the same expressions, apart from their numbers.
        for kind in encounter.kinds.iter().filter(|kind| kind.id == kind.first_copy) {
            for (index, ability) in (0..).zip(&kind.abilities) {
                let conditions = ability.guard.iter().flat_map(Guard::conditions).chain(&ability.lands_if);
                let totals = totals_of_action(conditions, Some(&ability.on), &ability.effects);
                add(Reader::Action(Cause::Ability(kind.id, index)), Ticks::NEVER, totals);
            }
        }
        for (id, reaction) in encounter.reactions.iter_enumerated() {
            let totals = totals_of_action(&reaction.when, Some(&reaction.on), &reaction.effects);
            add(Reader::Action(Cause::Reaction(id)), Ticks::NEVER, totals);
        }
        for (id, tag) in encounter.tags.iter_enumerated() {
            add(
                Reader::LastsWhile(id),
                Ticks::NEVER,
                totals_in(tag.lasts_while.iter().flat_map(Guard::conditions), false),
            );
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

/// Those in an action's conditions, in its selector, in its formulas and in all of those of its `then`.
fn totals_of_action<'a>(
    conditions: impl IntoIterator<Item = &'a Cond>,
    on: Option<&Selector>,
    effects: &Effects,
) -> GroupTotals {
    let mut totals = totals_in(conditions, false);
    let thens = || std::iter::successors(effects.then(), |then| then.effects.then());
    thens().filter_map(|then| then.when.as_ref()).for_each(|when| totals.add_condition(when));
    effects.with_sequels().flat_map(Effect::formulas).for_each(|formula| totals.add_number(formula));
    for part in on.into_iter().chain(thens().filter_map(|then| then.on.as_ref())).flat_map(Selector::parts) {
        let Selector::Ranked(ranking) = part else { continue };
        ranking.condition.iter().for_each(|condition| totals.add_condition(condition));
        if let Order::Highest(by) = &ranking.order {
            totals.add_number(by);
        }
    }
    totals
}
