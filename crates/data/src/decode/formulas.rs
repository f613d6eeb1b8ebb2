//! Texts that stand where a number belongs (V2, V3).

use std::cell::{Cell, RefCell};

use aggro_sim::expr::Number;

use super::fault::Fault;
use crate::diagnostic::{Code, Problem, Problems};
use crate::grammar::{self, Ast, Form};
use crate::location::Span;
use crate::params::{Params, Unknown};
use crate::rounding;
use crate::schema::Grain;
use crate::tree::{Node, hints};

const ONLY_PARAMS: &str = "this formula is worked out before the fight, so it may read only params";
pub(crate) const NO_COPY: &str =
    "it is the number of a copy, for the formulas in an actor's fields; `count`, conditions and tags cannot read it";

/// What formulas are worked out with, and what is learnt meanwhile.
#[derive(Default)]
pub(crate) struct Formulas<'a> {
    /// `None` while later layers may still change them.
    params: Option<&'a Params>,
    /// What `copy` means in the record that is being decoded.
    pub(super) copy: Cell<Option<u32>>,
    pub(super) has_read_copy: Cell<bool>,
    /// `Some` while a record is decoded that no scenario need use. The params that it lacks are then noted here.
    pub(super) lacking: RefCell<Option<Vec<Problem>>>,
    pub(super) warnings: RefCell<Problems>,
}

impl<'a> Formulas<'a> {
    pub(super) fn new(params: &'a Params) -> Self {
        Self { params: Some(params), ..Self::default() }
    }

    /// Whether a value is a formula that can be worked out only during the fight.
    pub(super) fn is_live(&self, node: &Node) -> bool {
        let Some(Ok(formula)) = node.text().map(|text| grammar::read(text, node.span)) else { return false };
        let Some(params) = self.params else { return true };
        self.has_read_copy.update(|has| has || params.reads_copy(&formula));
        matches!(params.value_of(&formula, self.copy.get()), Err(Unknown::Name(..) | Unknown::Live(_)))
    }

    /// `None` if the value cannot be known yet, and that is no error.
    pub(super) fn value(&self, text: &str, span: Span, may_read_copy: bool) -> Result<Option<Number>, Fault> {
        let advice = hints::miswritten_number(text.trim());
        let formula = grammar::read(text, span).map_err(|problem| match advice {
            Some(_) => Fault::wrong_type("a number"),
            None => Fault::new(problem.help("a text in the place of a number is a formula, such as \"gap * 2\"")),
        })?;
        let Some(params) = self.params else { return Ok(None) };
        self.has_read_copy.update(|has| has || params.reads_copy(&formula));
        self.warn_of_surprises(&formula, text, span, advice);
        let error = |code, part, message: String| Problem::error(code, span.inside_quotes(text, part), message);
        Err(Fault::new(match params.value_of(&formula, self.copy.get().filter(|_| may_read_copy)) {
            Ok(number) => return Ok(Some(number)),
            Err(Unknown::FaultyParam) => return Err(Fault::echo()),
            Err(Unknown::Copy(part)) => {
                error(Code::UnknownName, part, "`copy` means nothing here".to_owned()).help(NO_COPY)
            }
            Err(Unknown::Live(part)) => {
                error(Code::BadValue, part.clone(), format!("`{}` is neither a number nor a param", &text[part]))
                    .help(ONLY_PARAMS)
            }
            Err(Unknown::Name(name, part)) => {
                let problem = error(Code::UnknownName, part, format!("there is no param `{name}`"));
                let problem = problem
                    .suggest(name, params.names())
                    .help(format!("{ONLY_PARAMS}, and no var or `amount`; write a number, or name one under `params`"));
                match &mut *self.lacking.borrow_mut() {
                    Some(lacking) => {
                        lacking.push(problem);
                        return Ok(None);
                    }
                    None => problem,
                }
            }
        }))
    }

    /// `advice` is how to write what the text would mean if it were no formula.
    fn warn_of_surprises(&self, formula: &Ast, text: &str, span: Span, advice: Option<String>) {
        let warnings = &mut *self.warnings.borrow_mut();
        formula.visit(&mut |part| {
            if let Form::Number(written) = part.form {
                let span = span.inside_quotes(text, part.at.clone());
                rounding::warn(span, "this number", written, Grain::TenThousandths, Default::default(), warnings);
            }
        });
        if let Some(advice) = advice.filter(|_| text.contains('-')) {
            let problem =
                Problem::warning(Code::RangeInQuotes, span, format!("\"{text}\" is a subtraction, and not a range"));
            warnings.add(problem.help(advice));
        }
    }
}
