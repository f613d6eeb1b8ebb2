//! A director's intensity and phases (D2, D3).

use aggro_rules::director::Phase;
use aggro_rules::units::{Intensity, Ticks};
use proptest::prelude::*;

use crate::encounter::{CYCLE, Encounter, Presence, Step, history, history_without_inputs};
use crate::{party, seeded};

fn highest_intensity(encounter: &Encounter) -> Intensity {
    let mut counted = encounter.members(&[Presence::Standing]);
    if encounter.director.definition().downed_count {
        counted.extend(encounter.members(&[Presence::Down]));
    }
    counted.into_iter().map(|member| encounter.director.intensity(member)).max().unwrap_or_default()
}

/// The phases that D3 allows after the next decision: two while the drawn time may or may not have passed.
fn allowed_phases(encounter: &Encounter, in_phase_for: Ticks) -> Vec<Phase> {
    let (phase, definition) = (encounter.director.phase(), encounter.director.definition());
    if phase == Phase::Wiped || (definition.wipes && encounter.members(&[Presence::Standing]).is_empty()) {
        return vec![Phase::Wiped];
    }
    let (may_end, must_end) = match phase {
        Phase::BuildUp => [highest_intensity(encounter) >= definition.peak_threshold; 2].into(),
        Phase::Fade => [highest_intensity(encounter) < definition.fade_threshold; 2].into(),
        _ => {
            let lasts = if phase == Phase::Peak { definition.sustain_peak } else { definition.relax };
            (in_phase_for >= lasts.min(), in_phase_for >= lasts.max())
        }
    };
    let next = CYCLE.into_iter().cycle().skip_while(|&other| other != phase).nth(1);
    next.filter(|_| may_end).into_iter().chain((!must_end).then_some(phase)).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn without_inputs_phases_follow_their_cycle_until_a_wipe((mut encounter, steps) in history_without_inputs()) {
        prop_assert_eq!(encounter.director.phase(), Phase::BuildUp);
        let mut in_phase_for = Ticks::ZERO;
        for step in &steps {
            let before = encounter.director.phase();
            let allowed = if let Step::Decide = step { allowed_phases(&encounter, in_phase_for) } else { vec![before] };
            encounter.play(step);
            let after = encounter.director.phase();
            prop_assert!(allowed.contains(&after), "{before:?} became {after:?}, not one of {allowed:?}");
            if after != before {
                in_phase_for = Ticks::ZERO;
            } else if let Step::Advance { ticks, .. } = *step {
                in_phase_for += ticks;
            }
        }
    }

    #[test]
    fn intensity_never_exceeds_its_maximum((mut encounter, steps) in history()) {
        for step in &steps {
            encounter.play(step);
            prop_assert!(party().all(|member| encounter.director.intensity(member).get() <= 10_000));
        }
    }
}
