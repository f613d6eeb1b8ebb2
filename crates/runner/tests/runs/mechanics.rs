//! What holds of vars, shields, hand-overs, reactions and tables in any fight (V4, E1, R3, K1, K2).

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use aggro_rules::threat::{Change, Reason, Removal, Source};
use aggro_rules::units::{Points, Threat};
use aggro_sim::Run;
use aggro_sim::encounter::{ActorId, GroupId, Mark, Stimulus};
use aggro_sim::event::{Event, TargetReason};
use aggro_sim::fight::Fight;
use aggro_sim::reasons::Response;
use proptest::prelude::*;
use proptest::test_runner::{TestCaseResult, TestRunner};

use crate::generator::{Scenario, scenario_with_mechanics};
use crate::{check_each_tick, seeded};

/// Checks every tick of random scenarios. `check` keeps its own notes for each run, and calls its last argument for each
/// case that it has judged, so that a property which the scenarios never put to the test fails too.
fn check_all<Notes: Default>(
    scenarios: impl Strategy<Value = Scenario>,
    check: impl Fn(&Run, &mut Notes, &dyn Fn()) -> TestCaseResult,
) {
    let cases = Cell::new(0);
    let outcome = TestRunner::new(seeded(100)).run(&scenarios, |scenario| {
        let mut notes = Notes::default();
        check_each_tick(&scenario, |run| check(run, &mut notes, &|| cases.update(|cases| cases + 1)))
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(cases.get() >= 10, "only {} cases came up", cases.get());
}

/// With more of what a property is about than chance would bring.
fn with_lines(lines: &'static [&'static str]) -> impl Strategy<Value = Scenario> {
    scenario_with_mechanics().prop_map(move |mut scenario| {
        scenario.script.extend(lines.iter().map(|&line| line.to_owned()));
        scenario
    })
}

#[test]
fn a_var_stays_within_its_bounds() {
    check_all(scenario_with_mechanics(), |run, (), judged| {
        let fight = run.fight();
        let actors = fight.group(GroupId::PARTY).iter().chain(fight.creatures());
        for (owner, vars) in
            actors.map(|&id| (Some(id), &fight.actor(id).kind.vars)).chain([(None, &fight.encounter().vars)])
        {
            for (var, (name, value)) in vars.iter().zip(fight.vars(owner)) {
                prop_assert!((var.min..=var.max).contains(&value), "{name} is {value}");
                (value == var.max).then(judged);
            }
        }
        Ok(())
    });
}

#[test]
fn a_shield_never_absorbs_more_than_it_has() {
    let lines =
        &[r#"(every: 4, on: "party", shield: (amount: (1, 9)))"#, r#"(every: 1, on: "random party", damage: (1, 6))"#];
    check_all(with_lines(lines), |run, left: &mut BTreeMap<_, Points>, judged| {
        for event in run.events() {
            match *event {
                Event::Shielded { actor, amount } => _ = left.insert(actor, amount),
                Event::Absorbed { actor, amount, .. } => {
                    let left = left.entry(actor).or_default();
                    prop_assert!(amount <= *left, "{amount:?} of {left:?}");
                    *left -= amount;
                    (*left == Points::ZERO).then(judged);
                }
                _ => {}
            }
        }
        for actor in run.fight().group(GroupId::PARTY).iter().map(|&id| run.fight().actor(id)) {
            prop_assert_eq!(actor.shield, left.get(&actor.name).copied().unwrap_or_default());
        }
        Ok(())
    });
}

#[test]
fn give_threat_makes_no_threat_from_nothing() {
    let lines = &[r#"(every: 2, who: "party", on: "random ally", give_threat: 0.3)"#];
    check_all(with_lines(lines), |run, (), judged| {
        // What each table has taken from the giver, and not yet handed on.
        let mut taken = BTreeMap::new();
        for event in run.events() {
            let Event::Table { creature, change: Change::Gained(_, amount, Source::HandOver) } = *event else {
                continue;
            };
            if amount < Threat::ZERO {
                taken.insert(creature, Threat::ZERO - amount);
            } else {
                prop_assert!(Some(amount) <= taken.remove(&creature));
                judged();
            }
        }
        Ok(())
    });
}

/// Each of these answers what it does itself, so any two would go on for ever if nothing stopped them.
#[test]
fn the_reactions_of_a_tick_end() {
    let feuding = scenario_with_mechanics().prop_map(|mut scenario| {
        let thorns = r#"(event: Damaged, on: "other", damage: 0.001)"#;
        let phoenix = r#"(event: Downed, revive: 1, then: (set: {"health": 0}))"#;
        scenario.changes.push(format!(r#""party.*.upon.thorns": {thorns}, "creatures.*.upon.thorns": {thorns}, "party.tank.upon.rise": {phoenix},"#));
        scenario.script.push(r#"(at: 9, on: "tank", set: {"health": 0})"#.to_owned());
        scenario
    });
    // A tick that does not end fails `check_each_tick`, by passing the limit on landings.
    check_all(feuding, |run, (), judged| {
        let mut fallen = BTreeSet::new();
        for event in run.events() {
            let Event::Reacted { owner, reaction, response, .. } = *event else { continue };
            if run.fight().encounter().reactions[reaction].event == Stimulus::Downed {
                prop_assert!(fallen.insert((owner, reaction)), "`Downed` is raised twice");
            }
            (response == Response::CausedByReaction).then(judged);
        }
        Ok(())
    });
}

#[test]
fn with_everyone_fits_nobody_is_turned_away() {
    let crowded = scenario_with_mechanics().prop_map(|mut scenario| {
        scenario.changes.push(r#""rules": (everyone_fits: true), "t:first.max_entries": 1,"#.to_owned());
        scenario
    });
    check_all(crowded, |run, (), judged| {
        for event in run.events() {
            let is_left_out = matches!(
                event,
                Event::Table { change: Change::Refused(..) | Change::Removed(_, Removal::Evicted), .. }
            );
            prop_assert!(!is_left_out, "{event:?}");
        }
        // The ogre is the first creature, and has the profile `t:first`.
        (run.fight().entry_count(run.fight().creatures()[0]) > 1).then(judged);
        Ok(())
    });
}

/// Tags change only through lines here, so at the end of a tick they are as the creatures found them.
#[test]
fn the_margins_hold_around_a_last_resort() {
    let scenarios = crate::generator::scenario_without_creature_abilities().prop_map(|mut scenario| {
        scenario.definitions.push(r#"Tag(id: "t:limp", last_resort: true)"#.to_owned());
        scenario.script.push(r#"(every: (1, 3), on: "random party", tag: (key: "t:limp", secs: 3))"#.to_owned());
        scenario
    });
    check_all(scenarios, |run, (), judged| {
        let fight = run.fight();
        for event in run.events() {
            let Event::Targeted { from: Some(from), why: TargetReason::Table(why), .. } = *event else { continue };
            let member =
                fight.encounter().party().find(|&member| fight.encounter().member_name(member) == from).unwrap();
            match why {
                Reason::Challenge(margin) => prop_assert!(margin.offered > margin.threshold()),
                Reason::LastResort => prop_assert!(is_last_resort(fight, member.into())),
                _ => prop_assert!(matches!(why, Reason::Taunt | Reason::Fixation), "{why:?} needs no margin"),
            }
        }
        for &creature in fight.creatures() {
            let (Some(table), Some(target)) = (fight.table(creature), fight.actor(creature).target) else { continue };
            let has_others = table.entries().iter().any(|entry| !is_last_resort(fight, entry.member().into()));
            prop_assert!(!is_last_resort(fight, target) || !has_others || table.fixated().is_some());
            (has_others && table.entries().iter().any(|entry| is_last_resort(fight, entry.member().into())))
                .then(judged);
        }
        Ok(())
    });
}

fn is_last_resort(fight: &Fight, id: ActorId) -> bool {
    fight.actor(id).worn_tags().any(|(tag, _)| fight.encounter().tags[tag].marks.contains(Mark::LastResort))
}
