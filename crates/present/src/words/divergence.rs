//! A difference between two traces, as a sentence.

use aggro_runner::observe::divergence::{Difference, Divergence};
use aggro_runner::study::diff::Impact;

use super::{grouped, plural, rounded, seconds};

/// `then` names the older side, as in "in the snapshot".
pub(crate) fn divergence(Divergence { millis, subject, difference }: &Divergence, then: &str) -> String {
    let shown = |cell: &str| if cell.is_empty() { "none".to_owned() } else { grouped(cell) };
    let what = match difference {
        Difference::Value { column, member, before, now } => {
            let thing = match (column.as_str(), member) {
                ("intensity", Some(member)) => format!("{member}'s intensity under {subject}"),
                ("perceived", Some(member)) => format!("{member}'s perceived threat on {subject}"),
                (_, Some(member)) => format!("{member}'s {column} on {subject}"),
                ("highest", None) => format!("{subject}'s highest intensity"),
                ("alive" | "wanted", None) => format!("{subject}'s count of creatures {column}"),
                ("waiting_for", None) => format!("what {subject} waits for"),
                (_, None) => format!("{subject}'s {column}"),
            };
            format!("{thing} is now {}; {then} it was {}", shown(now), shown(before))
        }
        Difference::Member { member, is_there_now: true } => format!("{subject} now lists {member}; {then} it did not"),
        Difference::Member { member, is_there_now: false } => {
            format!("{subject} does not list {member}; {then} it did")
        }
        Difference::Subject { is_there_now: true } => format!("{subject} is now in the fight; {then} it was not"),
        Difference::Subject { is_there_now: false } => format!("{subject} is not in the fight; {then} it was"),
        Difference::End { is_now: true } => format!("the fight now ends; {then} it went on"),
        Difference::End { is_now: false } => format!("the fight now goes on; {then} it ended"),
        Difference::Rows { are_there_now } => {
            let (now, before) = if *are_there_now { ("now has", "none") } else { ("has no", "some") };
            format!("{subject} {now} rows; {then} it had {before}, so the run's length or `sample` differs")
        }
    };
    format!("At {} s, {what}.", seconds(*millis))
}

/// For a batch. That a single run ends at another time is one of its divergences.
pub(crate) fn other_endings(Impact { before, after, contrast, .. }: &Impact) -> Option<String> {
    let [old, new] = [before, after].map(|summary| rounded(summary.length.value().unwrap_or_default()));
    let (count, runs) = (grouped(contrast.other_endings), plural(before.runs.min(after.runs), "run"));
    (contrast.other_endings > 0 && after.runs > 1)
        .then(|| format!("The fight ends at another time in {count} of {runs}; on average, {old} s → {new} s."))
}
