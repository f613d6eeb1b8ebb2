//! The types in an expression.

use std::collections::BTreeSet;
use std::ops::Range;

use aggro_rules::units::TickRate;
use aggro_sim::encounter::GroupId;
use aggro_sim::expr::{Comparison, Cond, Keyword, Num, Number, Operator, Who, Word};

use super::bindings::Bindings;
use super::counters::Counters;
use super::typed::Typed;
use crate::cast::{Cast, Sides};
use crate::catalog::Catalog;
use crate::diagnostic::{Code, Problem, Problems};
use crate::grammar::{self, Ast, Form};
use crate::location::Span;
use crate::params;
use crate::places::Places;
use crate::schema::{Grain, Text};

pub(crate) struct Checker<'a> {
    pub(crate) cast: &'a Cast,
    pub(crate) catalog: &'a Catalog<'a>,
    pub(crate) problems: &'a mut Problems,
    pub(crate) text: &'a Text,
    pub(crate) places: &'a Places<'a>,
    pub(crate) counters: &'a mut Counters,
    pub(crate) bindings: Bindings,
    /// The measures, where `measured` may be used.
    pub(crate) measures: Option<&'a [KnownMeasure<'a>]>,
    /// The names of the creatures that a recording's `saw_target` rows are about.
    pub(crate) sighted: &'a BTreeSet<&'a str>,
    /// How many group functions this is inside of.
    pub(crate) groups_deep: usize,
}

pub(crate) struct KnownMeasure<'a> {
    pub(crate) name: &'a str,
    pub(crate) is_share: bool,
    /// Set once the expression has read it.
    pub(crate) is_read: std::cell::Cell<bool>,
}

impl<'a> Checker<'a> {
    pub(crate) fn condition(mut self) -> Option<Cond> {
        let ast = self.parse()?;
        self.cond(&ast)
    }

    pub(crate) fn number(mut self) -> Option<Num> {
        let ast = self.parse()?;
        self.num(&ast)
    }

