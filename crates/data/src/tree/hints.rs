//! The real cause of common slips in writing a value, such as `1,000`, `10s` or `# comment`. A parser's own message
//! names what it expected, which for these is no help.

use rust_decimal::Decimal;

use super::{Node, Value};

/// What to write instead, if it is a known slip. `at` is the offset at which the text stopped making sense as RON.
pub(crate) fn advice_at(text: &str, at: usize) -> Option<String> {
    let (before, rest) = text.split_at(at);
    unclosed_quote(before, rest)
        .or_else(|| backslash(before, rest))
        .or_else(|| lookalike(before, rest))
        .or_else(|| number_at(text, at))
        .or_else(|| other_language(before, rest).map(str::to_owned))
}

/// As [`advice_at`], for an expression. There a comma, a minus or a slash after a number may well be meant.
pub(crate) fn advice_in_expression(text: &str, at: usize) -> Option<String> {
    let (before, rest) = text.split_at(at);
    let is_comment = rest.starts_with('#') || (rest.starts_with('/') && before.ends_with('/'));
    let comment =
        || is_comment.then(|| "an expression holds no comments; put a `//` one outside its quotes".to_owned());
    let is_in_number = rest.starts_with(|c: char| c.is_alphanumeric() || ",:.'_".contains(c));
    let number = || number_at(text, at).filter(|_| is_in_number && !rest.starts_with(", "));
    comment().or_else(|| lookalike(before, rest).filter(|_| !rest.starts_with(CURLY_QUOTES))).or_else(number)
}

/// For a value that is sound RON, but of the wrong kind.
pub(crate) fn for_wrong_type(node: &Node) -> Option<String> {
    match &node.value {
        Value::Text(text) => miswritten_number(text.trim()).map(|advice| format!("{advice}, without quotes")),
        Value::Word(word) => match word.to_lowercase().as_str() {
            "true" | "yes" | "on" => Some("for a switch that is on, write `true`".to_owned()),
            "false" | "no" | "off" => Some("for a switch that is off, write `false`".to_owned()),
            "none" | "null" | "nil" => Some("for no value, write `None`".to_owned()),
            _ => None,
        },
        _ => None,
    }
}

const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '»'];

/// A quote that is not closed swallows the text up to the next one, so the error is found only after that.
fn unclosed_quote(before: &str, rest: &str) -> Option<String> {
    let is_inside_a_text = before.matches('"').count() % 2 == 1;
    let up_to_its_end = match before.rsplit_once('"') {
        _ if is_inside_a_text && !rest.contains('"') => before,
        Some((earlier, since)) if since.chars().all(|c| c.is_alphanumeric() || c == '_') => earlier,
        _ => return None,
    };
    let opening = up_to_its_end.rfind('"')?;
    let swallowed =
        if is_inside_a_text { [&before[opening..], rest].concat() } else { up_to_its_end[opening..].to_owned() };
    let (line, first_line) = (before[..opening].matches('\n').count() + 1, swallowed.lines().next()?);
    if first_line.contains(CURLY_QUOTES) {
        Some(format!("a text on line {line} ends in a curly quote; close it with a straight one (\")"))
    } else {
        (first_line.len() < swallowed.len()).then(|| format!("a text on line {line} has no closing quote"))
    }
}

fn backslash(before: &str, rest: &str) -> Option<String> {
    let line = before.rsplit('\n').next()?;
    let (_, in_quotes) = line.rsplit_once('"').filter(|_| line.matches('"').count() % 2 == 1)?;
    (in_quotes.contains('\\') || rest.split('"').next()?.contains('\\'))
        .then(|| "a backslash starts an escape; write a path with forward slashes, as in \"maps/crypt.tmx\"".to_owned())
}

/// Word processors and the keyboards of other languages type characters that only look like those of ASCII.
fn lookalike(before: &str, rest: &str) -> Option<String> {
    // A parser may stop at such a character, or just after it.
    let found = rest.chars().next().filter(|c| !c.is_ascii()).or_else(|| before.chars().next_back())?;
    Some(match found {
        _ if CURLY_QUOTES.contains(&found) || found == '«' => {
            "write straight double quotes (\"), not curly ones".to_owned()
        }
        '\u{A0}' | '\u{202F}' => "this is a no-break space; type an ordinary one".to_owned(),
        '\u{200B}'..='\u{200D}' | '\u{2060}' | '\u{FEFF}' => "there is an invisible space here; delete it".to_owned(),
        _ if found.is_whitespace() && !found.is_ascii() => {
            "this is a wide or narrow space; type an ordinary one".to_owned()
        }
        '\u{2010}'..='\u{2015}' | '−' => {
            "this is a dash or a typeset minus; type the keyboard's hyphen (-)".to_owned()
        }
        '、' => "this is a full-width comma; type the ordinary `,`".to_owned(),
        '\u{FF01}'..='\u{FF5E}' => {
            format!(
                "this is a full-width character; type the ordinary `{}`",
                char::from_u32(u32::from(found) - 0xFEE0)?
            )
        }
        '≤' => "write `<=`".to_owned(),
        '≥' => "write `>=`".to_owned(),
        '≠' => "write `!=`".to_owned(),
        _ => return None,
    })
}

