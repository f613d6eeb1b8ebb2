//! A sheet's headings: paths within a record, checked against the schema.

use std::fmt;

use crate::diagnostic::{Code, Problem};
use crate::location::Span;
use crate::schema::{RecordInfo, Shape};

/// More steps than any record is deep. It bounds the search for where a name with dots ends.
const MAX_STEPS: usize = 24;

pub(crate) struct Heading {
    pub(crate) steps: Vec<Step>,
    /// What its cells hold.
    pub(crate) shape: Shape,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Step {
    pub(crate) name: String,
    pub(crate) within: Holder,
}

/// The kind of value that a step leads into.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holder {
    Record,
    Map,
    /// A point or a range.
    Pair,
    List,
    /// The brackets of a choice, as in `KeepAway(8)`.
    Choice,
}

impl Holder {
    /// Whether its parts go by name, and not by index.
    pub(crate) fn is_by_name(self) -> bool {
        matches!(self, Self::Record | Self::Map)
    }
}

impl Heading {
    pub(crate) fn read(text: &str, span: Span, record: &'static RecordInfo) -> Result<Self, Box<Problem>> {
        let mut words: Vec<_> = text.split('.').map(|word| word.trim().to_owned()).collect();
        if words.len() > MAX_STEPS || words.iter().any(String::is_empty) {
            let problem = Problem::error(Code::BadPath, span, format!("the heading `{text}` is not a path"));
            return Err(problem.help(format!("join names with single dots, as in does.bite.damage; {NOTE}")).into());
        }
        // A field is known in any letter case, but the user's own names are not. They are lower-cased only if all is.
        if words[0].starts_with(char::is_uppercase) {
            words.iter_mut().for_each(|word| *word = word.to_lowercase());
        }
        let (steps, shape) = follow(&words, Shape::Record(record), "", span)?;
        Ok(Self { steps, shape })
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.steps.iter().map(|step| step.name.as_str()).collect::<Vec<_>>().join("."))
    }
}

const NOTE: &str = "for a column of notes, start the heading with #";

/// Where `words` lead from a value of this `shape`, which is called `name`.
fn follow(words: &[String], shape: Shape, name: &str, span: Span) -> Result<(Vec<Step>, Shape), Box<Problem>> {
    let Some(word) = words.first() else { return Ok((Vec::new(), shape)) };
    let enter = |length: usize, name: String, within, inner| {
        let (mut steps, shape) = follow(&words[length..], inner, &name, span)?;
        steps.insert(0, Step { name, within });
        Ok((steps, shape))
    };
    let index = word.parse::<usize>().ok();
    let by_index = |within, inner| enter(1, index.unwrap_or_default().to_string(), within, inner);
    match (shape.opened(), index) {
        (Shape::Record(record), _) => match record.field(&word.to_lowercase()) {
            Some(field) => enter(1, field.name().to_owned(), Holder::Record, (field.shape)()),
            None => {
                let problem = Problem::error(Code::UnknownField, span, format!("there is no field `{word}` here"));
                let problem = problem.suggest(word, record.all_fields().iter().map(|(_, field)| field.name()));
                let help = problem.help.as_ref().map_or(NOTE.to_owned(), |choices| format!("{choices}; {NOTE}"));
                Err(problem.help(help).into())
            }
        },
        // A key may have dots in it. A name may not.
        (Shape::Map(item), _) => {
            let longest = if word.contains(':') { words.len() - 1 } else { 1 };
            let entry = |length: usize| enter(length, words[..length].join("."), Holder::Map, item());
            entry(1).or_else(|problem| (2..=longest).find_map(|length| entry(length).ok()).ok_or(problem))
        }
        (Shape::Range(number), Some(0 | 1)) => by_index(Holder::Pair, Shape::Number(number)),
        (Shape::Point, Some(0 | 1)) => by_index(Holder::Pair, Shape::coordinate()),
        (Shape::List(item), Some(_)) => by_index(Holder::List, item()),
        (Shape::Choice(_), Some(_)) if words.len() == 1 => by_index(Holder::Choice, Shape::coordinate()),
        (Shape::OneOf(shapes), _) => {
            let attempts = || shapes.iter().map(|shape| follow(words, shape(), name, span));
            attempts().find(Result::is_ok).or_else(|| attempts().next_back()).unwrap_or(Ok((Vec::new(), shape)))
        }
        _ => {
            let problem = Problem::error(Code::BadPath, span, format!("`{name}` has no `{word}` in it"));
            Err(problem.help(format!("end the heading at `{name}`, and write the whole value in each cell")).into())
        }
    }
}
