//! Whom a ranked selector picked, and whom it passed over.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use aggro_runner::observe::explain::{Choice, Doings};
use aggro_sim::encounter::{Cause, Encounter};
use aggro_sim::reasons::{Candidate, Unfitness};

use super::{duration, listed, titled};
use crate::words::grouped;

/// The latest choice of each of an actor's ranked selectors.
pub(crate) fn lines(doings: &Doings, encounter: &Encounter) -> Vec<String> {
    let describe = |(&cause, Choice { at, candidates }): (&Option<Cause>, &Choice)| {
        let mut ordered: Vec<_> = candidates.iter().collect();
        ordered.sort_by_key(|candidate| Reverse(candidate.standing.ok()));
        let mut rows: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for Candidate { name, is_picked, standing } in ordered {
            let score = standing.ok().flatten().map(|score| format!(" ({})", grouped(score))).unwrap_or_default();
            // The picked come first, and then those who came nearest.
            rows.entry((!is_picked, standing.err().map(Reverse))).or_default().push(encounter.spell(*name) + &score);
        }
        let row = |((is_passed_over, fault), names): ((bool, Option<Reverse<Unfitness>>), _)| {
            let verdict =
                fault.map_or(if is_passed_over { "passed over" } else { "picked" }, |Reverse(fault)| verdict(fault));
            vec![verdict.to_owned(), listed(names)]
        };
        let has_scores = candidates.iter().any(|candidate| matches!(candidate.standing, Ok(Some(_))));
        let note = if has_scores { " (with each one's `by`)" } else { "" };
        let title =
            format!("The latest choice of {}, at {}{note}:", selector_of(cause, encounter), duration(*at, encounter));
        titled(&title, rows.into_iter().map(row).collect())
    };
    doings.rankings.iter().flat_map(describe).collect()
}

pub(crate) fn selector_of(cause: Option<Cause>, encounter: &Encounter) -> String {
    cause.map_or("its `focus`".to_owned(), |cause| encounter.spell_cause(cause))
}

fn verdict(fault: Unfitness) -> &'static str {
    match fault {
        Unfitness::WrongState => "in no state for it",
        Unfitness::OutOfRange => "out of range",
        Unfitness::OutOfSight => "out of sight",
        Unfitness::OutsideArc => "outside its `arc`",
        Unfitness::BeyondMelee => "beyond melee",
        Unfitness::RequirementFails => "failed its `requires`",
        Unfitness::WhenFails => "failed its `when`",
        Unfitness::WhereFails => "failed its `where`",
    }
}
