//! Expressions, as trees that are already type-checked: each kind of value has a tree of its own.
//!
//! `none` is Rust's `None` throughout. It spreads through properties, functions and arithmetic, equals only itself, and
//! is false as a condition. The trees have a tag of their own, which is quicker to read than one folded into a field.

mod eval;
mod number;
mod reads;

use aggro_rules::director::{Phase, Shortage};

pub use eval::Scope;
pub use number::Number;
pub use reads::Guard;
pub(crate) use reads::Reads;

use crate::encounter::{AbilityName, ActorRef, DirectorId, GroupId, TagId};
use crate::words::{Aggro, State};

#[derive(Debug)]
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
    Relation(Relation, Who, Who),
    Any(GroupId, Box<Cond>),
    All(GroupId, Box<Cond>),
}

#[derive(Debug)]
#[repr(u8)]
pub enum Num {
    Const(Option<Number>),
    Time,
    OfActor(ActorNumber, Who),
    OfDirector(DirectorNumber, DirectorId),
    OfPair(PairNumber, Who, Who),
    Intensity(DirectorId, Who),
    Stacks(Who, TagId),
    Uses(Who, Option<AbilityName>),
    /// The index of a measure.
    Measured(usize),
    Abs(Box<Num>),
    /// Applied from left to right. A list, not a tree, so that a long sum is not deep.
    Chain(Box<Num>, Vec<(Operator, Num)>),
    Count(GroupId, Box<Cond>),
    /// `sum`, `highest` and `lowest`.
    Fold(Operator, GroupId, Box<Num>),
}

#[derive(Debug)]
#[repr(u8)]
pub enum Who {
    None,
    Own,
    It,
    Named(ActorRef),
    TargetOf(Box<Who>),
}

#[derive(Debug)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Below,
    AtMost,
    Above,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Listed,
    Reachable,
    Sees,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActorNumber {
    Health,
    HealthShare,
    X,
    Y,
    Wounds,
    Entries,
    DamageDealt,
    DamageTaken,
    HealingDone,
    Downs,
    Evades,
    Evictions,
    Switches,
    Mismatches,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectorNumber {
    Intensity,
    Alive,
    Wanted,
    Budget,
    Spawned,
    Peaks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairNumber {
    Threat,
    Perceived,
    Distance,
    PathLength,
}
