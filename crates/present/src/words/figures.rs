//! Measures, the overview, and variants side by side.

use aggro_runner::play::load::Variant;
use aggro_runner::play::{Batch, Figure, Interval, Mean, Summary, Values};
use aggro_sim::words::Worded;

use super::{Align, columns, number, percent, plural, rounded};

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
    let count = if values.mean.count < runs {
        format!("in {} of {}", values.mean.count, plural(runs, "run"))
    } else {
        String::new()
    };
    match values.mean.interval() {
        _ if runs == 1 => vec![number(mean, 4)],
        Some(Interval { low, high }) if low < high => vec![
            format!("mean {} ({} to {})", rounded(mean), rounded(low), rounded(high)),
            format!("median {}, 90 % within {} to {}", at(50), at(5), at(95)),
            count,
        ],
        _ => vec![format!("always {}", number(mean, 4)), String::new(), count],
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
    [vec!["With no `measure`, the means of a run:".to_owned()], columns(rows.collect(), Align::Left)].concat()
}

/// A mean of differences, with its 95 % interval. `scale` is 100 for a rate, whose change is in points.
pub(crate) fn change(difference: &Mean, scale: f64) -> Option<String> {
    let mean = difference.value().filter(|_| difference.is_beyond_noise())? * scale;
    let spread = difference.interval().map(|interval| interval.high * scale - mean).filter(|&spread| spread > 0.0);
    Some(format!(
        "{}{}{}",
        if mean > 0.0 { "+" } else { "" },
        rounded(mean),
        spread.map(|spread| format!(" ±{}", rounded(spread))).unwrap_or_default()
    ))
}

/// A column for each variant.
pub(crate) fn side_by_side(variants: &[Variant], Batch { summaries, contrasts }: &Batch) -> Vec<String> {
    let mut rows = vec![
        [String::new()].into_iter().chain(variants.iter().map(|variant| variant.name.clone())).collect::<Vec<_>>(),
    ];
    let mut add = |name: &str, value: &dyn Fn(&Summary) -> Option<String>, changes: Vec<Option<String>>| {
        let cells = summaries.iter().zip([None].into_iter().chain(changes)).map(|(summary, change)| {
            value(summary)
                .map_or("-".to_owned(), |value| change.map_or(value.clone(), |change| format!("{value} ({change})")))
        });
        let row: Vec<_> = [name.to_owned()].into_iter().chain(cells).collect();
        if !rows.contains(&row) && row[1..].iter().any(|cell| cell != "0") {
            rows.push(row);
        }
    };
    for name in summaries.iter().flat_map(|summary| &summary.expectations).map(|verdict| &verdict.name) {
        let changes = contrasts.iter().map(|contrast| {
            change(&contrast.expectations.iter().find(|pairing| pairing.name == *name)?.difference, 100.0)
        });
        add(name, &|summary| summary.verdict(name).map(|verdict| percent(verdict.rate())), changes.collect());
    }
    for (name, _) in summaries.iter().flat_map(|summary| &summary.measures) {
        let changes = contrasts
            .iter()
            .map(|contrast| change(&contrast.measures.iter().find(|pairing| pairing.name == *name)?.difference, 1.0));
        add(name, &|summary| summary.values(name)?.mean.value().map(rounded), changes.collect());
    }
    columns(rows, Align::Left)
}
