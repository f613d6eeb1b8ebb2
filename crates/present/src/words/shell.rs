//! Commands that can be pasted into a shell.

use std::path::Path;

use aggro_runner::printable::is_unsafe_to_print;

pub(crate) fn command<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    format!("aggro {}", quoted(words))
}

pub(crate) fn quoted<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    words.into_iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// A path as an argument, which must not be taken for a flag.
pub(crate) fn argument(path: &Path) -> String {
    let text = path.display().to_string();
    if text.starts_with('-') { format!("./{text}") } else { text }
}

fn quote(word: &str) -> String {
    // `shlex` also quotes letters beyond ASCII and `=`, which only zsh minds, and only at the start.
    let is_plain = |c: char| c.is_alphanumeric() || "_-./:=,".contains(c);
    if word.starts_with(|c| c != '=') && word.chars().all(is_plain) {
        word.to_owned()
    } else if word.contains(is_unsafe_to_print) {
        // Such a character is never printed as it is, and only between `$'` and `'` does a shell undo an escape.
        let escape = |byte| match byte {
            b' '..=b'~' if !b"'\\".contains(&byte) => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        };
        format!("$'{}'", word.bytes().map(escape).collect::<String>())
    } else {
        shlex::try_quote(word).unwrap_or_default().into_owned()
    }
}
