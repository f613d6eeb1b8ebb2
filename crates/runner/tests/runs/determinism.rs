//! A run depends on its scenario and its number, and on nothing else.

use aggro_runner::observe::trace::{Trace, Tracer};
use aggro_sim::Run;
use aggro_sim::encounter::Encounter;
use aggro_sim::event::Watch;
use aggro_sim::ground::FieldCache;
use proptest::prelude::*;

use crate::generator::{scenario, scenario_on_a_map};
use crate::{load, seeded};

const OF_STATE: [Trace; 3] = [Trace::Threat, Trace::Intensity, Trace::Actors];

/// The traces of what is left of a run.
fn traces(mut run: Run, wanted: &[Trace]) -> Vec<String> {
    let mut tracers: Vec<_> = wanted.iter().map(|&trace| Tracer::new(trace, Vec::new())).collect();
    while !run.is_over() {
        run.step().unwrap();
        tracers.iter_mut().for_each(|tracer| tracer.observe(&run).unwrap());
    }
    tracers.into_iter().map(|tracer| String::from_utf8(tracer.finish().unwrap()).unwrap()).collect()
}

pub fn all_traces(encounter: &Encounter, number: u64) -> Vec<String> {
    traces(Run::new(encounter, number, Watch::Everything), &Trace::ALL)
}

fn played_to(encounter: &Encounter, tick: usize, watch: Watch) -> Run<'_> {
    let mut run = Run::new(encounter, 0, watch);
    (0..tick).for_each(|_| run.step().unwrap());
    run
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_same_input_gives_the_same_bytes(scenario in scenario(), number in 0..100u64) {
        prop_assert_eq!(all_traces(&load(&scenario), number), all_traces(&load(&scenario), number));
    }

    #[test]
    fn a_clone_taken_at_any_tick_ends_the_same(scenario in scenario(), moment: prop::sample::Index) {
        let encounter = load(&scenario);
        let run = played_to(&encounter, moment.index(encounter.length.get() as usize + 1), Watch::Everything);
        let clone = run.clone();
        prop_assert_eq!(traces(run, &Trace::ALL), traces(clone, &Trace::ALL));
    }

    #[test]
    fn watching_and_tracing_change_nothing(scenario in scenario()) {
        let encounter = load(&scenario);
        let watched = all_traces(&encounter, 0);
        for watch in [Watch::Nothing, Watch::Major] {
            prop_assert_eq!(&traces(Run::new(&encounter, 0, watch), &OF_STATE)[..], &watched[..OF_STATE.len()]);
        }
        let untraced = played_to(&encounter, encounter.length.get() as usize, Watch::Nothing);
        for (last_tick, whole) in traces(untraced, &OF_STATE).iter().zip(&watched) {
            // A new tracer also writes the creatures that fell long ago.
            let is_live = |row: &&str| !row.contains(",down,") && !row.contains(",gone,");
            for row in last_tick.lines().filter(is_live) {
                prop_assert!(whole.lines().any(|traced| traced == row), "only the untraced run has {row}");
            }
        }
    }

    #[test]
    fn having_no_room_for_distance_fields_changes_nothing(scenario in scenario_on_a_map()) {
        let encounter = load(&scenario);
        let cramped = Run::with_fields(FieldCache::within(0, Default::default()).into(), &encounter, 0, Watch::Everything);
        prop_assert_eq!(traces(cramped, &Trace::ALL), all_traces(&encounter, 0));
    }

    #[test]
    fn a_creature_that_nothing_reaches_changes_no_other_rows(
        mut scenario in scenario(),
        place in 0..=3usize,
        profile in prop::sample::select(&["None", r#""t:first""#][..]),
    ) {
        // Only open ground has room that far away.
        scenario.map = None;
        let without = all_traces(&load(&scenario), 0);
        let bystander = format!(r#""bystander": (profile: {profile}, pos: (900, 900), start: (0, 5))"#);
        scenario.creatures.insert(place, bystander);
        for (with, without) in all_traces(&load(&scenario), 0).iter().zip(&without) {
            let others: Vec<_> = with.lines().filter(|row| row.split(',').nth(2) != Some("bystander")).collect();
            prop_assert_eq!(others, without.lines().collect::<Vec<_>>());
        }
    }
}
