//! Which bracket was left open. A parser stumbles only further on, and then asks for a comma or a name.

use super::lexing::{after_space, quoted_length};

const OPENING: &str = "([{";
const CLOSING: &str = ")]}";

#[derive(Clone, Copy)]
struct Opened {
    /// Its place in [`OPENING`].
    kind: usize,
    line: usize,
    /// That of its line.
    indent: usize,
}

/// Advice, if the text has too few closing brackets and one of them was due by the offset `at`. A bracket is due at
/// another kind of closing bracket, at a line that is indented no further than its own, and at a field that it cannot hold.
pub(super) fn unclosed(text: &str, at: usize) -> Option<String> {
    let (mut open, mut unmatched, mut overdue) = (Vec::<Opened>::new(), [0_i64; 3], [None; 3]);
    let (mut rest, mut line, mut indent) = (text, 1, 0);
    let stumbled_at = text.len() - after_space(&text[at..]).len();
    loop {
        let token = after_space(rest);
        let space = &rest[..rest.len() - token.len()];
        let (offset, first) = (text.len() - token.len(), token.chars().next());
        let new_indent = space.rsplit_once('\n').map(|(_, before)| before.len());
        (line, indent) = (line + space.matches('\n').count(), new_indent.unwrap_or(indent));
        let closes = first.and_then(|first| CLOSING.find(first));
        if let Some(&inner) = open.last() {
            let is_outdented = new_indent.is_some_and(|indent| indent + usize::from(closes.is_some()) <= inner.indent);
            let is_due = match first {
                None => true,
                Some(':') => offset == at,
                // Some people do not indent what is in the outermost brackets.
                _ => closes.is_some_and(|kind| kind != inner.kind) || (is_outdented && open.len() > 1),
            };
            if is_due && offset <= stumbled_at {
                overdue[inner.kind].get_or_insert(inner.line);
            }
        }
        let Some(first) = first else { break };
        if let Some(kind) = OPENING.find(first) {
            open.push(Opened { kind, line, indent });
            unmatched[kind] += 1;
        } else if let Some(kind) = closes {
            open.pop();
            unmatched[kind] -= 1;
        }
        let length = token_length(token, first)?;
        line += token[..length].matches('\n').count();
        rest = &token[length..];
    }
    let (kind, line) = (0..3).filter(|&kind| unmatched[kind] > 0).find_map(|kind| Some((kind, overdue[kind]?)))?;
    let place = if text.contains('\n') {
        format!("it seems to be that of the `{}` on line {line}", &OPENING[kind..=kind])
    } else {
        "add it".to_owned()
    };
    Some(format!("a closing `{}` is missing: {place}", &CLOSING[kind..=kind]))
}

/// `None` at a text or a comment that never ends, since the brackets after it mean nothing.
fn token_length(token: &str, first: char) -> Option<usize> {
    match first {
        '/' => None,
        _ if ["\"", "'", "r\"", "r#"].iter().any(|quote| token.starts_with(quote)) => quoted_length(token),
        _ => Some(first.len_utf8()),
    }
}

#[cfg(test)]
mod tests {
    use crate::diagnostic::Problems;
    use crate::location::Span;
    use crate::tree::parse;

    const SOUND: &str = r#"Scenario(
    about: "a ( in a text", // and a [ in a comment
    party: {
        "tank": (health: 300, threat_mult: 2, pos: (0, 0)),
        "mage": (health: 150),
    },
    script: [
        (every: 1, damage: 10),
    ],
    expect: [(always: "true")],
)
"#;

    fn help(from: &str, to: &str) -> String {
        assert!(SOUND.contains(from), "{from}");
        let mut problems = Problems::default();
        assert_eq!(parse(&SOUND.replace(from, to), Span::default(), &mut problems), None);
        problems.into_first().unwrap().help.unwrap()
    }

    #[test]
    fn the_line_of_a_bracket_that_is_left_open_is_named() {
        for (from, to, closing, opening, line) in [
            ("    ],\n", "", ']', '[', 7),
            ("    },\n", "", '}', '{', 3),
            ("(0, 0)),", "(0, 0),", ')', '(', 4),
            ("(0, 0)),", "(0, 0, speed: 1),", ')', '(', 4),
            ("150),", "150,", ')', '(', 5),
            ("10),", "10", ')', '(', 8),
            ("\")],", "\"],", ')', '(', 10),
            ("\")],", "\"),", ']', '[', 10),
            ("\n)\n", "\n", ')', '(', 1),
        ] {
            let advice =
                format!("a closing `{closing}` is missing: it seems to be that of the `{opening}` on line {line}");
            assert_eq!(help(from, to), advice, "{from}");
        }
    }

    #[test]
    fn a_missing_comma_is_not_taken_for_a_bracket_or_a_unit() {
        let rest = SOUND.split_once("300, ").unwrap().1;
        for to in [format!("300 {rest}"), format!("300 {}", rest.replace("    ],\n", ""))] {
            assert!(help(&format!("300, {rest}"), &to).starts_with("add a comma"), "{to}");
        }
    }
}
