//! The grammar of expressions. From the loosest: `or`, `and`, `not`, comparisons and `in`, `+ -`, `* /`, `-x`, `.`.

use std::ops::Range;

use aggro_sim::expr::{Comparison, Operator};
use rust_decimal::Decimal;
use winnow::Parser;
use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, opt, preceded};
use winnow::error::EmptyError;
use winnow::stream::{LocatingSlice, Location};
use winnow::token::{take_till, take_while};

use crate::diagnostic::{Code, Problem};
use crate::limits::NESTING;
use crate::location::Span;
use crate::tree::hints;

pub(crate) struct Ast<'a> {
    pub(crate) at: Range<usize>,
    pub(crate) form: Form<'a>,
}

pub(crate) enum Form<'a> {
    Number(Decimal),
    Quoted(&'a str),
    Name(&'a str),
    Call(&'a str, Vec<Ast<'a>>),
    Property(Box<Ast<'a>>, &'a str),
    Not(Box<Ast<'a>>),
    Negative(Box<Ast<'a>>),
    And(Vec<Ast<'a>>),
    Or(Vec<Ast<'a>>),
    Compare(Comparison, Box<[Ast<'a>; 2]>),
    In(Box<[Ast<'a>; 2]>),
    Chain(Box<Ast<'a>>, Vec<(Operator, Ast<'a>)>),
}

impl<'a> Ast<'a> {
    /// Calls `visit` for this and for every part of it.
    pub(crate) fn visit(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        match &self.form {
            Form::Number(_) | Form::Quoted(_) | Form::Name(_) => {}
            Form::Property(inner, _) | Form::Not(inner) | Form::Negative(inner) => inner.visit(visit),
            Form::Call(_, parts) | Form::And(parts) | Form::Or(parts) => {
                parts.iter().for_each(|part| part.visit(visit))
            }
            Form::Compare(_, sides) | Form::In(sides) => sides.iter().for_each(|side| side.visit(visit)),
            Form::Chain(first, rest) => {
                first.visit(visit);
                rest.iter().for_each(|(_, term)| term.visit(visit));
            }
        }
    }

    /// The names that stand on their own in it, and not after a dot or before a bracket.
    pub(crate) fn names(&self) -> Vec<&'a str> {
        let mut names = Vec::new();
        self.visit(&mut |part| {
            if let Form::Name(name) = part.form {
                names.push(name);
            }
        });
        names
    }
}

/// `span` is where the text is written, with its quotes.
pub(crate) fn read(text: &str, span: Span) -> Result<Ast<'_>, Box<Problem>> {
    parse(text).map_err(|SyntaxError(at, advice)| {
        let code = if advice == NESTING.exceeded { Code::Limit } else { Code::Syntax };
        let problem = Problem::error(
            code,
            span.inside_quotes(text, at..text.ceil_char_boundary(at + 1)),
            "this expression cannot be read",
        );
        Box::new(problem.label(hints::advice_in_expression(text, at).unwrap_or_else(|| advice.to_owned())))
    })
}

/// The offset of a syntax error, and what is wrong there.
struct SyntaxError(usize, &'static str);

type Input<'a> = LocatingSlice<&'a str>;
type Parsed<'a> = Result<Ast<'a>, SyntaxError>;

fn parse(text: &str) -> Parsed<'_> {
    let input = &mut LocatingSlice::new(text);
    let ast = disjunction(input, 0)?;
    skip_space(input);
    if input.is_empty() { Ok(ast) } else { Err(unexpected(input, "expected an operator, or the end")) }
}

fn disjunction<'a>(input: &mut Input<'a>, depth: usize) -> Parsed<'a> {
    joined(input, "or", Form::Or, |input| joined(input, "and", Form::And, |input| negation(input, depth)))
}

fn joined<'a>(
    input: &mut Input<'a>,
    word: &str,
    form: fn(Vec<Ast<'a>>) -> Form<'a>,
    part: impl Fn(&mut Input<'a>) -> Parsed<'a>,
) -> Parsed<'a> {
    let start = skip_space(input);
    let mut parts = vec![part(input)?];
    while keyword(input, word) {
        parts.push(part(input)?);
    }
    Ok(if parts.len() == 1 { parts.remove(0) } else { since(start, input, form(parts)) })
}

fn negation<'a>(input: &mut Input<'a>, depth: usize) -> Parsed<'a> {
    let start = skip_space(input);
    if keyword(input, "not") {
        let inner = negation(input, deeper(input, depth)?)?;
        return Ok(since(start, input, Form::Not(inner.into())));
    }
    let left = sum(input, depth)?;
    if keyword(input, "in") {
        let right = sum(input, depth)?;
        return Ok(since(start, input, Form::In([left, right].into())));
    }
    let Some(sign) = token(input, alt(("==", "!=", "<=", ">=", "<", ">"))) else { return Ok(left) };
    let comparison = match sign {
        "<" => Comparison::Below,
        "<=" => Comparison::AtMost,
        ">" => Comparison::Above,
        ">=" => Comparison::AtLeast,
        _ => Comparison::Equal,
    };
    let right = sum(input, depth)?;
    let compared = since(start, input, Form::Compare(comparison, [left, right].into()));
    Ok(if sign == "!=" { since(start, input, Form::Not(compared.into())) } else { compared })
}

fn sum<'a>(input: &mut Input<'a>, depth: usize) -> Parsed<'a> {
    chain(input, [('+', Operator::Add), ('-', Operator::Subtract)], |input| {
        chain(input, [('*', Operator::Multiply), ('/', Operator::Divide)], |input| signed(input, depth))
    })
}

