//! Values in words. None of this prose is promised.

pub(crate) mod caveat;
pub(crate) mod caveats;
mod comparison;
mod diagnostics;
mod divergence;
pub(crate) mod explain;
mod figures;
pub(crate) mod findings;
pub(crate) mod journey;
pub(crate) mod mishaps;
pub(crate) mod playback;
mod shell;
mod story;
pub(crate) mod table;
mod verdicts;

use aggro_data::Former;
use aggro_rules::units::Ticks;
use aggro_sim::encounter::Encounter;

pub(crate) use comparison::side_by_side;
pub use diagnostics::render_diagnostic;
pub(crate) use diagnostics::{halt, warnings};
pub(crate) use divergence::{divergence, other_endings};
pub(crate) use figures::{change, change_of_presence, mean, measures, scope_of_change};
pub(crate) use shell::{argument, command, quoted};
pub(crate) use story::beat;
pub(crate) use verdicts::{IN_DOUBT, command_for, explain_command, failed, needs, rate, say_verdicts, title};

/// A tick in seconds, with the two decimals or three that tell it from its neighbours.
pub(crate) fn time(tick: Ticks, encounter: &Encounter) -> String {
    seconds(encounter.millis(tick))
}

pub(crate) fn seconds(millis: u64) -> String {
    let text = format!("{}.{:03}", millis / 1000, millis % 1000);
    text.strip_suffix('0').unwrap_or(&text).to_owned()
}

/// With at most `decimals`, and no trailing zeros.
pub(crate) fn number(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let text = if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

pub(crate) fn plural(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Such as `200 runs`, or `5 to 500 runs`.
pub(crate) fn range_of_runs(least: u64, most: u64) -> String {
    if least < most { format!("{} to {}", grouped(least), plural(most, "run")) } else { plural(most, "run") }
}

/// With three significant digits, or all of its whole part.
pub(crate) fn rounded(value: f64) -> String {
    grouped(number(value, [100.0, 10.0, 1.0, 0.1].into_iter().position(|least| value.abs() >= least).unwrap_or(4)))
}

/// A number with commas between its thousands, from 10,000 on. This is for reading: no file or flag takes that form.
pub(crate) fn grouped(number: impl ToString) -> String {
    let mut text = number.to_string();
    let start = usize::from(text.starts_with('-'));
    let digits = text[start..].bytes().take_while(u8::is_ascii_digit).count();
    if digits > 4 {
        (1..=(digits - 1) / 3).for_each(|group| text.insert(start + digits - 3 * group, ','));
    }
    text
}

/// Never rounded to none or to all.
pub(crate) fn percent(share: f64) -> String {
    let shown = (1..=7).map(|decimals| number(share * 100.0, decimals)).find(|shown| shown != "0" && shown != "100");
    format!("{} %", shown.unwrap_or_else(|| number(share * 100.0, 0)))
}

/// What a changed field held, and only the first few of many.
pub(crate) fn former(values: &[Former]) -> String {
    const MOST: usize = 3;
    let word = |former: &Former| match former {
        Former::Written(value) => value.clone(),
        Former::Default(value) => format!("{value} (default)"),
        Former::Unset => "not set".to_owned(),
    };
    let more = (values.len() > MOST).then(|| plural((values.len() - MOST) as u64, "other"));
    let words: Vec<_> = values.iter().take(MOST).map(word).chain(more).collect();
    if words.is_empty() { word(&Former::Unset) } else { words.join(" or ") }
}

/// The width to pad these to. The formatter panics at one beyond `u16`.
fn widest<S: AsRef<str>>(cells: impl Iterator<Item = S>) -> usize {
    cells.map(|cell| cell.as_ref().chars().count()).max().unwrap_or(0).min(u16::MAX.into())
}

#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Right,
}

/// Rows as aligned lines.
pub(crate) fn columns(rows: Vec<Vec<String>>, align: Align) -> Vec<String> {
    let width = |column: usize| widest(rows.iter().filter_map(|row| row.get(column)));
    let widths: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let cell = |(cell, &width): (&String, &usize)| match align {
        Align::Left => format!("{cell:width$}"),
        Align::Right => format!("{cell:>width$}"),
    };
    rows.iter().map(|row| row.iter().zip(&widths).map(cell).collect::<Vec<_>>().join("   ")).collect()
}
