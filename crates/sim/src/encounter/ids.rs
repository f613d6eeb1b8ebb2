//! Typed indices. Each list is an [`IdVec`] that takes one type of index, so another list's index does not compile.
//!
//! ```
//! # use aggro_sim::encounter::{Encounter, Tag, TagId};
//! fn tag(encounter: &Encounter, id: TagId) -> &Tag {
//!     &encounter.tags[id]
//! }
//! ```
//!
//! ```compile_fail,E0277
//! # use aggro_sim::encounter::{Encounter, PoolId, Tag};
//! fn tag(encounter: &Encounter, id: PoolId) -> &Tag {
//!     &encounter.tags[id]
//! }
//! ```

use aggro_rules::Member;
use aggro_rules::director::{Signal, WaveTableId};
/// A list whose indices are of the type `I`, with items of the type `T`.
pub use typed_index_collections::TiVec as IdVec;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(u32);

        impl $name {
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl From<usize> for $name {
            #[inline]
            fn from(index: usize) -> Self {
                Self::new(index)
            }
        }

        impl From<$name> for usize {
            #[inline]
            fn from(id: $name) -> Self {
                id.index()
            }
        }
    )*};
}

ids! {
    /// An actor's *slot*: its index in every per-actor list of a fight. The party comes first. Once a spawned creature
    /// is down or gone, a later spawn may take its slot.
    ActorId,
    KindId,
    FamilyId,
    GroupId,
    TagId,
    ProfileId,
    DirectorId,
    LineId,
    PoolId,
    /// The same number as the `WaveTableId` of the rules, in a type that can index an [`IdVec`].
    WaveTableIndex,
    /// The same number as the `Signal` of the rules, in a type that can index an [`IdVec`].
    SignalIndex,
    /// The name of an ability. Actors of several kinds may each have an ability of that name.
    AbilityName,
    /// The name of an ability, a reaction or a line, by which a total can be kept to its hits.
    ActionName,
    /// The name of a var. The scenario's own come first.
    VarId,
    ReactionId,
    CounterId,
}

impl GroupId {
    pub const PARTY: Self = Self(0);
    pub const CREATURES: Self = Self(1);
}

impl From<Member> for ActorId {
    #[inline]
    fn from(member: Member) -> Self {
        Self::new(member.index())
    }
}

impl From<WaveTableId> for WaveTableIndex {
    fn from(table: WaveTableId) -> Self {
        Self::new(table.index())
    }
}

impl From<Signal> for SignalIndex {
    fn from(signal: Signal) -> Self {
        Self::new(signal.index())
    }
}

/// An actor's name, such as `ghoul#2`. Unlike its slot, a name is never given to another actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub family: FamilyId,
    /// 0 for a name without a number.
    pub number: u32,
}

/// An actor that a file refers to by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActorRef {
    Declared(ActorId),
    /// A spawned creature has no slot until it appears, so it is looked for in the group of its family.
    Spawned(GroupId, Name),
}

/// Gives a slot of a list to a newcomer. The slot is either one that is being reused, or the first past the end.
pub(crate) fn fill_slot<T>(slots: &mut IdVec<ActorId, T>, id: ActorId, value: T) {
    match slots.get_mut(id) {
        Some(slot) => *slot = value,
        None => slots.push(value),
    }
}
