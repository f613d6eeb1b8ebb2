//! Numbers that may be formulas which read the fight (V3).

use serde::Deserialize;

use super::describe::{Described, Shape, TextKind};
use super::numbers::{Num, Range, Unit};
use super::values::Text;

/// A number, or a live formula.
#[derive(Deserialize)]
#[serde(rename = "$live", bound = "U: Unit")]
pub(crate) enum LiveNum<U> {
    Fixed(Num<U>),
    Live(Text),
}

/// A number or a range, of which either end may be a live formula.
#[derive(Deserialize)]
#[serde(rename = "$live", bound = "U: Unit")]
pub(crate) enum LiveRange<U> {
    Fixed(Range<U>),
    Live(Ends<U>),
}

#[derive(Deserialize)]
#[serde(rename = "$forms", bound = "U: Unit")]
pub(crate) enum Ends<U> {
    One(LiveNum<U>),
    Pair((LiveNum<U>, LiveNum<U>)),
}

impl<U: Unit> Described for LiveNum<U> {
    fn shape() -> Shape {
        Shape::OneOf(&[Num::<U>::shape, live_formula])
    }
}

impl<U: Unit> Described for LiveRange<U> {
    fn shape() -> Shape {
        Shape::OneOf(&[Range::<U>::shape, live_formula])
    }
}

fn live_formula() -> Shape {
    Shape::Text(TextKind::LiveFormula)
}
