//! Text that a flag gives without its quotes, which shells make hard to pass: `--set party.mage.focus=ogre`.

use super::{MAX_STEPS, find_key};
use crate::diagnostic::{Code, Problem, Problems};
use crate::location::Span;
use crate::registries::Registries;
use crate::schema::{Actor, ChoiceInfo, SHORT_FOR_KEY, Scenario, Shape};
use crate::tree::{self, Field, Node, Value};

/// The value that a flag gives to `path`: bare text, or else RON.
pub(crate) fn read_value(
    path: &str,
    value: &str,
    span: Span,
    registries: &Registries,
    problems: &mut Problems,
) -> Option<Node> {
    if let Some(text) = bare_text(path, value, span, registries) {
        return Some(text);
    }
    let node = tree::parse(value, span, problems)?;
    let rest = value.get((node.span.end - span.start) as usize..).unwrap_or_default();
    if let Some(slash) = rest.find('/') {
        let message = format!("this is a comment, so the value is just {node}");
        let help = "leave it out; a formula divides with a single `/`";
        problems.add(
            Problem::warning(Code::CommentInFlag, Span { start: node.span.end + slash as u32, ..span }, message)
                .help(help),
        );
    }
    Some(node)
}

/// `value` as text, if the field at `path` takes text and would not take `value` as RON.
pub(crate) fn bare_text(path: &str, value: &str, span: Span, registries: &Registries) -> Option<Node> {
    let text = value.trim();
    let start = span.start + (value.len() - value.trim_start().len()) as u32;
    let node =
        Node { span: Span { start, end: start + text.len() as u32, ..span }, value: Value::Text(text.to_owned()) };
    let path = Field { name: path.trim().to_owned(), span, node };
    let (record, rest) = match find_key(&path, registries, &mut Problems::default())? {
        Some((registry, _, rest)) => (registry.info(), rest),
        None => (Scenario::<Actor>::INFO, path.name.as_str()),
    };
    let steps: Vec<_> = rest.split('.').take(MAX_STEPS).collect();
    let forms: Vec<_> = shape_at(Shape::Record(record), &steps)?.forms().collect();
    (forms.iter().any(takes_text) && !is_meant_as_ron(text, &forms)).then_some(path.node)
}

fn shape_at(shape: Shape, steps: &[&str]) -> Option<Shape> {
    let Some(step) = steps.first() else { return Some(shape) };
    match shape.opened() {
        Shape::Record(record) => shape_at((record.field(step)?.shape)(), &steps[1..]),
        // The name of an item may have dots in it.
        Shape::Map(item) | Shape::List(item) => (1..=steps.len()).find_map(|length| shape_at(item(), &steps[length..])),
        Shape::OneOf(shapes) => shapes.iter().find_map(|shape| shape_at(shape(), steps)),
        _ => None,
    }
}

fn takes_text(form: &Shape) -> bool {
    match form {
        Shape::Text(_) | Shape::Key(_) | Shape::Point => true,
        Shape::Record(record) => SHORT_FOR_KEY.contains(&record.name),
        _ => false,
    }
}

/// RON with a slip in it counts too, so that the slip is reported.
fn is_meant_as_ron(text: &str, forms: &[Shape]) -> bool {
    let has = |test: fn(&Shape) -> bool| forms.iter().any(test);
    let parsed = tree::parse(text, Span::default(), &mut Problems::default()).map(|node| node.value);
    if text.starts_with('"') || matches!(parsed, Some(Value::Text(_) | Value::None)) {
        return true;
    } else if !has(|form| !matches!(form, Shape::Text(_) | Shape::Key(_))) {
        return false;
    }
    let is_choice = |word: &str| {
        let has_word = |choice: &ChoiceInfo| choice.variants.iter().any(|variant| variant.name == word);
        forms.iter().any(|form| matches!(form, Shape::Choice(choice) if has_word(choice)))
    };
    match parsed {
        _ if has(|form| matches!(form, Shape::Number(_) | Shape::Range(_))) && !looks_like_formula(text) => true,
        Some(Value::Word(word)) => is_choice(&word),
        // `uses(tank)` reads as RON too.
        Some(Value::Tuple(Some(name), _)) => is_choice(&name) || name.starts_with(char::is_uppercase),
        Some(_) => true,
        None => text.starts_with(['[', '{']) || (text.starts_with('(') && text.contains([',', ':'])),
    }
}

/// An amount may be a formula, but `1,000`, `10s`, `10..20` and `8-12` are not meant as one.
pub(crate) fn looks_like_formula(text: &str) -> bool {
    let starts_with_name = |term: &str| term.trim_start_matches([' ', '(']).starts_with(char::is_alphabetic);
    text.contains(['*', '/', '+']) || text.split('-').any(starts_with_name)
}
