//! Measures, the overview, and variants side by side.

use aggro_runner::play::{Figure, Interval, Mean, Pairing, Summary, Values};
use aggro_sim::words::Worded;

use super::{Align, columns, grouped, number, percent, plural, rounded};

pub(crate) fn measures(summary: &Summary) -> Vec<String> {
    if !summary.figures.is_empty() {
        return overview(summary);
    }
    let rows = summary.measures.iter().map(|(name, values)| [vec![name.clone()], cells(values, summary.runs)].concat());
    columns(rows.collect(), Align::Left)
}

fn cells(values: &Values, runs: u64) -> Vec<String> {
    let Some(mean) = values.mean.value() else { return vec!["none".to_owned()] };
    let at = |percent| rounded(values.percentile(percent).unwrap_or(mean));
    let (exact, is_in_all) = (grouped(number(mean, 4)), values.mean.count == runs);
    let in_some = format!("in {} of {}", grouped(values.mean.count), plural(runs, "run"));
    match (values.mean.interval(), values.unseen_share()) {
        _ if runs == 1 => vec![exact],
        // Equal values do not show that no run could differ.
        (_, Some(share)) => vec![
            format!("{exact} {}", if is_in_all { format!("in all {}", plural(runs, "run")) } else { in_some }),
            format!("up to {} of further {} could differ", percent(share), if is_in_all { "runs" } else { "values" }),
        ],
        (Some(Interval { low, high }), _) => vec![
            format!("mean {} ({} to {})", rounded(mean), rounded(low), rounded(high)),
            format!("median {}, 90 % within {} to {}", at(50), at(5), at(95)),
            if is_in_all { String::new() } else { in_some },
        ],
        (None, _) => vec![format!("{exact} {in_some}")],
    }
}

/// A line for each subject, of means over the runs. What is 0 in every run is left out.
fn overview(summary: &Summary) -> Vec<String> {
    let means =
        || summary.figures.iter().zip(summary.measures.iter().map(|(_, values)| values.mean.value().unwrap_or(0.0)));
    let mut lines: Vec<(String, Vec<String>)> = Vec::new();
    for (figure, mean) in means() {
        let shown = rounded(mean);
        let counted = |one, several| format!("{shown} {}", if shown == "1" { one } else { several });
        let (subject, part) = match figure {
            Figure::Switches(creature) => (creature.clone(), counted("switch", "switches")),
            Figure::Evades(creature) => (creature.clone(), counted("evade", "evades")),
            Figure::Peaks(director) => (director.clone(), counted("peak", "peaks")),
            Figure::Downs(member) => ("downs".to_owned(), format!("{member} {shown}")),
            Figure::SecondsShortOf(director, shortage) => {
                (director.clone(), format!("{shown} s starved of {}", shortage.word()))
            }
            Figure::Wiped => ("wipes".to_owned(), format!("in {} of the runs", percent(mean))),
            _ if mean == 0.0 && !matches!(figure, Figure::Spawned { .. }) => continue,
            Figure::SecondsOn(creature, member) => (creature.clone(), format!("{shown} s on {member}")),
            Figure::SecondsIn(director, phase) => (director.clone(), format!("{shown} s in {}", phase.word())),
            Figure::Spawned { director, table, creature, weight } => {
                let same_table = |other: &Figure| matches!(other, Figure::Spawned { director: by, table: from, .. } if (by, from) == (director, table));
                let total: f64 = means().filter(|(other, _)| same_table(other)).map(|(_, mean)| mean).sum();
                if total == 0.0 {
                    continue;
                }
                (
                    format!("{director}, {table}"),
                    format!("{creature} {} (weight {})", percent(mean / total), percent(*weight)),
                )
            }
        };
        match lines.last_mut().filter(|(last, _)| *last == subject) {
            Some((_, parts)) => parts.push(part),
            None => lines.push((subject, vec![part])),
        }
    }
    let rows = lines.into_iter().map(|(subject, parts)| vec![subject, parts.join(", ")]);
    [
        vec![format!("With no `measure`, the means of {}:", plural(summary.runs, "run"))],
        columns(rows.collect(), Align::Left),
    ]
    .concat()
}

/// A mean of differences, with its 95 % interval. `scale` is 100 for a rate, whose change is in points.
pub(crate) fn change(difference: &Mean, scale: f64) -> Option<String> {
    let mean = difference.value().filter(|_| difference.is_beyond_noise())? * scale;
    // One end of the interval may have been cut off at what the change can be.
    let spread = difference.interval().map(|Interval { low, high }| (high * scale - mean).max(mean - low * scale));
    let spread = spread.filter(|&spread| spread > 0.0);
    Some(format!(
        "{}{}{}",
        if mean > 0.0 { "+" } else { "" },
        rounded(mean),
        spread.map(|spread| format!(" ±{}", rounded(spread))).unwrap_or_default()
    ))
}

/// A change is found run by run. If some runs lack a value, it is over other runs than the two means beside it, and may
/// even have the other sign.
pub(crate) fn scope_of_change(Pairing { difference, presence, .. }: &Pairing) -> Option<String> {
    (difference.count < presence.count)
        .then(|| format!("in the {} where both have a value", plural(difference.count, "run")))
}

pub(crate) fn change_of_presence(Pairing { presence, .. }: &Pairing) -> Option<&'static str> {
    let change = presence.value().filter(|_| presence.is_beyond_noise())?;
    Some(if change > 0.0 { "more runs have a value" } else { "fewer runs have a value" })
}

/// A mean, which says how many runs gave it if some of all the `runs` did not.
pub(crate) fn mean(value: f64, count: u64, runs: u64) -> String {
    if count < runs { format!("{} in {}", rounded(value), plural(count, "run")) } else { rounded(value) }
}
