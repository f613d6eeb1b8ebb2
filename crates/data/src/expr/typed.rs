//! A checked part of an expression, with its type.

use aggro_sim::encounter::{DirectorId, GroupId};
use aggro_sim::expr::{Cond, Keyword, Num, Who, Word};

use crate::cast::Sides;

pub(super) enum Typed<'t> {
    None,
    Cond(Cond),
    Num(Num),
    Who(Who, Sides),
    /// A word such as a state or a phase, and the list of words that it can be.
    Word(Word, Vec<(Keyword, &'static str)>),
    Quoted(&'t str),
    Group(GroupId),
    Director(DirectorId),
}

impl Typed<'_> {
    pub(super) fn describe(&self) -> &'static str {
        match self {
            Self::None => "`none`",
            Self::Cond(_) => "a condition",
            Self::Num(_) => "a number",
            Self::Who(..) => "an actor",
            Self::Word(..) | Self::Quoted(_) => "a word in single quotes",
            Self::Group(_) => "a group",
            Self::Director(_) => "a director",
        }
    }
}
