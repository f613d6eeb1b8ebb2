//! The trees of expressions. Each type of value has a tree of its own, so a tree that exists is well typed.
//!
//! The trees are `repr(u8)` because a separate discriminant is quicker to match on than one packed into a niche.

use std::cmp::Ordering;

use aggro_rules::director::{Phase, Shortage};

use super::number::{Number, Operator};
use super::property::{ActorNumber, DirectorNumber, PairNumber, Relation};
use crate::encounter::ids::{AbilityName, ActorRef, CounterId, DirectorId, GroupId, TagId, VarId};
use crate::ground::Point;
use crate::words::{Aggro, State};

/// An expression that is true or false.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Cond {
    Const(Option<bool>),
    Not(Box<Cond>),
    And(Vec<Cond>),
    Or(Vec<Cond>),
    Compare(Comparison, Box<(Num, Num)>),
    SameActor(Who, Who),
    SameWord(Word, Word),
    SameTruth(Box<(Cond, Cond)>),
    In(Who, GroupId),
    Moving(Who),
    /// With `None`, any ability will do.
    Casting(Who, Option<AbilityName>),
    Relation(Relation, Who, Who),
    SeesPlace(Who, Point),
    Any(GroupId, Box<Cond>),
    All(GroupId, Box<Cond>),
}

/// An expression that gives a number.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Num {
    Const(Option<Number>),
    Time,
    OfActor(ActorNumber, Who),
    OfDirector(DirectorNumber, DirectorId),
    OfPair(PairNumber, Who, Who),
    DistanceTo(Who, Point),
    PathLengthTo(Who, Point),
    Intensity(DirectorId, Who),
    Stacks(Who, TagId),
    Remaining(Who, TagId),
    Var(Who, VarRef),
    ScenarioVar(VarRef),
    Counter(CounterId),
    /// The `amount` of a reaction's event.
    Amount,
    Uses(Who, Option<AbilityName>),
    /// The index of a measure.
    Measured(usize),
    Abs(Box<Num>),
    Floor(Box<Num>),
    If(Box<(Cond, Num, Num)>),
    /// Operations that apply from left to right. They are a list so that a long sum cannot overflow the stack.
    Chain(Box<Num>, Vec<(Operator, Num)>),
    Count(GroupId, Box<Cond>),
    /// `sum`, `highest` and `lowest`.
    Fold(Operator, GroupId, Box<Num>),
}

#[derive(Clone, Copy, Debug)]
pub struct VarRef {
    pub id: VarId,
    /// Whether anyone's var of this name has a `per_sec`.
    pub is_timed: bool,
}

/// An expression that gives an actor.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Who {
    None,
    /// `self`.
    Own,
    It,
    Named(ActorRef),
    TargetOf(Box<Who>),
    /// The `other` of a reaction's event.
    Other,
    /// Whoever last gave the tag.
    Giver,
}

/// An expression that gives one of a few words, such as `'engaged'`.
#[derive(Clone, Debug)]
pub enum Word {
    Const(Option<Keyword>),
    State(Who),
    Aggro(Who),
    Phase(DirectorId),
    WaitingFor(DirectorId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    State(State),
    Aggro(Aggro),
    Phase(Phase),
    Shortage(Shortage),
}

/// Each has a bit for every ordering that it accepts: from the right, less, equal and greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal = 0b010,
    Below = 0b001,
    AtMost = 0b011,
    Above = 0b100,
    AtLeast = 0b110,
}

impl Comparison {
    /// Whether it holds between two numbers that are ordered so.
    #[inline]
    pub fn accepts(self, ordering: Ordering) -> bool {
        (self as u8) >> (ordering as i8 + 1) & 1 == 1
    }
}

/// Finds the moments at which a condition turns true. The condition counts as false before its first reading.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edge(bool);

impl Edge {
    pub(crate) fn rises(&mut self, holds: bool) -> bool {
        let held_before = std::mem::replace(&mut self.0, holds);
        holds && !held_before
    }
}
