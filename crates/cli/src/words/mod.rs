//! Values in words. None of this prose is promised.

mod diagnostics;
mod divergence;
pub mod explain;
mod figures;
pub mod findings;
pub mod journey;
pub mod playback;
mod story;
pub mod table;
mod verdicts;

use std::borrow::Cow;
use std::path::Path;

use aggro_rules::units::Ticks;
use aggro_sim::encounter::Encounter;

pub use diagnostics::{diagnostic, halt, omission};
pub use divergence::divergence;
pub use figures::{change, measures, side_by_side};
pub use story::beat;
pub use verdicts::{IN_DOUBT, Replay, failed, rate, say_verdicts, title};

/// Users' text with every character escaped that could steer a terminal or reorder the line.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    text.chars().map(|c| if steers(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// A command that can be pasted into a shell.
pub fn command<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    format!("aggro {}", quoted(words))
}

/// Arguments that can be pasted into a shell.
pub fn quoted<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    let quoted = words.into_iter().map(|word| {
        let word = word.as_ref();
        // `shlex` also quotes `=` and letters beyond ASCII, which no shell minds in an argument.
        let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-./:=,".contains(c));
        if is_plain { word.to_owned() } else { shlex::try_quote(word).unwrap_or_default().into_owned() }
    });
    quoted.collect::<Vec<_>>().join(" ")
}

/// A path as an argument, which must not be taken for a flag.
pub fn argument(path: &Path) -> String {
    let text = path.display().to_string();
    if text.starts_with('-') { format!("./{text}") } else { text }
}

/// A tick in seconds, with the two decimals or three that tell it from its neighbours.
pub fn time(tick: Ticks, encounter: &Encounter) -> String {
    seconds(encounter.millis(tick))
}

pub fn seconds(millis: u64) -> String {
    let text = format!("{}.{:03}", millis / 1000, millis % 1000);
    text.strip_suffix('0').unwrap_or(&text).to_owned()
}

/// With at most `decimals`, and no trailing zeros.
pub fn number(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let text = if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

pub fn plural(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// With three significant digits, or all of its whole part.
pub fn rounded(value: f64) -> String {
    number(value, [100.0, 10.0, 1.0, 0.1].into_iter().position(|least| value.abs() >= least).unwrap_or(4))
}

/// Never rounded to none or to all.
pub fn percent(share: f64) -> String {
    let shown = (1..=7).map(|decimals| number(share * 100.0, decimals)).find(|shown| shown != "0" && shown != "100");
    format!("{} %", shown.unwrap_or_else(|| number(share * 100.0, 0)))
}

/// The width to pad these to. The formatter panics at one beyond `u16`.
fn widest<S: AsRef<str>>(cells: impl Iterator<Item = S>) -> usize {
    cells.map(|cell| cell.as_ref().chars().count()).max().unwrap_or(0).min(u16::MAX.into())
}

/// Rows as aligned lines. The first `left` columns are set to the left, and the others to the right.
pub fn columns(rows: Vec<Vec<String>>, left: usize) -> Vec<String> {
    let width = |column: usize| widest(rows.iter().filter_map(|row| row.get(column)));
    let widths: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let cell = |(column, (cell, &width)): (usize, (&String, &usize))| {
        if column < left { format!("{cell:width$}") } else { format!("{cell:>width$}") }
    };
    rows.iter().map(|row| row.iter().zip(&widths).enumerate().map(cell).collect::<Vec<_>>().join("   ")).collect()
}
