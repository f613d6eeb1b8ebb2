//! A sheet's cell: a value as in RON, except that text needs no quotes, `TRUE` is `true`, `8..12` is a range and `15%`
//! is 0.15. What a cell means depends on the shape of its column, so that a name such as `true` or `5` stays text.

use std::borrow::Cow;
use std::sync::Arc;

use rust_decimal::Decimal;

use super::Numerals;
use crate::diagnostic::{Code, Problem, Problems};
use crate::location::Span;
use crate::schema::Shape;
use crate::tree::{self, Node, Value};

/// A spreadsheet takes a cell that starts with one of these for a formula, unless it is a number.
const FORMULA_SIGNS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

type Read<T> = Result<T, Box<Problem>>;

/// `cell` is not blank.
pub(crate) fn read(cell: &str, span: Span, shape: Shape, numerals: &mut Numerals) -> Read<Node> {
    numerals.at = span;
    let cell = without_guard(cell);
    let value = match form_for(cell, shape) {
        _ if cell == "None" => Value::None,
        _ if cell.starts_with('"') => as_ron(cell, span)?.value,
        Shape::Text(_) | Shape::Key(_) => Value::Text(cell.to_owned()),
        Shape::Flag => Value::Bool(cell.to_lowercase().parse().map_err(|_| {
            let problem = Problem::error(Code::WrongType, span, format!("`{cell}` is neither true nor false"));
            problem.help("write TRUE or FALSE, in English")
        })?),
        Shape::Number(_) | Shape::Range(_) => numbers(cell, span, numerals)?,
        Shape::Point if !cell.starts_with('(') => Value::Text(cell.to_owned()),
        // `tag: "key"` is short for `tag: (key: "key")`.
        Shape::Record(record) if record.field("key").is_some() && !cell.starts_with('(') => {
            Value::Text(cell.to_owned())
        }
        Shape::Choice(choice) => match choice.variants.iter().find(|variant| variant.name.eq_ignore_ascii_case(cell)) {
            Some(variant) => Value::Word(variant.name.to_owned()),
            None => as_ron(cell, span)?.value,
        },
        Shape::List(item) => list(cell, span, item())?,
        _ => as_ron(cell, span)?.value,
    };
    Ok(Node { span, value })
}

/// The plainest text that [`read`] takes for this value.
pub(crate) fn write(node: &Node, shape: Shape) -> String {
    let plain = match (&node.value, shape.forms().any(|form| matches!(form, Shape::Range(_)))) {
        (Value::Text(text), _) => text.clone(),
        (Value::Tuple(None, ends), true) if ends.len() == 2 => format!("{}..{}", ends[0], ends[1]),
        _ => return node.to_string(),
    };
    let is_whole = !plain.is_empty() && plain.trim() == plain && !plain.contains(char::is_control);
    let again = read(&plain, node.span, shape, &mut Numerals::new(b','));
    if is_whole && again.is_ok_and(|again| again.to_string() == node.to_string()) { plain } else { node.to_string() }
}

/// Puts a `'` in front of a cell that a spreadsheet would take for a formula.
pub fn guarded(cell: String) -> String {
    let is_formula = cell.starts_with(FORMULA_SIGNS) && !cell.parse().is_ok_and(f64::is_finite);
    if is_formula { format!("'{cell}") } else { cell }
}

/// People guard a cell against becoming a date in the same way. An expression's own `'` come in pairs.
fn without_guard(cell: &str) -> &str {
    let is_guarded = |rest: &&str| rest.starts_with(FORMULA_SIGNS) || rest.matches('\'').count().is_multiple_of(2);
    cell.strip_prefix('\'').filter(is_guarded).filter(|rest| !rest.is_empty()).unwrap_or(cell)
}

/// Of the forms that a column may have, the one that this cell is written in.
fn form_for(cell: &str, shape: Shape) -> Shape {
    let opens_with = |name: &str| cell.strip_prefix(name).is_some_and(|rest| rest.starts_with('('));
    let fits = |form: &Shape| match form {
        Shape::Choice(choice) => choice.variants.iter().any(|variant| opens_with(variant.name)),
        Shape::Record(_) | Shape::Actor => opens_with(""),
        _ => false,
    };
    match shape {
        Shape::OneOf(_) if cell.starts_with('[') => Shape::List(|| Shape::Text(crate::schema::TextKind::Selector)),
        _ => shape.forms().find(fits).or_else(|| shape.forms().next()).unwrap_or(shape),
    }
}

