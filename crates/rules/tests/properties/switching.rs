//! When the target changes (T6, T9, K1).

use aggro_rules::Member;
use aggro_rules::threat::{Challengers, Change};
use proptest::prelude::*;

use crate::fight::{Fight, Step, close_race, history};
use crate::{party, seeded};

fn contest() -> impl Strategy<Value = (Fight, Vec<Step>)> {
    prop_oneof![3 => history(), 1 => close_race()]
}

fn forced_target(fight: &Fight) -> Option<Member> {
    let taunter = fight.table.taunter().filter(|&(member, _)| !fight.ignores(member));
    fight.table.fixated().or(taunter).map(|(member, _)| member)
}

/// The highest of `members` that is not ignored, and the oldest of equals.
fn highest(fight: &Fight, members: impl Fn(Member) -> bool) -> Option<Member> {
    let oldest_first = fight
        .table
        .entries()
        .iter()
        .map(|entry| entry.member())
        .filter(|&member| members(member) && !fight.ignores(member));
    oldest_first.reduce(|best, next| if fight.perceived(next) > fight.perceived(best) { next } else { best })
}

fn is_challenger(fight: &Fight, holder: Member, rival: Member) -> bool {
    let may_challenge =
        fight.table.profile().switch.challengers == Challengers::AnyEntry || highest(fight, |_| true) == Some(rival);
    may_challenge && !fight.ignores(rival) && fight.perceived(rival) > fight.margin_over(holder, rival)
}

fn was_removed(member: Member, changes: &[Change]) -> bool {
    changes.iter().any(|change| matches!(*change, Change::Removed(removed, _) if removed == member))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_target_passes_on_only_by_a_margin_by_force_or_when_it_no_longer_counts((mut fight, steps) in contest()) {
        for step in &steps {
            let before = fight.table.target();
            let changes = fight.play(step);
            let after = fight.table.target();
            if let Some(holder) = before && after != before && !was_removed(holder, &changes) && !fight.ignores(holder) {
                prop_assert!(matches!(step, Step::Decide), "{step:?} changed the target");
                let earned = |rival| forced_target(&fight) == after || is_challenger(&fight, holder, rival);
                prop_assert!(after.is_some_and(earned), "{holder:?} gave way to {after:?}");
            }
        }
    }

    #[test]
    fn a_decision_picks_the_fixated_the_taunter_or_the_highest_that_may_win((mut fight, steps) in contest()) {
        for step in &steps {
            let before = fight.table.target();
            let changes = fight.play(step);
            if let Step::Decide = step {
                let holder = before.filter(|&holder| !was_removed(holder, &changes) && !fight.ignores(holder));
                let winner = highest(&fight, |rival| holder.is_none_or(|holder| is_challenger(&fight, holder, rival)));
                prop_assert_eq!(fight.table.target(), forced_target(&fight).or(winner).or(holder));
            }
        }
    }

    #[test]
    fn an_unforced_decision_leaves_no_challenger((mut fight, steps) in contest()) {
        for step in &steps {
            fight.play(step);
            if let (Step::Decide, Some(holder), None) = (step, fight.table.target(), forced_target(&fight)) {
                prop_assert_eq!(party().find(|&rival| is_challenger(&fight, holder, rival)), None);
            }
        }
    }

    #[test]
    fn deciding_again_keeps_the_target((mut fight, steps) in contest()) {
        for step in &steps {
            fight.play(step);
            if let (Step::Decide, Some(target)) = (step, fight.table.target()) {
                fight.play(step);
                prop_assert_eq!(fight.table.target(), Some(target));
            }
        }
    }
}