fn chain<'a>(
    input: &mut Input<'a>,
    signs: [(char, Operator); 2],
    term: impl Fn(&mut Input<'a>) -> Parsed<'a>,
) -> Parsed<'a> {
    let start = skip_space(input);
    let (first, mut rest) = (term(input)?, Vec::new());
    while let Some(operator) = token(input, alt(signs.map(|(sign, operator)| sign.value(operator)))) {
        rest.push((operator, term(input)?));
    }
    Ok(if rest.is_empty() { first } else { since(start, input, Form::Chain(first.into(), rest)) })
}

fn signed<'a>(input: &mut Input<'a>, mut depth: usize) -> Parsed<'a> {
    let start = skip_space(input);
    if token(input, '-').is_some() {
        let inner = signed(input, deeper(input, depth)?)?;
        return Ok(since(start, input, Form::Negative(inner.into())));
    }
    let mut ast = atom(input, depth)?;
    while token(input, '.').is_some() {
        depth = deeper(input, depth)?;
        let property = token(input, name).ok_or_else(|| unexpected(input, "expected a property, such as `health`"))?;
        ast = since(start, input, Form::Property(ast.into(), property));
    }
    Ok(ast)
}

fn atom<'a>(input: &mut Input<'a>, depth: usize) -> Parsed<'a> {
    let start = skip_space(input);
    let form = if token(input, '(').is_some() {
        let inner = disjunction(input, deeper(input, depth)?)?;
        return token(input, ')').map(|_| inner).ok_or_else(|| unexpected(input, "expected `)`"));
    } else if let Some(digits) = token(input, alt(((digit1, opt(('.', digit1))).take(), ('.', digit1).take()))) {
        let number: Decimal = digits.parse().map_err(|_| SyntaxError(start, "this number has too many digits"))?;
        Form::Number(if token(input, '%').is_some() { number / Decimal::ONE_HUNDRED } else { number })
    } else if let Some(text) = token(input, delimited('\'', take_till(0.., '\''), '\'')) {
        Form::Quoted(text)
    } else if let Some(name) = token(input, name.verify(|name: &str| !["and", "or", "not", "in"].contains(&name))) {
        if token(input, '(').is_some() {
            Form::Call(name, arguments(input, deeper(input, depth)?)?)
        } else {
            Form::Name(name)
        }
    } else {
        return Err(unexpected(input, "expected a name, a number or `(`"));
    };
    Ok(since(start, input, form))
}

fn arguments<'a>(input: &mut Input<'a>, depth: usize) -> Result<Vec<Ast<'a>>, SyntaxError> {
    let mut arguments = Vec::new();
    while token(input, ')').is_none() {
        if !arguments.is_empty() && token(input, ',').is_none() {
            return Err(unexpected(input, "expected `,` or `)`"));
        }
        arguments.push(disjunction(input, depth)?);
    }
    Ok(arguments)
}

fn name<'a>(input: &mut Input<'a>) -> Result<&'a str, EmptyError> {
    (take_while(1.., unicode_ident::is_xid_continue), opt(('#', digit1))).take().parse_next(input)
}

fn keyword(input: &mut Input, word: &str) -> bool {
    token(input, name.verify(|name: &str| name == word)).is_some()
}

/// Takes nothing unless `parser` matches after any space.
fn token<'a, T>(input: &mut Input<'a>, parser: impl Parser<Input<'a>, T, EmptyError>) -> Option<T> {
    opt(preceded(take_while(0.., char::is_whitespace), parser)).parse_next(input).ok().flatten()
}

/// Gives the offset of what follows.
fn skip_space(input: &mut Input) -> usize {
    token(input, "");
    input.current_token_start()
}

fn since<'a>(start: usize, input: &Input, form: Form<'a>) -> Ast<'a> {
    Ast { at: start..input.current_token_start(), form }
}

fn deeper(input: &Input, depth: usize) -> Result<usize, SyntaxError> {
    if depth < NESTING.max { Ok(depth + 1) } else { Err(SyntaxError(input.current_token_start(), NESTING.exceeded)) }
}

/// Habits from other languages get advice of their own.
fn unexpected(input: &mut Input, otherwise: &'static str) -> SyntaxError {
    let at = skip_space(input);
    let advice = match input.chars().next() {
        Some('=') => "write `==` to compare, or `<=` and `>=`",
        Some('&') => "write `and`",
        Some('|') => "write `or`",
        Some('!') => "write `not`",
        Some('"' | '‘' | '’') => "write straight single quotes around a word: 'engaged'",
        Some('\'') => "this quote is not closed, or an operator is missing before it",
        Some('<' | '>') => "join two comparisons with `and`",
        _ if keyword(input, "not") => "write `not` before the whole condition: `not x in group`",
        _ => otherwise,
    };
    SyntaxError(at, advice)
}
