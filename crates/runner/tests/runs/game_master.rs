//! The prompt of `aggro table`: it agrees with the simulator, and a slip can be taken back.

use std::collections::BTreeMap;

use aggro_rules::Member;
use aggro_rules::journey::{Choice, Facts, Perception};
use aggro_runner::tabletop::{Reply, Tabletop};
use aggro_sim::event::Event;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::generator::scenario;
use crate::journey::perception_by_name;
use crate::{check_each_tick, seeded};

fn enter(table: &mut Tabletop, line: &str) -> Reply {
    table.enter(line).unwrap_or_else(|mistake| panic!("`{line}` is refused: {mistake}"))
}

fn spell(perception: Perception) -> String {
    let words = [
        (perception.intelligent, " intelligent"),
        (perception.bloodthirsty, " bloodthirsty"),
        (perception.focused, " focused"),
        (perception.animalistic, " animalistic"),
        (perception.motion_sensitive, " motion"),
        (perception.blind_spot, " blind"),
    ];
    words.into_iter().filter_map(|(has, word)| has.then_some(word)).collect()
}

fn choice_at_a_table(perception: Perception, current: Option<Member>, standing: &[Facts]) -> Option<Choice> {
    let table = &mut Tabletop::default();
    enter(table, &format!("npc beast{}", spell(perception)));
    for index in 0..standing.last().map_or(0, |last| last.member.index() + 1) {
        enter(table, &format!("pc hero{index}"));
        enter(table, &format!("hero{index} down"));
    }
    // No line sets a target, so the creature first acts with only that one standing.
    if let Some(current) = current.filter(|&current| standing.iter().any(|facts| facts.member == current)) {
        enter(table, &format!("hero{} up move 0", current.index()));
        enter(table, "beast");
    }
    for facts in standing {
        let (index, milli, wounds) = (facts.member.index(), facts.threat.milli(), u8::from(facts.wounded));
        let range = if facts.in_melee { "near" } else { "far" };
        let side = if facts.in_blind_spot { "behind" } else { "front" };
        let motion = if facts.moved { "move 0" } else { "" };
        let number = format!("+{}.{:03}", milli / 1000, milli % 1000);
        enter(table, &format!("hero{index} up {number} {range} beast {side} beast wounds {wounds} {motion}"));
    }
    enter(table, "beast");
    table.board().creatures[0].choice
}

/// A table knows only near and far, so it cannot tell apart two that are both near or both far.
fn distance_settles_a_tie(perception: Perception, current: Option<Member>, standing: &[Facts]) -> bool {
    let listed = || standing.iter().filter(|facts| perception.filter(facts).is_none());
    let highest = listed().map(|facts| perception.perceived(facts)).max();
    let tied = || listed().filter(|facts| Some(perception.perceived(facts)) == highest);
    let differ = |a: &Facts, b: &Facts| a.in_melee == b.in_melee && a.remoteness != b.remoteness;
    tied().all(|facts| Some(facts.member) != current) && tied().any(|a| tied().any(|b| differ(a, b)))
}

/// Some go wrong only after steps that were fine, which must then be dropped too.
fn line() -> impl Strategy<Value = String> {
    let steps = "attack 14,damage 2.5,wound,heal wound 1,move 3,+7,armor 2,near wolf,far w1,behind bear,wounds 1,\
                 down,up,gone,revive mira,revive dale,attack,dance";
    let others = "wolf,wolf,w2,bear,wolf down,w1 up,bear gone,reset,pc finn armor 3,pc dale weapon 9,pc wolf,\
                  npc wolf focused x3,npc wolf x1,npc rat motion,npc dale,show,why wolf,nobody,";
    let one_of = |list: &'static str| select(list.split(',').collect::<Vec<_>>());
    prop_oneof![
        (one_of("dale,mira,finn"), vec(one_of(steps), 1..4))
            .prop_map(|(who, steps)| format!("{who} {}", steps.join(" "))),
        one_of(others).prop_map(str::to_owned),
    ]
}

fn seated() -> Tabletop {
    let mut table = Tabletop::default();
    for line in ["pc dale armor 6", "pc mira weapon 3", "npc wolf animalistic x2", "npc bear intelligent blind"] {
        enter(&mut table, line);
    }
    table
}

fn is_a_change(reply: &Reply) -> bool {
    matches!(reply, Reply::Character(..) | Reply::Creatures(_) | Reply::Actions(_) | Reply::Reset)
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_table_chooses_as_the_simulator_does(scenario in scenario()) {
        let mut targets = BTreeMap::<_, Member>::new();
        check_each_tick(&scenario, |run| {
            let fight = run.fight();
            for event in run.events() {
                if let Event::Downed { actor, .. } = event {
                    targets.retain(|_, &mut target| fight.actor(target.into()).name != *actor);
                }
                let Event::Perceived { creature, facts, choice, .. } = event else { continue };
                let (perception, current) = (perception_by_name(fight, *creature), targets.remove(creature));
                targets.extend(choice.map(|choice| (*creature, choice.target)));
                if !distance_settles_a_tie(perception, current, facts) {
                    prop_assert_eq!(choice_at_a_table(perception, current, facts), *choice, "{:?}", event);
                }
            }
            Ok(())
        })?;
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn undo_restores_each_earlier_board(lines in vec(prop_oneof![4 => line(), 1 => Just("undo".to_owned())], 1..30)) {
        let (mut table, mut earlier) = (seated(), Vec::new());
        for line in &lines {
            let before = table.board().clone();
            if line != "undo" {
                earlier.extend(table.enter(line).is_ok_and(|reply| is_a_change(&reply)).then_some(before));
            } else if let Some(expected) = earlier.pop() {
                enter(&mut table, line);
                prop_assert_eq!(table.board(), &expected);
            }
        }
        for expected in earlier.iter().rev() {
            enter(&mut table, "undo");
            prop_assert_eq!(table.board(), expected);
        }
    }

    #[test]
    fn a_refused_line_changes_nothing(lines in vec(line(), 1..30)) {
        let (mut table, mut spared) = (seated(), seated());
        for line in &lines {
            if table.enter(line).is_ok() {
                enter(&mut spared, line);
            }
            prop_assert_eq!(table.board(), spared.board(), "after `{}`", line);
        }
        // Nor does it leave anything to undo.
        while let Ok(undone) = table.enter("undo") {
            prop_assert_eq!(Ok(undone), spared.enter("undo"));
        }
    }
}
