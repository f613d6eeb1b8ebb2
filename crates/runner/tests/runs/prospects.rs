//! What is worked out about a question before any run is true of every run.

use aggro_sim::Run;
use aggro_sim::encounter::Test;
use aggro_sim::event::Watch;
use aggro_sim::judge::Prospect;
use proptest::prelude::*;

use crate::generator::scenario_with_lulls;
use crate::{load, seeded};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn measures_stay_within_their_bounds_and_what_cannot_fail_does_not(scenario in scenario_with_lulls()) {
        let encounter = load(&scenario);
        let (prospect, mut run) = (Prospect::of(&encounter), Run::new(&encounter, 0, Watch::Nothing));
        run.leap_repeatedly(u32::MAX).unwrap();
        let judgement = run.finish().unwrap();
        for (measure, value) in encounter.measures.iter().zip(judgement.measures) {
            let (bounds, Some(value)) = (prospect.of_measure(&measure.gauge), value) else { continue };
            prop_assert!(bounds.low.is_none_or(|low| low <= value), "{} is {value}", measure.name);
            prop_assert!(bounds.high.is_none_or(|high| value <= high), "{} is {value}", measure.name);
        }
        for (expectation, failure) in encounter.expectations.iter().zip(judgement.failures) {
            if let Test::AtEnd(condition) = &expectation.test && let Some(holds) = prospect.fixed_truth(condition) {
                prop_assert_eq!(failure.is_none(), holds, "{}", expectation.text);
            }
        }
    }
}
