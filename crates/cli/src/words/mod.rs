//! Values in words. None of this prose is promised.

mod diagnostics;
mod divergence;
pub mod journey;
mod story;
pub mod table;
mod verdicts;

use std::borrow::Cow;
use std::path::Path;

use aggro_rules::units::Ticks;
use aggro_sim::encounter::Encounter;

pub use diagnostics::{diagnostic, halt, omission};
pub use divergence::divergence;
pub use story::beat;
pub use verdicts::{Replay, say_measures, say_verdicts};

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
    let quoted = words.into_iter().map(|word| {
        let word = word.as_ref();
        // `shlex` also quotes `=` and letters beyond ASCII, which no shell minds in an argument.
        let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-./:=,".contains(c));
        if is_plain { word.to_owned() } else { shlex::try_quote(word).unwrap_or_default().into_owned() }
    });
    ["aggro".to_owned()].into_iter().chain(quoted).collect::<Vec<_>>().join(" ")
}

/// A path as an argument, which must not be taken for a flag.
pub fn argument(path: &Path) -> String {
    let text = path.display().to_string();
    if text.starts_with('-') { format!("./{text}") } else { text }
}

/// A tick in seconds, with the two decimals or three that tell it from its neighbours.
pub fn time(tick: Ticks, encounter: &Encounter) -> String {
    seconds(tick.get() * 1000 / u64::from(encounter.tick_rate.get()))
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
