//! A scenario's params, and the value of a formula that reads nothing else (V1, V2).

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use aggro_rules::units::TickRate;
use aggro_sim::encounter::Var;
use aggro_sim::expr::{Comparison, Number, Operator};
use rust_decimal::Decimal;

use crate::diagnostic::{Code, Problem, Problems};
use crate::grammar::{self, Ast, Form};
use crate::order::Gather;
use crate::schema::{FUNCTIONS, Function, Grain, as_written};
use crate::tree::{Field, Node, Value};

pub(crate) const COPY: &str = "copy";

#[derive(Default)]
pub(crate) struct Params {
    /// `None` for one that is faulty. Decoding the scenario says why.
    values: BTreeMap<String, Option<Number>>,
    /// Whether `params` itself is faulty, so that any name may have been one.
    is_unreadable: bool,
    /// Whether the scenario gives the word `copy` a meaning of its own.
    hides_copy: bool,
}

/// Why a formula has no value before the fight. A range says which part of its text is to blame.
pub(crate) enum Unknown<'a> {
    /// A name that is no param.
    Name(&'a str, Range<usize>),
    /// `copy`, where there is no copy.
    Copy(Range<usize>),
    /// Something that only a fight can tell, or that is no number.
    Live(Range<usize>),
    /// It reads a param whose own error has been or will be reported.
    FaultyParam,
}

#[derive(Clone, Copy)]
enum Constant {
    Number(Number),
    Truth(bool),
}

impl Params {
    /// Reports only a circle. Other faults are left for decoding to find, in their place among the rest.
    pub(crate) fn read(scenario: &Node, problems: &mut Problems) -> Self {
        let Some(written) = scenario.get("params") else {
            return Self { hides_copy: has_var(scenario, COPY), ..Self::default() };
        };
        let entries = written.fields().iter().filter(|entry| !entry.node.is_none());
        let entries: BTreeMap<_, _> = entries.map(|entry| (entry.name.as_str(), entry)).gather();
        let mut params = Self {
            values: BTreeMap::new(),
            is_unreadable: !matches!(written.value, Value::Map(_)),
            hides_copy: has_var(scenario, COPY) || entries.contains_key(COPY),
        };
        entries.values().for_each(|entry| params.work_out(entry, &entries, problems));
        params
    }