    fn parse(&mut self) -> Option<Ast<'a>> {
        Self::syntax_of(self.text, self.problems)
    }

    /// For an expression whose names cannot be resolved yet.
    pub(crate) fn check_syntax(text: &Text, problems: &mut Problems) {
        Checker::syntax_of(text, problems);
    }

    fn syntax_of(text: &'a Text, problems: &mut Problems) -> Option<Ast<'a>> {
        grammar::read(text, text.span).map_err(|problem| problems.add(*problem)).ok()
    }

    pub(super) fn span(&self, at: Range<usize>) -> Span {
        self.text.span.inside_quotes(self.text, at)
    }

    pub(super) fn mismatch<T>(&mut self, ast: &Ast, found: &Typed, wanted: &str) -> Option<T> {
        let problem = Problem::error(
            Code::WrongType,
            self.span(ast.at.clone()),
            format!("expected {wanted}, found {}", found.describe()),
        );
        self.problems.fail(match found {
            Typed::Num(_) if wanted == "a condition" => problem.help("compare it with something, as in `… > 0`"),
            Typed::Group(_) => {
                problem.help("name one of it, as in `mage#1`, or use `in`, `any(group, …)` or `all(group, …)`")
            }
            Typed::Quoted(_) if wanted == "an actor" => problem.help("write an actor's name without quotes"),
            _ => problem,
        })
    }

    pub(super) fn cond(&mut self, ast: &Ast) -> Option<Cond> {
        let typed = self.typed(ast)?;
        self.as_cond(ast, typed)
    }

    fn as_cond(&mut self, ast: &Ast, typed: Typed) -> Option<Cond> {
        match typed {
            Typed::Cond(cond) => Some(cond),
            Typed::None => Some(Cond::Const(None)),
            other => self.mismatch(ast, &other, "a condition"),
        }
    }

    pub(super) fn num(&mut self, ast: &Ast) -> Option<Num> {
        let typed = self.typed(ast)?;
        self.as_num(ast, typed)
    }

    fn as_num(&mut self, ast: &Ast, typed: Typed) -> Option<Num> {
        match typed {
            Typed::Num(num) => Some(num),
            Typed::None => Some(Num::Const(None)),
            other => self.mismatch(ast, &other, "a number"),
        }
    }

    pub(super) fn who(&mut self, ast: &Ast) -> Option<(Who, Sides)> {
        let typed = self.typed(ast)?;
        self.as_who(ast, typed)
    }

    pub(super) fn as_who(&mut self, ast: &Ast, typed: Typed) -> Option<(Who, Sides)> {
        match typed {
            Typed::Who(who, sides) => Some((who, sides)),
            Typed::None => Some((Who::None, Sides::EITHER)),
            other => self.mismatch(ast, &other, "an actor"),
        }
    }

    pub(super) fn group(&mut self, ast: &Ast) -> Option<GroupId> {
        match self.typed(ast)? {
            Typed::Group(group) => Some(group),
            other => self.mismatch(ast, &other, "a group"),
        }
    }

    pub(super) fn typed<'t>(&mut self, ast: &Ast<'t>) -> Option<Typed<'t>> {
        if let Form::Compare(_, sides) = &ast.form {
            let shares = self.measures.into_iter().flatten().filter(|measure| measure.is_share);
            let shares: Vec<_> = shares.map(|measure| measure.name).collect();
            super::units::warn(sides, self.text, &shares, self.problems);
        }
        Some(match &ast.form {
            Form::Number(written) => {
                crate::rounding::warn(
                    self.span(ast.at.clone()),
                    "this number",
                    *written,
                    Grain::TenThousandths,
                    TickRate::default(),
                    self.problems,
                );
                Typed::Num(Num::Const(Some(params::rounded(*written))))
            }
            Form::Quoted(word) => Typed::Quoted(word),
            Form::Name(name) => self.name(name, ast)?,
            Form::Call(name, arguments) => self.call(name, arguments, ast)?,
            Form::Property(owner, property) => self.property(owner, property, ast)?,
            Form::Not(inner) => Typed::Cond(Cond::Not(self.cond(inner)?.into())),
            Form::Negative(inner) => Typed::Num(Num::Chain(
                Num::Const(Some(Number::ZERO)).into(),
                vec![(Operator::Subtract, self.num(inner)?)],
            )),
            Form::And(parts) => Typed::Cond(Cond::And(self.each(parts, Self::cond)?)),
            Form::Or(parts) => Typed::Cond(Cond::Or(self.each(parts, Self::cond)?)),
            Form::Compare(Comparison::Equal, sides) => Typed::Cond(self.equality(sides)?),
            Form::Compare(comparison, sides) => {
                let (left, right) = (self.num(&sides[0]), self.num(&sides[1]));
                Typed::Cond(Cond::Compare(*comparison, (left?, right?).into()))
            }
            Form::In(sides) => Typed::Cond(self.membership(sides)?),
            Form::Chain(first, rest) => {
                let first = self.num(first);
                let rest = self.each(rest, |this, (operator, term)| Some((*operator, this.num(term)?)));
                Typed::Num(Num::Chain(first?.into(), rest?))
            }
        })
    }

    /// Goes on after an error, so that all are reported.
    pub(super) fn each<A, T>(&mut self, parts: &[A], check: impl Fn(&mut Self, &A) -> Option<T>) -> Option<Vec<T>> {
        parts.iter().map(|part| check(self, part)).collect::<Vec<_>>().into_iter().collect()
    }

    /// Warns that a part of the expression has this `value` in every run, for the reason `why`.
    pub(super) fn warn_of_constant(&mut self, part: &Ast, value: &str, why: &str) {
        // An actor whose record has an error may lack what it was meant to have.
        if self.problems.has_errors() {
            return;
        }
        let message = format!("`{}` is always {value}", &self.text[part.at.clone()]);
        self.problems.add(Problem::warning(Code::AlwaysZero, self.span(part.at.clone()), message).help(why));
    }

    /// An actor's name stands for a group of one, so that taking its `count` away breaks no expression.
    fn membership(&mut self, [left, right]: &[Ast; 2]) -> Option<Cond> {
        let who = self.who(left);
        match self.typed(right)? {
            Typed::Group(group) => Some(Cond::In(who?.0, group)),
            Typed::Who(Who::Named(actor), _) => {
                // A spawn's name can mean `none`, which equals itself but is in nothing.
                let exists = Cond::Not(Cond::SameActor(Who::Named(actor), Who::None).into());
                Some(Cond::And(vec![Cond::SameActor(who?.0, Who::Named(actor)), exists]))
            }
            other => self.mismatch(right, &other, "a group"),
        }
    }

    fn equality(&mut self, [left, right]: &[Ast; 2]) -> Option<Cond> {
        let (one, other) = (self.typed(left), self.typed(right));
        let (one, other) = (one?, other?);
        // Equality goes both ways, so the side that says most about the type leads.
        let follows = matches!(one, Typed::None | Typed::Quoted(_));
        let (lead, lead_ast, other, ast) = if follows { (other, right, one, left) } else { (one, left, other, right) };
        Some(match lead {
            Typed::Num(num) => Cond::Compare(Comparison::Equal, (num, self.as_num(ast, other)?).into()),
            Typed::Cond(cond) => Cond::SameTruth((cond, self.as_cond(ast, other)?).into()),
            Typed::Who(who, _) => Cond::SameActor(who, self.as_who(ast, other)?.0),
            Typed::Word(word, choices) => Cond::SameWord(word, self.as_word(ast, other, &choices)?),
            Typed::None if matches!(other, Typed::None) => Cond::Const(Some(true)),
            _ => return self.mismatch(lead_ast, &lead, "something to compare"),
        })
    }

    fn as_word(&mut self, ast: &Ast, typed: Typed, choices: &[(Keyword, &'static str)]) -> Option<Word> {
        let kind = |choices: &[(Keyword, _)]| choices.first().map(|(keyword, _)| std::mem::discriminant(keyword));
        match typed {
            Typed::None => Some(Word::Const(None)),
            Typed::Word(word, own) if kind(&own) == kind(choices) => Some(word),
            Typed::Quoted(written) => match choices.iter().find(|(_, word)| *word == written) {
                Some(&(keyword, _)) => Some(Word::Const(Some(keyword))),
                None => {
                    let problem = Problem::error(
                        Code::UnknownName,
                        self.span(ast.at.clone()),
                        format!("this is never '{written}'"),
                    );
                    self.problems.fail(problem.suggest(written, choices.iter().map(|(_, word)| *word)))
                }
            },
            other => self.mismatch(ast, &other, &format!("a word such as '{}'", choices[0].1)),
        }
    }
}
