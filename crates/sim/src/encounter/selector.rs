//! Selectors, which say whom something is aimed at.

use super::ids::{ActorRef, GroupId};
use crate::expr::{Cond, Num, Reads};

/// Such as `"weakest ally"`.
#[derive(Debug)]
#[repr(u8)]
pub enum Selector {
    Target,
    /// `"self"`.
    Own,
    Actor(ActorRef),
    /// The `other` of a reaction's event.
    Other,
    /// Whoever last gave the tag that is reacting.
    Giver,
    Among(Pick, Candidates),
    Ranked(Box<Ranking>),
    /// The first of these that picks anybody (S2).
    Fallbacks(Box<[Selector]>),
}

impl Selector {
    /// Each selector of a list, or else this one.
    #[inline]
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Fallbacks(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    /// What its expressions read; `None` if it has none.
    #[inline]
    pub(crate) fn reads(&self) -> Option<Reads> {
        match self {
            Self::Target | Self::Own | Self::Actor(_) | Self::Other | Self::Giver | Self::Among(..) => None,
            Self::Ranked(ranking) => Some(ranking.reads),
            Self::Fallbacks(parts) => parts.iter().filter_map(Self::reads).max(),
        }
    }
}

/// The first word of a selector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Nearest,
    Farthest,
    Weakest,
    Random,
    All,
}

/// The second word of a selector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Candidates {
    Enemies,
    Allies,
    Group(GroupId),
}

/// A ranked selector (S1).
#[derive(Debug)]
pub struct Ranking {
    pub among: Candidates,
    /// Its `where`.
    pub condition: Option<Cond>,
    pub order: Order,
    pub take: u32,
    /// What decides whether it picks anybody. The order only decides whom.
    reads: Reads,
}

impl Ranking {
    pub fn new(among: Candidates, condition: Option<Cond>, order: Order, take: u32) -> Self {
        Self { among, reads: condition.as_ref().map_or(Reads::States, Cond::reads), condition, order, take }
    }
}

/// The `by` of a ranked selector.
#[derive(Debug)]
pub enum Order {
    /// Party order, and then creature order.
    AsListed,
    Highest(Num),
    Random,
}
