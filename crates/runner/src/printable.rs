//! Users' text, made safe and short enough to print.

use std::borrow::Cow;

/// Whether `c` is a control character or a bidirectional override, which could corrupt what a terminal shows.
pub fn is_unsafe_to_print(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Returns `text` with every character for which [`is_unsafe_to_print`] holds escaped.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe_to_print) {
        return text.into();
    }
    text.chars().map(|c| if is_unsafe_to_print(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// How many names [`listed`] shows.
pub const MOST_LISTED: usize = 8;

/// `a, b and c`, and only the first few of many. `names` may be just the first of all that `count` counts.
pub fn listed(names: &[impl AsRef<str>], count: usize) -> String {
    let mut shown: Vec<_> = names.iter().take(MOST_LISTED).map(|name| name.as_ref().to_owned()).collect();
    if count > shown.len() {
        shown.push(format!("{} more", count - shown.len()));
    }
    let last = shown.pop().unwrap_or_default();
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}
