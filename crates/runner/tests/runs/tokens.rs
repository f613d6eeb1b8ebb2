//! Token pools (D8).

use std::collections::{BTreeMap, BTreeSet};

use aggro_sim::encounter::PoolId;
use aggro_sim::event::Event;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::generator::{LONGEST_BUSY_SECS, TOKEN_ABILITY, scenario};
use crate::{check_each_tick, seeded};

const POOL: PoolId = PoolId::new(0);

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn tokens_are_never_leaked_or_exceeded(scenario in scenario()) {
        let mut last_started = BTreeMap::new();
        check_each_tick(&scenario, |run| {
            let (fight, encounter, now) = (run.fight(), run.fight().encounter(), run.fight().now().get());
            for event in run.events() {
                match *event {
                    Event::Started { actor, ability, .. } => _ = last_started.insert(actor, (ability, now)),
                    Event::Cancelled { actor, .. } => _ = last_started.remove(&actor),
                    _ => {}
                }
            }
            let holders = fight.token_holders(POOL);
            prop_assert!(holders.len() <= encounter.pools[POOL].capacity as usize, "{holders:?} are too many");
            prop_assert_eq!(BTreeSet::from_iter(holders).len(), holders.len());
            let longest = LONGEST_BUSY_SECS * u64::from(encounter.tick_rate.get());
            for &id in holders {
                let is_in_use = last_started.get(&fight.actor(id).name).is_some_and(|&(ability, since)| {
                    encounter.ability_names[ability] == TOKEN_ABILITY && now < since + longest
                });
                prop_assert!(is_in_use && fight.actor(id).can_act(), "{id:?} keeps a token that it does not use");
            }
            Ok(())
        })?;
    }

    #[test]
    fn an_open_pool_serves_those_who_keep_asking_in_turn(
        capacity in 1..=3usize,
        rate in 2..=7,
        askers in vec((0..3, 1..=3, 0..4), 4..9),
    ) {
        let asker = |(index, (start, takes, cooldown))| format!(
            r#""rat{index}": (profile: None, start: {start},
                does: {{"bite": (damage: 0, token: "t:pool", takes: {takes}, cooldown: {cooldown})}}),"#
        );
        let creatures: String = askers.into_iter().enumerate().map(asker).collect();
        let scenario = format!(
            r#"Scenario(length: 30, tick_rate: {rate}, define: [TokenPool(id: "t:pool", capacity: {capacity})],
                party: {{"tank": (pos: (1, 0))}}, creatures: {{{creatures}}})"#
        );
        let (mut queue, mut has_waited) = (Vec::new(), false);
        check_each_tick(&scenario, |run| {
            let mut served = Vec::new();
            for event in run.events() {
                let (Event::AwaitsToken { actor, .. } | Event::Started { actor, .. }) = *event else { continue };
                if !queue.contains(&actor) {
                    queue.push(actor);
                }
                served.extend(matches!(event, Event::Started { .. }).then_some(actor));
            }
            prop_assert_eq!(BTreeSet::from_iter(queue.drain(..served.len())), BTreeSet::from_iter(served));
            let held = run.fight().token_holders(POOL).len();
            prop_assert!(queue.is_empty() || held == capacity, "{queue:?} wait while {held} hold");
            has_waited |= !queue.is_empty();
            Ok(())
        })?;
        prop_assume!(has_waited);
    }
}
