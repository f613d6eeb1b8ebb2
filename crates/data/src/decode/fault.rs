//! The errors of decoding, worded for people who do not know `serde`.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use serde::de::{self, Expected, Unexpected};

use super::address;
use crate::diagnostic::{Code, Problem, Problems, Pruned, nearest};
use crate::schema::token;
use crate::tree::{Node, Value, hints};

/// Stands for the field's name in a message until that is known.
const FIELD: &str = "\0";

#[derive(Debug)]
pub(super) struct Fault(Box<Details>);

#[derive(Debug)]
struct Details {
    problem: Problem,
    kind: Kind,
    /// The address of the node to leave out.
    culprit: Option<usize>,
    /// What is then absent.
    pruned: Pruned,
}

#[derive(Debug, PartialEq)]
enum Kind {
    Plain,
    WrongType,
    Missing(&'static str),
    /// It follows from an error that is already reported.
    Echo,
}

impl Fault {
    fn of_kind(kind: Kind, problem: Problem) -> Self {
        Self(Box::new(Details { problem, kind, culprit: None, pruned: Pruned::default() }))
    }

    pub(super) fn new(problem: Problem) -> Self {
        Self::of_kind(Kind::Plain, problem)
    }

    pub(super) fn echo() -> Self {
        Self::of_kind(Kind::Echo, Problem::error(Code::BadValue, None, ""))
    }

    pub(super) fn wrong_type(expected: impl Display) -> Self {
        Self::of_kind(Kind::WrongType, Problem::error(Code::WrongType, None, format!("{FIELD} must be {expected}")))
    }

    pub(super) fn unknown_field(field: &crate::tree::Field, known: &[&'static str]) -> Self {
        let known = known.iter().copied().filter(|&name| name != token::FLATTENED);
        let problem =
            Problem::error(Code::UnknownField, field.span, format!("there is no field `{}` here", field.name));
        let meant = nearest(&field.name, known.clone()).unwrap_or_default();
        Self::new(problem.suggest(&field.name, known)).at(&field.node, meant)
    }

    /// Places a fault at the innermost node that it passes on its way out.
    pub(super) fn at(mut self, node: &Node, field: &str) -> Self {
        let Details { problem, kind, culprit, pruned } = &mut *self.0;
        if culprit.is_some_and(|culprit| culprit != address(node)) && pruned.neighbours.is_empty() {
            let parts = node.fields().iter().map(|field| &field.node).chain(node.items());
            pruned.neighbours = parts.chain([node]).map(|part| part.span).filter(|span| !span.is_built_in()).collect();
        } else if culprit.is_none() {
            (*culprit, pruned.field) = (Some(address(node)), field.to_owned());
            pruned.words.insert(field.to_owned());
            collect_words(node, &mut pruned.words);
            problem.at.get_or_insert(node.span);
            let name = if field.is_empty() { "this".to_owned() } else { format!("`{field}`") };
            problem.message = problem.message.replacen(FIELD, &name, 1);
            if *kind == Kind::WrongType {
                problem.label = Some(describe(node).to_owned());
                problem.help = hints::for_wrong_type(node);
            }
        }
        self
    }

    /// For a number that is out of range, and that a formula came to.
    pub(super) fn of_formula(mut self, value: impl Display) -> Self {
        self.0.problem.help.get_or_insert_with(|| format!("the formula comes to {value}"));
        self
    }

    /// Moves the blame from a part that cannot be left out to its whole.
    pub(super) fn spoiling(mut self, whole: &Node) -> Self {
        self.0.culprit = Some(address(whole));
        self.0.pruned.neighbours.clear();
        collect_words(whole, &mut self.0.pruned.words);
        self
    }

    /// Gives the address of the node to leave out. A layer that is not `whole` may lack fields.
    pub(super) fn report(self, whole: bool, problems: &mut Problems) -> usize {
        let Details { problem, kind, culprit, pruned } = *self.0;
        match kind {
            Kind::Missing(_) if !whole => return culprit.unwrap_or_default(),
            Kind::Missing(name) => drop(problems.missing::<()>(&[name], problem)),
            Kind::Echo => {}
            Kind::Plain | Kind::WrongType => problems.add(problem),
        }
        problems.note_pruned(pruned);
        culprit.unwrap_or_default()
    }
}

/// A spawned creature is named after the last part of its archetype's key, so only that part of a text is kept.
fn collect_words(node: &Node, words: &mut BTreeSet<String>) {
    let last_part = |text: &str| text.rsplit(['/', ':']).next().unwrap_or_default().to_owned();
    if let Value::Text(text) | Value::Word(text) = &node.value {
        words.insert(last_part(text));
    }
    words.extend(node.fields().iter().map(|field| last_part(&field.name)));
    for part in node.fields().iter().map(|field| &field.node).chain(node.items()) {
        collect_words(part, words);
    }
}

fn describe(node: &Node) -> &'static str {
    match node.value {
        Value::None | Value::Removed => "it cannot be cleared with `None`",
        Value::Bool(_) => "this is true or false",
        Value::Int(_) | Value::Float(_) => "this is a number",
        Value::Text(_) => "the quotes make this text",
        Value::Word(_) => "this is a word without double quotes",
        Value::Tuple(..) => "these are values in round brackets, without names",
        Value::List(_) => "this is a list",
        Value::Record(..) => "this is a record",
        Value::Map(_) => "this is a map",
    }
}

impl de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(Problem::error(Code::BadValue, None, message.to_string()))
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::wrong_type(expected)
    }

    fn invalid_length(_: usize, expected: &dyn Expected) -> Self {
        Self::wrong_type(expected)
    }

    /// `Unexpected::Other` carries the reason for the range.
    fn invalid_value(reason: Unexpected, expected: &dyn Expected) -> Self {
        let problem = Problem::error(Code::OutOfRange, None, format!("{FIELD} must be {expected}"));
        Self::new(match reason {
            Unexpected::Other(reason) if !reason.is_empty() => problem.label(reason),
            _ => problem,
        })
    }

    fn unknown_variant(written: &str, known: &'static [&'static str]) -> Self {
        let problem = Problem::error(Code::UnknownName, None, format!("{FIELD} cannot be `{written}`"));
        Self::new(problem.suggest(written, known.iter().copied()))
    }

    fn missing_field(field: &'static str) -> Self {
        let problem = Problem::error(Code::MissingField, None, format!("{FIELD} needs the field `{field}`"));
        Self::of_kind(Kind::Missing(field), problem.help(format!("add `{field}: …`")))
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.problem.message)
    }
}

impl std::error::Error for Fault {}
