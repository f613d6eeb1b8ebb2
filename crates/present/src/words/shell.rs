//! Commands that can be pasted into a shell.

use std::path::Path;

use aggro_runner::printable::is_unsafe_to_print;

pub(crate) fn command<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    format!("aggro {}", quoted(words))
}

pub(crate) fn quoted<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    let quote = if cfg!(windows) { quote_for_windows } else { quote_for_unix };
    words.into_iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// A path as an argument, which must not be taken for a flag.
pub(crate) fn argument(path: &Path) -> String {
    let text = path.display().to_string();
    if text.starts_with('-') { format!("./{text}") } else { text }
}

fn quote_for_unix(word: &str) -> String {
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

/// For both PowerShell and cmd. They have no common way to write `$`, a backtick, a curly quote or a control character.
/// Those are written for PowerShell, and cmd passes them on as other text, but runs nothing.
fn quote_for_windows(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-./\\:=+".contains(c)) {
        return word.to_owned();
    }
    // A program takes backslashes for escapes only where a quote follows them.
    let double_last_backslashes = |text: &mut String| {
        text.push_str(&"\\".repeat(text.len() - text.trim_end_matches('\\').len()));
    };
    let mut text = String::new();
    for c in word.chars() {
        match c {
            '"' => {
                double_last_backslashes(&mut text);
                text.push_str("\"\"");
            }
            '$' | '`' | '“' | '”' | '„' => text.extend(['`', c]),
            _ if is_unsafe_to_print(c) => {
                text.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("$([char]{unit})")));
            }
            _ => text.push(c),
        }
    }
    double_last_backslashes(&mut text);
    format!("\"{text}\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_for_windows_keep_their_backslashes_and_stay_text() {
        for (word, quoted) in [
            (r"scenarios\jobs\opener.ron", r"scenarios\jobs\opener.ron"),
            (r"C:\My Games\data\", r#""C:\My Games\data\\""#),
            ("party.*.power=1.5", r#""party.*.power=1.5""#),
            (r#"about="a & b\"""#, r#""about=""a & b\\""""""#),
            ("$(calc)”`", "\"`$(calc)`”``\""),
            ("a\u{1b}b", "\"a$([char]27)b\""),
            ("", "\"\""),
        ] {
            assert_eq!(quote_for_windows(word), quoted);
        }
    }
}
