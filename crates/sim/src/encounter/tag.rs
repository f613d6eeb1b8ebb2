//! What a tag does to its wearer (A4, K1).

use aggro_rules::units::{Ratio, Ticks};

use super::ids::TagId;
use super::reaction::Upon;
use crate::expr::Guard;

/// The manual's table of a tag's fields says what each means.
#[derive(Debug)]
pub struct Tag {
    pub key: String,
    pub max_stacks: u32,
    pub damage_taken: Ratio,
    pub damage_dealt: Ratio,
    pub healing_taken: Ratio,
    pub taunt_taken: Ratio,
    pub threat: Ratio,
    pub speed: Ratio,
    pub marks: Marks,
    pub immune_to: Vec<TagId>,
    pub diminishes: Option<Diminishing>,
    /// This and `upon` are left empty for a tag that nobody can come to wear.
    pub lasts_while: Option<Guard>,
    pub upon: Upon,
}

/// Something that is true of an actor for as long as any of its tags says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// `acts: false`.
    Stunned,
    /// `reachable: false`.
    Unreachable,
    Hidden,
    LastResort,
    BeyondMelee,
    TableFrozen,
}

/// A set of marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(u8);

impl Marks {
    #[inline]
    pub fn contains(self, mark: Mark) -> bool {
        self.0 & 1 << mark as u8 != 0
    }

    #[inline]
    pub(crate) fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

impl FromIterator<Mark> for Marks {
    fn from_iter<I: IntoIterator<Item = Mark>>(marks: I) -> Self {
        Self(marks.into_iter().fold(0, |bits, mark| bits | 1 << mark as u8))
    }
}

#[derive(Debug)]
pub struct Diminishing {
    /// The share of its time that the tag lasts when it is given for the second time, the third and so on.
    pub shares: Vec<Ratio>,
    pub resets: Ticks,
}
