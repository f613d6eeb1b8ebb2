//! Variants side by side.

use aggro_runner::play::load::Variant;
use aggro_runner::play::{Batch, Contrast, Pairing, Summary};

use super::{Align, change, columns, mean, percent, scope_of_change, widest};

/// A table is broken into several before it gets wider than this.
const WIDEST: usize = 114;
/// An overview has a figure for everything that might have happened. Only this many are shown: those that differ most.
const MOST_FIGURES: usize = 12;

/// A cell for each variant and question. It is empty if there is nothing to compare.
pub(crate) fn side_by_side(variants: &[Variant], batch: &Batch) -> Vec<String> {
    let rows = [verdicts(batch), measures(batch), others(batch)].concat();
    if rows.is_empty() {
        return Vec::new();
    }
    let names = [String::new()].into_iter().chain(variants.iter().map(|variant| variant.name.clone()));
    let by_question = [vec![names.collect()], rows].concat();
    let column = |index: usize| by_question.iter().map(|row: &Vec<String>| row[index].clone()).collect();
    let by_variant: Vec<_> = (0..=variants.len()).map(column).collect();
    // A column for each variant reads best, so the table is turned only if that makes it shorter and it does not fit.
    match (wrapped(&by_question), wrapped(&by_variant)) {
        (upright, turned) if upright.len() > by_question.len() && turned.len() < upright.len() => turned,
        (upright, _) => upright,
    }
}

fn verdicts(batch: &Batch) -> Vec<Vec<String>> {
    let names = each_once(batch.summaries.iter().flat_map(|it| &it.expectations).map(|verdict| &verdict.name));
    let cell = |name: &str, summary: &Summary, contrast: Option<&Contrast>| {
        let verdict = summary.verdict(name)?;
        if verdict.runs == 1 {
            return Some(if verdict.passed() { "ok" } else { "FAIL" }.to_owned());
        }
        let rate = format!("{}{}", if verdict.passed() { "" } else { "FAIL " }, percent(verdict.rate()));
        Some(with_change(rate, contrast.and_then(|it| pairing_of(name, &it.expectations)), 100.0))
    };
    names.into_iter().map(|name| row(name, batch, |summary, contrast| cell(name, summary, contrast))).collect()
}

fn measures(batch: &Batch) -> Vec<Vec<String>> {
    let mut names = each_once(batch.summaries.iter().flat_map(|summary| &summary.measures).map(|(name, _)| name));
    if batch.summaries.iter().any(|summary| !summary.figures.is_empty()) {
        let mut by_spread: Vec<_> = names.iter().filter_map(|&name| Some((name, spread(name, batch)?))).collect();
        by_spread.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        names.retain(|name| by_spread.iter().take(MOST_FIGURES).any(|(kept, _)| kept == name));
    }
    let cell = |name: &str, summary: &Summary, contrast: Option<&Contrast>| {
        let values = summary.values(name)?;
        let shown = mean(values.mean.value()?, values.mean.count, summary.runs);
        let pairing = contrast.filter(|_| summary.runs > 1).and_then(|it| pairing_of(name, &it.measures));
        let of_base = batch.summaries[0].values(name).and_then(|base| base.mean.value());
        let apparent = of_base.zip(values.mean.value()).map(|(base, own)| own - base);
        // There is room to say which runs a change is of only where it would otherwise look like a mistake.
        let looks_wrong = |it: &&Pairing| {
            it.difference.is_beyond_noise()
                && it.difference.value().zip(apparent).is_some_and(|(one, other)| one * other < 0.0)
        };
        let scope = pairing.filter(looks_wrong).and_then(scope_of_change).map(|scope| format!(" {scope}"));
        Some(with_change(shown, pairing, 1.0) + &scope.unwrap_or_default())
    };
    names.into_iter().map(|name| row(name, batch, |summary, contrast| cell(name, summary, contrast))).collect()
}

/// When the fights end, if that differs, and how well they agree with a recording.
fn others(batch: &Batch) -> Vec<Vec<String>> {
    let ends_differ = batch.contrasts.iter().any(|contrast| contrast.other_endings > 0);
    let ends =
        ends_differ.then(|| row("(ends at)", batch, |it, _| Some(format!("{} s", super::rounded(it.length.value()?)))));
    let has_sightings = batch.summaries.iter().any(|summary| summary.sightings > 0);
    let agreement = has_sightings.then(|| row("(agrees with the game)", batch, |it, _| it.agreement().map(percent)));
    ends.into_iter().chain(agreement).collect()
}

/// How far apart the variants' means are, as a share of the largest. It is `None` if all are 0.
fn spread(name: &str, batch: &Batch) -> Option<f64> {
    let means = || batch.summaries.iter().filter_map(|summary| summary.values(name)?.mean.value());
    let (low, high) = (means().reduce(f64::min)?, means().reduce(f64::max)?);
    (high > 0.0).then(|| (high - low) / high)
}

fn each_once<'a>(names: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    let mut seen = std::collections::BTreeSet::new();
    names.map(String::as_str).filter(|name| seen.insert(*name)).collect()
}

fn row(name: &str, batch: &Batch, cell: impl Fn(&Summary, Option<&Contrast>) -> Option<String>) -> Vec<String> {
    let contrasts = [None].into_iter().chain(batch.contrasts.iter().map(Some));
    let cells = batch.summaries.iter().zip(contrasts).map(|(summary, contrast)| cell(summary, contrast));
    [name.to_owned()].into_iter().chain(cells.map(|cell| cell.unwrap_or_else(|| "-".to_owned()))).collect()
}

fn pairing_of<'a>(name: &str, pairings: &'a [Pairing]) -> Option<&'a Pairing> {
    pairings.iter().find(|pairing| pairing.name == name)
}

fn with_change(value: String, pairing: Option<&Pairing>, scale: f64) -> String {
    pairing
        .and_then(|pairing| change(&pairing.difference, scale))
        .map_or(value.clone(), |change| format!("{value} ({change})"))
}

/// The table in as many pieces as it takes, one below the other, each with the first column.
fn wrapped(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| widest(rows.iter().map(|row| &row[column])) + 3;
    let (mut lines, mut start) = (Vec::new(), 1);
    while start < rows[0].len() {
        let mut used = width(0);
        let fitting = (start..rows[0].len()).take_while(|&column| {
            used += width(column);
            used <= WIDEST + 3
        });
        let end = start + fitting.count().max(1);
        if start > 1 {
            lines.push(String::new());
        }
        lines.extend(columns(rows.iter().map(|row| [&row[..1], &row[start..end]].concat()).collect(), Align::Left));
        start = end;
    }
    lines
}
