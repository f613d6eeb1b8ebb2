//! Where the space, the comments and the quoted texts of RON end.

/// Whether the text holds nothing but space and comments.
pub(crate) fn is_blank(text: &str) -> bool {
    after_space(text).is_empty()
}

/// `text` from its first character that is neither space nor in a comment.
pub(crate) fn after_space(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200E}' | '\u{200F}'));
        if text.starts_with("//") {
            text = text.split_once('\n').map_or("", |(_, rest)| rest);
        } else if let Some(rest) = after_block_comment(text) {
            text = rest;
        } else {
            return text;
        }
    }
}

fn after_block_comment(text: &str) -> Option<&str> {
    let (mut rest, mut depth) = (text.strip_prefix("/*")?, 1);
    while depth > 0 {
        rest = &rest[rest.find(['/', '*'])?..];
        let change = if rest.starts_with("/*") { 1 } else { -i32::from(rest.starts_with("*/")) };
        depth += change;
        rest = &rest[if change == 0 { 1 } else { 2 }..];
    }
    Some(rest)
}

/// The length of the string or character that `text` starts with, if it does.
pub(super) fn quoted_length(text: &str) -> Option<usize> {
    let body = text.strip_prefix('b').unwrap_or(text);
    if let Some(raw) = body.strip_prefix('r') {
        let inner = raw.trim_start_matches('#');
        let close = format!("\"{}", &raw[..raw.len() - inner.len()]);
        return Some(text.len() - inner.strip_prefix('"')?.split_once(&close)?.1.len());
    }
    let mut letters = body.chars();
    let quote = letters.next().filter(|quote| matches!(quote, '"' | '\''))?;
    loop {
        match letters.next()? {
            '\\' => drop(letters.next()),
            letter if letter == quote => return Some(text.len() - letters.as_str().len()),
            _ => {}
        }
    }
}