fn as_ron(text: &str, span: Span) -> Read<Node> {
    let mut problems = Problems::default();
    let node = tree::parse(text, Span::default(), &mut problems);
    match problems.into_first() {
        // Even a warning, such as that `(1,000)` is two numbers, is of a cell that may be misread.
        Some(problem) => {
            Err(Problem::error(problem.code, span, problem.message).help(problem.help.unwrap_or_default()).into())
        }
        None => Ok(node.map_or(Node { span, value: Value::None }, |node| node.with_spans(&|_| span))),
    }
}

/// A number, a range or a formula.
fn numbers(cell: &str, span: Span, numerals: &mut Numerals) -> Read<Value> {
    if let Some((low, high)) = cell.split_once("..") {
        if high.starts_with('.') || high.contains("..") || low.trim().is_empty() || high.trim().is_empty() {
            let problem = Problem::error(Code::BadValue, span, format!("`{cell}` is not a range"));
            return Err(problem.help("write two numbers with two dots between them: 8..12").into());
        }
        let ends = [low, high].map(|end| Ok(Node { span, value: number(end.trim(), span, numerals)? }));
        return Ok(Value::Tuple(None, Arc::new(ends.into_iter().collect::<Read<_>>()?)));
    }
    if cell.starts_with('(')
        && cell.contains(',')
        && let Ok(pair) = as_ron(cell, span)
    {
        return Ok(pair.value);
    }
    number(cell, span, numerals)
}

/// A number, or else a formula.
fn number(cell: &str, span: Span, numerals: &mut Numerals) -> Read<Value> {
    let refuse = |message: String, help: &str| Box::new(Problem::error(Code::BadValue, span, message).help(help));
    let is_made_of = |signs: &str| cell.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || signs.contains(c));
    if !is_made_of("+-.,%eE_/:'()") {
        return Ok(Value::Text(cell.to_owned()));
    }
    let (digits, is_percent) = cell.strip_suffix('%').map_or((cell, false), |digits| (digits.trim_end(), true));
    let (mantissa, exponent) = digits.split_at(digits.find(['e', 'E']).unwrap_or(digits.len()));
    let mantissa: Cow<str> = numerals
        .plain(mantissa, exponent.is_empty())
        .map_err(|why| refuse(why, "save the sheet with one decimal sign and no thousands separators"))?;
    let plain = match is_percent {
        true => {
            mantissa.parse::<Decimal>().map(|percent| (percent / Decimal::ONE_HUNDRED).normalize().to_string()).ok()
        }
        false => Some(mantissa.into_owned()),
    };
    match plain.and_then(|plain| tree::read_number(&(plain + exponent))) {
        Some(value) => Ok(value),
        // A param may be called `e`.
        _ if !cell.contains(|c: char| c.is_ascii_digit()) && cell.contains(['e', 'E', '_']) => {
            Ok(Value::Text(cell.to_owned()))
        }
        // As a formula, `8-12` would be -4, and the date that a spreadsheet makes of it would be some number too.
        _ => Err(refuse(
            format!("`{cell}` is not a number"),
            "write a plain number such as 1500 or 1.5, or a range such as 8..12; if the spreadsheet made a date of it, \
             format the column as text",
        )),
    }
}

/// The brackets may be left out, and so may the quotes of names and keys.
fn list(cell: &str, span: Span, item: Shape) -> Read<Value> {
    let inside = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(cell);
    if !matches!(item, Shape::Text(_) | Shape::Key(_)) || inside.contains('"') {
        return Ok(as_ron(&format!("[{inside}]"), span)?.value);
    }
    let names = inside.split([',', ';']).map(str::trim).filter(|name| !name.is_empty());
    Ok(Value::List(Arc::new(names.map(|name| Node { span, value: Value::Text(name.to_owned()) }).collect())))
}
