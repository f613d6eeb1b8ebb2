//! The totals that a scenario's expressions ask for by name, such as `damage(ogre, party)` (V5). A fight keeps only
//! these, so one that asks for none pays nothing.

use super::ids::{ActionName, GroupId, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counter {
    pub counted: Counted,
    /// Who did it; `None` for what is counted whoever did it.
    pub from: Option<Subject>,
    /// To whom it happened.
    pub to: Subject,
    /// `Some` if only the actions of that name count.
    pub action: Option<ActionName>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Counted {
    Damage,
    Healing,
    Hits,
    Appearances,
    Falls,
}

/// An actor or a group, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Actor(Name),
    Group(GroupId),
}
