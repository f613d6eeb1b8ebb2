//! What a table never exceeds (N2, T2, T8, T11).

use aggro_rules::threat::{Profile, State};
use aggro_rules::units::{Ratio, Threat, TickRate};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::fight::{amount, history};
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
            prop_assert!(entries.len() <= fight.table.profile().max_entries.into());
            prop_assert!(entries.iter().all(|entry| (Threat::ZERO..=Threat::MAX).contains(&entry.amount())));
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
