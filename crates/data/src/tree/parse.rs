//! From text to a tree.
//!
//! `ron` judges the syntax and decodes the scalars. The checked text is then split here in one pass, because asking
//! `ron` again at each level would cost size × depth.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::lexing::{after_space, is_blank, quoted_length};
use super::{Field, Node, Value, brackets, hints};
use crate::diagnostic::{Code, Problem, Problems};
use crate::limits::NESTING;
use crate::location::Span;

/// `text` is what `whole` spans.
pub(crate) fn parse(text: &str, whole: Span, problems: &mut Problems) -> Option<Node> {
    if is_blank(text) {
        return problems.fail(Problem::error(Code::Syntax, whole, "there is nothing here but space and comments"));
    }
    let mut splitter = Splitter { text, at: 0, whole, problems };
    if let Some(error) = first_error(text) {
        let problem = splitter.syntax_error(&error);
        return problems.fail(problem);
    }
    splitter.skip_attributes();
    splitter.node(0)
}

fn first_error(text: &str) -> Option<ron::error::SpannedError> {
    // `ron` refuses a comment that the text ends in. Its limit counts some levels twice, so ours is met first.
    let options = ron::Options::default().with_recursion_limit(4 * NESTING.max);
    options.from_str::<serde::de::IgnoredAny>(&format!("{text}\n")).err()
}

fn offset_of(error: &ron::error::SpannedError, text: &str) -> usize {
    let ron::error::Position { line, col } = error.span.end;
    let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let column = text[line_start..].char_indices().nth(col.saturating_sub(1));
    column.map_or(text.trim_end().len(), |(offset, _)| line_start + offset)
}

/// What to write instead, if a known slip keeps `text` from being RON.
pub fn advice(text: &str) -> Option<String> {
    hints::advice_at(text, offset_of(&first_error(text)?, text))
}

/// The name before the brackets of the record that `text` opens with, alone or in a list. It is empty if there is no
/// name, and `None` if the text opens with something else.
pub(crate) fn first_record_name(text: &str) -> Option<&str> {
    let mut splitter = Splitter { text, at: 0, whole: Span::default(), problems: &mut Problems::default() };
    splitter.skip_attributes();
    splitter.eat('[');
    splitter.skip_space();
    let (start, length) = (splitter.at, splitter.token().len());
    splitter.eat('(').then(|| &text[start..start + length])
}

/// A number in decimal digits, as [`parse`] would read it.
pub(crate) fn read_number(text: &str) -> Option<Value> {
    let digits = if text.starts_with('_') { text.to_owned() } else { text.replace('_', "") };
    let float = || digits.parse().ok().filter(|value: &f64| value.is_finite()).map(Value::Float);
    digits.parse().ok().map(Value::Int).or_else(float)
}

struct Splitter<'a> {
    text: &'a str,
    at: usize,
    whole: Span,
    problems: &'a mut Problems,
}

