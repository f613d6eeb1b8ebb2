//! Selectors, and the places that may go by one.

use serde::Deserialize;

use super::describe::{Described, Shape, TextKind};
use super::numbers::Num;
use super::numbers::unit::{Blocks, Push, Several};
use super::spanned::At;
use super::values::{Spot, Text, condition, formula, name};

#[derive(Deserialize)]
#[serde(rename = "$forms")]
pub(crate) enum Selector {
    Words(Text),
    /// The first of these that picks anybody.
    List(Vec<At<Selector>>),
    Record(Box<Ranked>),
}

record! {
    struct Ranked as "ranked selector" {
        /// Whom to choose among: a group, `"enemies"` or `"allies"`.
        among: Text => holds(name),
        /// Only those for whom this holds can be picked. Each is `it` in turn.
        r#where: Option<Text> => holds(condition),
        /// Those with the highest value of this are picked, in that order, and `none` comes last. `"random"` draws them.
        by: Option<Text> => otherwise("the order in which they were declared or spawned").holds(formula),
        /// How many are picked, at most.
        take: Num<Several> => default("1"),
    }
}

/// A point, or a place that is worked out.
#[derive(Deserialize)]
#[serde(rename = "$forms")]
pub(crate) enum Place {
    Spot(Spot),
    Call(Placing),
}

/// What `Around` and `Ring` spread out from. It is a type of its own so that the description of a place ends.
#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct Middle(pub(crate) Box<At<Place>>);

choice! {
    enum Placing {
        /// Where the first that the selector picks stands. `"it"` is the recipient, and `"spot"` is as for `Away`.
        At(At<Selector>) => r#""tank""#,
        /// That many blocks from the recipient, straight away from the actor that the selector picks. A negative distance
        /// goes toward that actor, and never past it. On a map it stops where the recipient could not walk straight on.
        /// In a reaction to a `ground` cast, `"spot"` is the marked spot nearest the recipient.
        Away(At<Selector>, Num<Push>) => r#""self", 10"#,
        /// A random spot within that many blocks of the point, drawn for each copy or recipient.
        Around(Middle, Num<Blocks>) => "(0, 15), 4",
        /// Spots that are evenly spaced on a circle of that radius round the point. The first is along +x.
        Ring(Middle, Num<Blocks>) => r#"At("ogre"), 10"#,
    }
}

impl Described for Selector {
    fn shape() -> Shape {
        Shape::OneOf(&[|| Shape::Text(TextKind::Selector), Ranked::shape])
    }
}

impl Described for Place {
    fn shape() -> Shape {
        Shape::OneOf(&[Spot::shape, Placing::shape])
    }
}

impl Described for Middle {
    fn shape() -> Shape {
        Shape::Point
    }
}