fn other_language(before: &str, rest: &str) -> Option<&'static str> {
    let is_at_start_of_line = before.rsplit('\n').next()?.trim().is_empty();
    // At the start of a file, `#` opens an attribute, and the error is at what follows it.
    let starts_comment = rest.starts_with(['#', '%']) || rest.starts_with("--") || before.trim_end().ends_with('#');
    Some(match rest.chars().next()? {
        _ if starts_comment || (rest.starts_with(';') && is_at_start_of_line) => "a comment starts with //",
        ';' => "end a value with a comma; a comment starts with //",
        '=' => "write `:` between a field and its value",
        _ if rest.starts_with('\'')
            || before.rsplit([':', ',', '(', '[', '{']).next()?.trim_start().starts_with('\'') =>
        {
            "write text in double quotes (\"); single ones are only for words inside an expression"
        }
        _ => return None,
    })
}

/// Takes the value in which `at` lies, as far as it looks like a number with something added.
fn number_at(text: &str, at: usize) -> Option<String> {
    let (bytes, is_digit) = (text.as_bytes(), |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit));
    // Signs join digits, as in `1,000` and `1:30`. A space or a `%` may also stand before a unit.
    let is_part = |index: usize| match bytes[index] {
        b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'.' | b'%' => true,
        b',' | b':' | b'\'' | b'-' | b'/' | b'_' => {
            is_digit(bytes.get(index.wrapping_sub(1))) && is_digit(bytes.get(index + 1))
        }
        b' ' => is_digit(bytes.get(index.wrapping_sub(1))),
        _ => false,
    };
    let start = (0..at).rev().take_while(|&index| is_part(index)).last().unwrap_or(at);
    let end = (at..bytes.len()).find(|&index| !is_part(index)).unwrap_or(bytes.len());
    let written = text[start..end].trim_end();
    // What follows a second space is no part of the number, as in `10s and`.
    let words: Vec<_> = written.match_indices(' ').map(|(space, _)| &written[..space]).chain([written]).collect();
    let is_field_name = text[end..].trim_start_matches(unicode_ident::is_xid_continue).starts_with(':');
    // In a list without spaces, such as `[0,20%]`, the comma only separates.
    let last_item = |word: &str| miswritten_number(word.rsplit_once(',')?.1);
    words
        .into_iter()
        .rev()
        .filter(|_| !is_field_name)
        .find_map(|word| miswritten_number(word).or_else(|| last_item(word)))
}

pub(crate) fn miswritten_number(written: &str) -> Option<String> {
    let number =
        |text: &str| text.parse::<Decimal>().ok().filter(|_| text.bytes().all(|byte| b"0123456789.".contains(&byte)));
    if !written.starts_with(|c: char| c.is_ascii_digit()) || number(written).is_some() {
        return None;
    }
    if let Some(parts) = written.split(':').map(number).collect::<Option<Vec<_>>>() {
        let add = |sum: Decimal, part| sum.checked_mul(Decimal::from(60))?.checked_add(part);
        return Some(format!(
            "times are in seconds: write {}",
            parts.into_iter().try_fold(Decimal::ZERO, add)?.normalize()
        ));
    }
    let pair = |sign| written.split_once(sign).and_then(|(one, other)| Some((number(one)?, number(other)?)));
    if let Some((low, high)) = pair("..").or_else(|| pair("-")) {
        return Some(format!("write a range as a pair in round brackets: ({low}, {high})"));
    }
    if let Some((part, whole)) = pair("/") {
        return Some(format!("write a fraction as a decimal: {}", part.checked_div(whole)?.round_dp(4).normalize()));
    }
    let digits = written.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
    let unit = written[digits.len()..].to_lowercase();
    if unit.is_empty() { separators(written) } else { with_unit(number(digits.trim_end())?, &unit) }
}

fn separators(written: &str) -> Option<String> {
    let separator = written.chars().find(|c| !c.is_ascii_digit()).filter(|c| ",.' _".contains(*c))?;
    let (whole, decimals) = written.split_once('.').filter(|_| separator != '.').unwrap_or((written, ""));
    let groups: Vec<_> = whole.split(separator).collect();
    if !groups.iter().chain([&decimals]).all(|group| group.bytes().all(|byte| byte.is_ascii_digit())) {
        return None;
    }
    let is_grouped =
        groups[0].len() <= 3 && !groups[0].starts_with('0') && groups[1..].iter().all(|group| group.len() == 3);
    let joined = if decimals.is_empty() { groups.concat() } else { format!("{}.{decimals}", groups.concat()) };
    let as_decimal = (separator == ',' && groups.len() == 2 && decimals.is_empty()).then(|| groups.join("."));
    match (is_grouped, as_decimal) {
        (true, Some(decimal)) if !decimal.ends_with("00") => {
            Some(format!("write {joined} without a thousands separator, or {decimal} if you meant a decimal"))
        }
        (true, _) => Some(format!("write {joined}, without a thousands separator")),
        (false, decimal) => Some(format!("write decimals with a point: {}", decimal?)),
    }
}

fn with_unit(number: Decimal, unit: &str) -> Option<String> {
    let times = |factor: Decimal| Some(number.checked_mul(factor)?.normalize());
    let seconds = |factor| Some(format!("times are in seconds, and have no unit: write {}", times(factor)?));
    match unit {
        "%" => Some(format!("write a percentage as a decimal: {} for {number}%", times(Decimal::new(1, 2))?)),
        "s" | "sec" | "secs" | "second" | "seconds" => seconds(Decimal::ONE),
        "ms" => seconds(Decimal::new(1, 3)),
        "min" | "mins" | "minute" | "minutes" => seconds(Decimal::from(60)),
        "h" | "hour" | "hours" => seconds(Decimal::from(3600)),
        "k" => Some(format!("write the number in full: {}", times(Decimal::ONE_THOUSAND)?)),
        _ => Some("write the number without a unit: times are in seconds, and distances in blocks".to_owned()),
    }
}