impl<'a> Splitter<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_space(&mut self) {
        self.at = self.text.len() - after_space(self.rest()).len();
    }

    fn skip_attributes(&mut self) {
        while self.eat('#') {
            // A token at a time, since a comment or a string may hold a bracket.
            while !self.rest().is_empty() && !self.eat(']') {
                self.skip_space();
                if self.token().is_empty() {
                    self.at = self.text.ceil_char_boundary(self.at + 1);
                }
            }
        }
    }

    /// Takes `wanted` if it comes next, after any space.
    fn eat(&mut self, wanted: char) -> bool {
        let Some(rest) = after_space(self.rest()).strip_prefix(wanted) else { return false };
        self.at = self.text.len() - rest.len();
        true
    }

    fn span(&self, start: usize, end: usize) -> Span {
        Span { start: self.whole.start + start as u32, end: self.whole.start + end as u32, ..self.whole }
    }

    fn node(&mut self, depth: usize) -> Option<Node> {
        self.skip_space();
        let start = self.at;
        let token = self.token();
        let opens = after_space(self.rest()).starts_with('(') || token.is_empty();
        if opens && depth >= NESTING.max {
            return self.problems.fail(too_deep(self.span(start, self.at)));
        }
        let value = if token.is_empty() && self.eat('[') {
            Value::List(self.separated(']', |this| this.node(depth + 1))?)
        } else if token.is_empty() && self.eat('{') {
            Value::Map(self.fields('}', depth)?)
        } else if self.eat('(') {
            let name = (!token.is_empty()).then(|| token.trim_start_matches("r#").to_owned());
            if self.is_at_field() {
                Value::Record(name, self.fields(')', depth)?)
            } else {
                match self.separated(')', |this| this.node(depth + 1))? {
                    items if token == "Some" && items.len() == 1 => return Some(items[0].clone()),
                    items => Value::Tuple(name, items),
                }
            }
        } else {
            self.warn_of_split_number(token, start);
            self.scalar(token, start)?
        };
        Some(Node { span: self.span(start, self.at), value })
    }

    /// A string, a character, a number or a name; empty before a bracket.
    fn token(&mut self) -> &'a str {
        let rest = self.rest();
        let length = quoted_length(rest).unwrap_or_else(|| {
            rest.find(|c: char| !(unicode_ident::is_xid_continue(c) || "#.+-".contains(c))).unwrap_or(rest.len())
        });
        self.at += length;
        &rest[..length]
    }

    fn scalar(&mut self, token: &str, start: usize) -> Option<Value> {
        let value = match token {
            "None" => Ok(Value::None),
            "true" | "false" => Ok(Value::Bool(token == "true")),
            _ if token.ends_with(['"', '#']) => ron::from_str(token).map(Value::Text),
            _ if token.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c))
                || ["inf", "NaN"].contains(&token) =>
            {
                ron::from_str(token).map(|value| match value {
                    ron::Value::Number(number) => {
                        ron::from_str(token).map_or_else(|_| Value::Float(as_f64(token, number)), Value::Int)
                    }
                    _ => Value::Word(token.to_owned()),
                })
            }
            _ if token.ends_with('\'') => ron::from_str::<char>(token).map(|letter| {
                Value::Word(format!(
                    "'{}'",
                    if letter == '"' { letter.to_string() } else { letter.escape_debug().to_string() }
                ))
            }),
            _ => Ok(Value::Word(token.trim_start_matches("r#").to_owned())),
        };
        let unreadable =
            Problem::error(Code::Syntax, self.span(start, self.at), "this is not a value that a file can hold");
        value.ok().filter(|_| !token.is_empty()).or_else(|| self.problems.fail(unreadable))
    }

    /// `(1,000)` is sound RON for the pair of 1 and 0. Nobody writes a 0 with three digits on purpose.
    fn warn_of_split_number(&mut self, token: &str, start: usize) {
        let follows_digits =
            self.text[..start].strip_suffix(',').is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()));
        if follows_digits
            && token.len() == 3
            && token.starts_with('0')
            && token.bytes().all(|byte| byte.is_ascii_digit())
        {
            let message = format!("`{token}` is read as a value of its own, because of the comma before it");
            let problem = Problem::warning(Code::SplitNumber, self.span(start, self.at), message);
            self.problems.add(problem.help("write a number without a thousands separator, such as 1000"));
        }
    }

    fn is_at_field(&mut self) -> bool {
        let start = self.at;
        self.skip_space();
        let is_field = if self.token().is_empty() { self.eat(')') } else { self.eat(':') };
        self.at = start;
        is_field
    }

    fn separated<T>(&mut self, close: char, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Arc<Vec<T>>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            self.eat(',');
        }
        items.shrink_to_fit();
        Some(Arc::new(items))
    }

    fn fields(&mut self, close: char, depth: usize) -> Option<Arc<Vec<Field>>> {
        let mut fields = self.separated(close, |this| {
            let key = this.node(depth + 1)?;
            let name = match key.value {
                Value::Text(name) => name,
                Value::Word(name) if close == ')' => name,
                _ if close == ')' => key.to_string(),
                _ => {
                    let problem =
                        Problem::error(Code::Syntax, key.span, "a name between `{` and `}` needs double quotes");
                    return this
                        .problems
                        .fail(problem.help("write a map as {\"name\": value}, and a record as (field: value)"));
                }
            };
            this.eat(':');
            Some(Field { name, span: key.span, node: this.node(depth + 1)? })
        })?;
        let mut names = BTreeSet::new();
        Arc::make_mut(&mut fields).retain(|field| {
            let is_new = names.insert(field.name.clone());
            if !is_new {
                let problem = Problem::error(Code::Repeated, field.span, format!("`{}` is written twice", field.name));
                self.problems.add(problem.help("remove one of the two"));
            }
            is_new
        });
        Some(fields)
    }

    fn syntax_error(&self, error: &ron::error::SpannedError) -> Problem {
        let mut start = offset_of(error, self.text);
        if let ron::Error::SuggestRawIdentifier(name) = &error.code {
            start = self.text[..start].strip_suffix(name.as_str()).map_or(start, str::len);
        }
        let span = self.span(start, self.text.ceil_char_boundary(start + 1));
        if error.code == ron::Error::ExceededRecursionLimit {
            return too_deep(span);
        }
        let help = hints::advice_at(self.text, start).or_else(|| brackets::unclosed(self.text, start));
        let help = help.unwrap_or_else(|| {
            if error.code == ron::Error::ExpectedComma {
                "add a comma after the value before this, which may be on the line above".to_owned()
            } else {
                "look for a missing comma, quote or bracket here or just before".to_owned()
            }
        });
        let cause = match &error.code {
            ron::Error::SuggestRawIdentifier(name) => format!("`{name}` cannot be the name of a field"),
            other => other.to_string(),
        };
        Problem::error(Code::Syntax, span, format!("this is not valid RON: {cause}")).help(help)
    }
}

fn too_deep(span: Span) -> Problem {
    Problem::error(Code::Limit, span, format!("this bracket {}", NESTING.exceeded))
}

/// `ron` narrows a number that it is not told the type of, so it is asked for an `f64` first.
fn as_f64(token: &str, narrowed: ron::Number) -> f64 {
    ron::from_str(token).unwrap_or(narrowed.into_f64())
}
