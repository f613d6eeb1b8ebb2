//! The rules of aggro, for embedding in a game server: [`threat`] tables, a pacing [`director`], and the threat
//! perception of the tabletop game [`journey`].
//!
//! The crate knows nothing of files, names, maps or a tick loop. Your game tells a rule what happened and how much
//! time has passed, and answers its questions about distance and sight through a trait. All arithmetic is on integers
//! ([`units`]) and all chance comes from named streams ([`dice`]), so equal input gives equal output on any platform.
//!
//! Later releases keep all that these pages show. The few items that they hide serve aggro's own simulator, and may
//! change.
//!
//! Labels such as T6 or D3 refer to the manual's page of rules.

#![warn(missing_docs)]
#![deny(clippy::float_arithmetic)]

pub mod dice;
pub mod director;
pub mod journey;
pub mod threat;
pub mod units;

/// A party member, by its place in party order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Member(u16);

impl Member {
    /// The member at `index`, counted from 0.
    pub const fn new(index: u16) -> Self {
        Self(index)
    }

    /// Its place in party order.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
