//! What tables hold: decay (T7), their size (T8, T11) and the credits of a heal (T2).

use std::collections::BTreeMap;

use aggro_rules::threat::{Change, Removal, Source};
use aggro_rules::units::Threat;
use aggro_sim::event::Event;
use aggro_sim::words::State;
use proptest::prelude::*;

use crate::generator::scenario;
use crate::{check_each_tick, seeded};

proptest! {
    #![proptest_config(seeded(16))]

    /// A touch that changes no amount has no event. It only postpones decay, so the bound holds without it.
    #[test]
    fn decay_never_raises_or_starts_early(scenario in scenario()) {
        let mut touched = BTreeMap::new();
        check_each_tick(&scenario, |run| {
            let fight = run.fight();
            for event in run.events() {
                let &Event::Table { creature, change } = event else { continue };
                let id = fight.creatures().iter().find(|&&id| fight.actor(id).name == creature).unwrap();
                let profile = fight.table(*id).unwrap().profile().clone();
                if let Change::Gained(_, amount, Source::Decay) = change {
                    prop_assert!(amount < Threat::ZERO, "{event:?} raises");
                }
                match change {
                    Change::Gained(member, _, Source::Decay) | Change::Removed(member, Removal::Decayed) => {
                        let earliest =
                            touched[&(creature, member.index())] + profile.decay.after + profile.tick_rate.seconds(1);
                        prop_assert!(fight.now() >= earliest, "{event:?} comes before {earliest:?}");
                    }
                    Change::Gained(_, _, Source::Position) if !profile.positional.is_event => {}
                    Change::Listed(member) | Change::Gained(member, ..) => {
                        touched.insert((creature, member.index()), fight.now());
                    }
                    _ => {}
                }
            }
            Ok(())
        })?;
    }

    #[test]
    fn tables_stay_within_max_entries(scenario in scenario()) {
        check_each_tick(&scenario, |run| {
            for table in run.fight().creatures().iter().filter_map(|&id| run.fight().table(id)) {
                prop_assert!(table.entries().len() <= table.profile().max_entries.into(), "{:?}", table.entries());
            }
            Ok(())
        })?;
    }

    #[test]
    fn an_evading_table_is_empty(scenario in scenario()) {
        check_each_tick(&scenario, |run| {
            let fight = run.fight();
            for &id in fight.creatures().iter().filter(|&&id| fight.actor(id).state == State::Evading) {
                prop_assert_eq!((fight.entry_count(id), fight.actor(id).target), (0, None));
            }
            Ok(())
        })?;
    }

    #[test]
    fn a_heal_credits_no_more_than_the_most_generous_table_alone(mut scenario in scenario()) {
        // Events tell only the health restored.
        scenario.overheal_counts = false;
        check_each_tick(&scenario, |run| {
            let encounter = run.fight().encounter();
            let mut left = Threat::ZERO;
            for event in run.events() {
                match *event {
                    Event::Healed { by: Some(healer), restored, .. } => {
                        let &(_, kind) = encounter.declared.iter().find(|(name, _)| *name == healer).unwrap();
                        let profiles = encounter.profiles.iter().map(|rules| &rules.profile);
                        let mult = encounter.kinds[kind].threat_mult;
                        left =
                            profiles.map(|profile| profile.threat_of(restored) * mult * profile.heal_factor).max().unwrap();
                    }
                    Event::Table { change: Change::Gained(_, credit, Source::Heal), .. } => {
                        prop_assert!(credit <= left, "{event:?} with only {left:?} left");
                        left -= credit;
                    }
                    _ => {}
                }
            }
            Ok(())
        })?;
    }
}