    /// Works out `first`, after the params that it reads. A chain may be of any length, so this keeps its own stack.
    fn work_out(&mut self, first: &Field, entries: &BTreeMap<&str, &Field>, problems: &mut Problems) {
        fn formula_of(entry: &Field) -> Option<Ast<'_>> {
            grammar::read(entry.node.text()?, entry.node.span).ok()
        }
        let needs_of = |entry| formula_of(entry).map(|ast| ast.names()).unwrap_or_default();
        let (mut path, mut on_path) = (vec![(first, needs_of(first))], BTreeSet::from([first.name.as_str()]));
        while let Some((entry, needs)) = path.last_mut() {
            let entry = *entry;
            let Some(name) = needs.pop() else {
                let value = match entry.node.value {
                    Value::Int(whole) => Some(Number::from_ten_thousandths(whole.saturating_mul(10_000))),
                    Value::Float(value) => value.is_finite().then(|| rounded(as_written(value))),
                    _ => formula_of(entry).and_then(|ast| self.value_of(&ast, None).ok()),
                };
                self.values.entry(entry.name.clone()).or_insert(value.filter(|value| value.abs() <= Var::LARGEST));
                on_path.remove(entry.name.as_str());
                path.pop();
                continue;
            };
            let Some(&needed) = entries.get(name).filter(|_| !self.values.contains_key(name)) else { continue };
            if on_path.insert(name) {
                path.push((needed, needs_of(needed)));
                continue;
            }
            let circle: Vec<_> =
                path.iter().map(|(entry, _)| entry.name.as_str()).skip_while(|&on| on != name).collect();
            let message = format!("the params go round in a circle: {} → {name}", circle.join(" → "));
            problems.add(Problem::error(Code::Cycle, entry.node.span, message).help("give one of them a number"));
            self.values.insert(name.to_owned(), None);
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    /// Whether a formula has a value of its own for each copy of an actor.
    pub(crate) fn reads_copy(&self, formula: &Ast) -> bool {
        !self.hides_copy && formula.names().contains(&COPY)
    }

    /// `copy` is what that word means, if anything.
    pub(crate) fn value_of<'a>(&self, formula: &Ast<'a>, copy: Option<u32>) -> Result<Number, Unknown<'a>> {
        match self.constant(formula, copy)? {
            Constant::Number(number) => Ok(number),
            Constant::Truth(_) => Err(Unknown::Live(formula.at.clone())),
        }
    }

    fn truth_of<'a>(&self, condition: &Ast<'a>, copy: Option<u32>) -> Result<bool, Unknown<'a>> {
        match self.constant(condition, copy)? {
            Constant::Truth(truth) => Ok(truth),
            Constant::Number(_) => Err(Unknown::Live(condition.at.clone())),
        }
    }

    /// Every part is worked out, needed or not, so that a param's value cannot hide a fault in a formula.
    fn constant<'a>(&self, ast: &Ast<'a>, copy: Option<u32>) -> Result<Constant, Unknown<'a>> {
        let (number, truth) = (|part| self.value_of(part, copy), |part| self.truth_of(part, copy));
        Ok(match &ast.form {
            Form::Number(written) => Constant::Number(rounded(*written)),
            Form::Name(word @ ("true" | "false")) => Constant::Truth(*word == "true"),
            Form::Name("time" | "none" | "self" | "it") => return Err(Unknown::Live(ast.at.clone())),
            Form::Name(COPY) if !self.hides_copy => {
                Constant::Number(Number::whole(copy.ok_or(Unknown::Copy(ast.at.clone()))?))
            }
            Form::Name(name) => match self.values.get(*name) {
                Some(value) => Constant::Number(value.ok_or(Unknown::FaultyParam)?),
                None if self.is_unreadable => return Err(Unknown::FaultyParam),
                None => return Err(Unknown::Name(name, ast.at.clone())),
            },
            Form::Negative(inner) => Constant::Number(Number::ZERO.apply(Operator::Subtract, number(inner)?)),
            Form::Chain(first, rest) => {
                let apply = |left: Number, (operator, term): &(Operator, Ast<'a>)| {
                    Ok(left.apply(*operator, self.value_of(term, copy)?))
                };
                Constant::Number(rest.iter().try_fold(number(first)?, apply)?)
            }
            Form::Not(inner) => Constant::Truth(!truth(inner)?),
            Form::And(parts) => Constant::Truth(parts.iter().try_fold(true, |all, part| Ok(all & truth(part)?))?),
            Form::Or(parts) => Constant::Truth(parts.iter().try_fold(false, |any, part| Ok(any | truth(part)?))?),
            Form::Compare(comparison, sides) => Constant::Truth(match self.constant(&sides[0], copy)? {
                Constant::Number(left) => comparison.accepts(left.cmp(&number(&sides[1])?)),
                Constant::Truth(left) if *comparison == Comparison::Equal => left == truth(&sides[1])?,
                Constant::Truth(_) => return Err(Unknown::Live(ast.at.clone())),
            }),
            Form::Call(name, arguments) => {
                let function = FUNCTIONS.iter().find(|known| known.name() == *name).map(|known| known.function);
                Constant::Number(match (function, &arguments[..]) {
                    (Some(Function::Abs), [inner]) => number(inner)?.abs(),
                    (Some(Function::Floor), [inner]) => number(inner)?.floor(),
                    (Some(Function::If), [condition, one, other]) => {
                        let (holds, one, other) = (truth(condition)?, number(one)?, number(other)?);
                        if holds { one } else { other }
                    }
                    (Some(Function::Extreme(operator)), [first, rest @ ..]) if !rest.is_empty() => {
                        rest.iter().try_fold(number(first)?, |best, term| Ok(best.apply(operator, number(term)?)))?
                    }
                    _ => return Err(Unknown::Live(ast.at.clone())),
                })
            }
            Form::Quoted(_) | Form::Property(..) | Form::In(_) => return Err(Unknown::Live(ast.at.clone())),
        })
    }
}

/// A decimal as a number of the expressions, which has four places.
pub(crate) fn rounded(written: Decimal) -> Number {
    Number::from_ten_thousandths(Grain::TenThousandths.round(written, TickRate::default()))
}

fn has_var(scenario: &Node, name: &str) -> bool {
    scenario.get("vars").is_some_and(|vars| vars.get(name).is_some())
}
