//! Users' text, made safe to print.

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
