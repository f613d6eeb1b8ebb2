//! What `explain` says of a table.

use aggro_rules::Member;
use aggro_rules::threat::Source;
use aggro_rules::units::Threat;
use aggro_runner::observe::explain::{History, rivals};
use aggro_sim::encounter::ActorId;
use aggro_sim::fight::Fight;
use proptest::prelude::*;

use crate::generator::scenario;
use crate::{check_each_tick, seeded};

fn takes_it_with(more: Threat, member: Member, creature: ActorId, fight: &Fight) -> bool {
    let mut table = fight.table(creature).unwrap();
    table.gain(member, more, Source::Damage, |_| {});
    table.decide(&fight.surroundings(creature), |_| {});
    table.target() == Some(member)
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn what_a_rival_needs_is_enough_and_one_less_is_not(scenario in scenario()) {
        check_each_tick(&scenario, |run| {
            let fight = run.fight();
            for &creature in fight.creatures().iter().filter(|_| fight.now().get() % 7 == 0) {
                let is_forced = fight.table(creature).is_some_and(|table| table.taunter().or(table.fixated()).is_some());
                for rival in rivals(fight, creature) {
                    let takes = |more| takes_it_with(more, rival.member, creature, fight);
                    match rival.needs {
                        Some(needs) => {
                            prop_assert!(!is_forced && takes(needs));
                            prop_assert!(needs == Threat::ZERO || !takes(needs - Threat::from_milli(1)));
                        }
                        None => prop_assert!(is_forced || !takes(Threat::MAX)),
                    }
                }
            }
            Ok(())
        })?;
    }

    #[test]
    fn an_entrys_sources_add_up_to_its_amount(scenario in scenario()) {
        let mut history = History::default();
        check_each_tick(&scenario, |run| {
            history.observe(run);
            for &creature in run.fight().creatures() {
                let sources = history.creature(run.fight().actor(creature).name).sources;
                for entry in run.fight().table(creature).into_iter().flat_map(|table| table.entries().to_vec()) {
                    let parts = sources.get(&entry.member()).into_iter().flatten().map(|(_, part)| part.milli());
                    prop_assert_eq!(parts.sum::<i64>(), entry.amount().milli());
                }
            }
            Ok(())
        })?;
    }
}
