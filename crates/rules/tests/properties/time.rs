//! That a game may skip quiet ticks: `advance` takes any stride, and `next_change` says how long a safe one is.

use std::fmt::Debug;

use aggro_rules::director::Director;
use aggro_rules::threat::{Entry, Table};
use aggro_rules::units::Ticks;
use proptest::prelude::*;

use crate::{PARTY, distance, encounter, fight, party, seeded};

/// Longer than any generated timer, and stands in for [`Ticks::NEVER`].
const HORIZON: u64 = 40;

/// All that a table shows, apart from its countdowns.
fn table_view(table: &Table) -> impl PartialEq + Debug + use<> {
    let entries = table.entries().iter().map(|entry| (entry.member(), entry.amount(), entry.perceived()));
    let forced = [table.taunter(), table.fixated()].map(|hold| hold.map(|(member, _)| member));
    (table.state(), table.target(), forced, entries.collect::<Vec<_>>())
}

fn director_view(director: &Director) -> impl PartialEq + Debug + use<> {
    let intensities: Vec<_> = party().map(|member| director.intensity(member)).collect();
    let countdowns = [false, true].map(|engaged| director.next_change(engaged));
    (director.phase(), director.budget(), director.pending_draw(), intensities, countdowns)
}

/// The last tick before `next_change`.
fn safe_stride(next_change: Ticks) -> Ticks {
    (next_change - Ticks::ONE).min(Ticks::new(HORIZON))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_table_advances_the_same_in_one_stride_as_tick_by_tick((mut striding, steps) in fight::history()) {
        let mut ticking = striding.clone();
        for step in &steps {
            striding.play(step);
            if let fight::Step::Advance(ticks, in_front) = step {
                (0..ticks.get()).for_each(|_| ticking.table.advance(Ticks::ONE, in_front.as_deref(), |_| {}));
            } else {
                ticking.play(step);
            }
            let (strode, ticked) = (&striding.table, &ticking.table);
            prop_assert_eq!(table_view(strode), table_view(ticked));
            prop_assert_eq!((strode.taunter(), strode.fixated()), (ticked.taunter(), ticked.fixated()));
        }
    }

    #[test]
    fn a_director_advances_the_same_in_one_stride_as_tick_by_tick((mut striding, steps) in encounter::history()) {
        let mut ticking = striding.clone();
        for step in &steps {
            let spawns = striding.play(step);
            if let encounter::Step::Advance { ticks, engaged } = *step {
                (0..ticks.get()).for_each(|_| ticking.director.advance(Ticks::ONE, engaged));
            } else {
                prop_assert_eq!(ticking.play(step), spawns);
            }
            prop_assert_eq!(director_view(&striding.director), director_view(&ticking.director));
        }
    }

    #[test]
    fn a_table_stays_as_it_is_until_its_next_change((mut fight, steps) in fight::history()) {
        for step in &steps {
            fight.play(step);
            // A table without a target may have a decision to take on the next tick, which is not a matter of time.
            if let (fight::Step::Decide, Some(_)) = (step, fight.table.target()) {
                let mut later = fight.clone();
                let mut changes = later.play(&fight::Step::Advance(safe_stride(fight.table.next_change()), None));
                changes.extend(later.play(step));
                prop_assert_eq!(changes, []);
                prop_assert_eq!(table_view(&later.table), table_view(&fight.table));
            }
        }
    }

    /// Wherever the members go, so long as they stay in or out of reach.
    #[test]
    fn a_decision_stands_until_the_next_is_due(
        (mut fight, steps) in fight::history(), in_front in fight::in_front(), distances in prop::array::uniform(distance()),
    ) {
        let mut decided = None;
        for step in &steps {
            fight.play(step);
            match step {
                fight::Step::Decide => decided = fight.table.target(),
                fight::Step::Place(..) | fight::Step::Stray(_) => decided = None,
                _ => {}
            }
            let wait = fight.table.next_decision(in_front.as_deref());
            if decided.is_some() && wait > Ticks::ZERO {
                let (mut later, stride) = (fight.clone(), safe_stride(wait));
                later.table.advance(stride, in_front.as_deref(), |_| {});
                later.scatter(distances);
                prop_assert_eq!(later.play(&fight::Step::Decide), []);
                prop_assert_eq!(later.table.target(), decided);
                for member in party() {
                    let is_in_front = in_front.as_ref().is_some_and(|members| members.contains(&member));
                    let foreseen = fight.table.entry_after(member, if is_in_front { stride } else { Ticks::ZERO });
                    let amounts = |entry: &Entry| (entry.amount(), entry.perceived());
                    prop_assert_eq!(foreseen.as_ref().map(amounts), later.table.entry(member).map(amounts));
                }
            }
        }
    }

    #[test]
    fn the_next_change_comes_no_later_than_the_end_of_a_taunt_or_fixation((mut fight, steps) in fight::history()) {
        for step in &steps {
            fight.play(step);
            for (_, left) in [fight.table.taunter(), fight.table.fixated()].into_iter().flatten() {
                prop_assert!(fight.table.next_change() <= left);
            }
        }
    }

    /// `advance` goes by the same schedule as `next_change`, so a fade missing from it needs a clock of the test's own.
    #[test]
    fn no_fade_outlasts_its_duration((mut fight, steps) in fight::history()) {
        let mut time_left = [Ticks::ZERO; PARTY as usize];
        for step in &steps {
            fight.play(step);
            match *step {
                fight::Step::Fade(member, _, lasts) if lasts > Ticks::ZERO => time_left[member.index()] = lasts,
                fight::Step::Advance(ticks, _) => time_left = time_left.map(|left| left - ticks),
                _ => {}
            }
            for entry in fight.table.entries().iter().filter(|entry| entry.perceived() != entry.amount()) {
                prop_assert!(fight.table.next_change() <= time_left[entry.member().index()]);
            }
        }
    }

    #[test]
    fn a_director_neither_changes_phase_nor_spawns_before_its_next_change(
        (mut encounter, steps) in encounter::history(), engaged in any::<bool>(),
    ) {
        for step in &steps {
            encounter.play(step);
            let stride = safe_stride(encounter.director.next_change(engaged));
            if matches!(step, encounter::Step::Decide) && stride > Ticks::ZERO {
                let mut later = encounter.clone();
                later.director.advance(stride, engaged);
                prop_assert_eq!(later.play(step), []);
                prop_assert_eq!(later.director.phase(), encounter.director.phase());
            }
        }
    }
}
