//! What a table never exceeds (N2, T2, T8, T11, E1, K1, K2).

use aggro_rules::threat::{Change, Profile, Removal, Source, State, Table};
use aggro_rules::units::{Ratio, Threat, TickRate};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::fight::{Step, amount, history};
use crate::seeded;

fn heal_credit(heal: Threat, heal_factor: i64, tables: usize) -> i64 {
    let mut profile = Profile::standard(TickRate::default());
    profile.heal_factor = Ratio::from_ten_thousandths(heal_factor);
    profile.heal_credit(heal, tables).milli()
}

/// Equal factors leave no slack, so that only rounding down keeps the sum within its bound.
fn heal_factors() -> impl Strategy<Value = Vec<i64>> {
    let factor = 0..=40_000i64;
    prop_oneof![vec(factor.clone(), 1..8), (factor, 1..8usize).prop_map(|(factor, tables)| vec![factor; tables])]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn entries_stay_within_max_entries_and_the_range_of_threat((mut fight, steps) in history()) {
        for step in &steps {
            fight.play(step);
            let entries = fight.table.entries();
            let profile = fight.table.profile();
            prop_assert!(profile.everyone_fits || entries.len() <= profile.max_entries.into());
            prop_assert!(entries.iter().all(|entry| (Threat::ZERO..=Threat::MAX).contains(&entry.amount())));
        }
    }

    #[test]
    fn nobody_is_turned_away_where_everyone_fits((mut fight, steps) in history()) {
        for change in steps.iter().flat_map(|step| fight.play(step)).collect::<Vec<_>>() {
            let is_turned_away = matches!(change, Change::Refused(..) | Change::Removed(_, Removal::Evicted));
            prop_assert!(!(is_turned_away && fight.table.profile().everyone_fits), "{change:?}");
        }
    }

    #[test]
    fn handing_over_makes_no_threat_from_nothing((mut fight, steps) in history()) {
        let total = |table: &Table| table.entries().iter().map(|entry| entry.amount().milli()).sum::<i64>();
        for step in &steps {
            let before = total(&fight.table);
            fight.play(step);
            prop_assert!(!matches!(step, Step::HandOver(..)) || total(&fight.table) <= before, "{step:?}");
        }
    }

    #[test]
    fn a_frozen_table_gains_only_by_taunts_and_scaling((mut fight, steps) in history()) {
        for step in &steps {
            for change in fight.play(step).into_iter().filter(|_| fight.table.is_frozen()) {
                let is_allowed = match change {
                    Change::Gained(_, amount, source) => {
                        amount < Threat::ZERO || matches!(source, Source::Taunt | Source::Scale)
                    }
                    Change::Listed(_) => matches!(step, Step::Taunt(..) | Step::Fixate(..)),
                    _ => true,
                };
                prop_assert!(is_allowed, "{step:?} gave {change:?}");
            }
        }
    }

    #[test]
    fn an_evading_table_is_empty((mut fight, steps) in history()) {
        for step in &steps {
            fight.play(step);
            let table = &fight.table;
            if table.state() == State::Evading {
                prop_assert!(table.entries().is_empty());
                prop_assert_eq!((table.target(), table.taunter(), table.fixated()), (None, None, None));
            }
        }
    }

    #[test]
    fn a_shared_heal_gives_no_more_than_the_most_generous_table_would_alone(
        heal in amount(), factors in heal_factors(),
    ) {
        let shared: i64 = factors.iter().map(|&factor| heal_credit(heal, factor, factors.len())).sum();
        prop_assert!(shared <= heal_credit(heal, *factors.iter().max().unwrap(), 1));
    }
}
