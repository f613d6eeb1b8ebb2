//! Typed indices, so that one list's index cannot be used on another by accident.

use std::ops::{Index, IndexMut};

use aggro_rules::Member;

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

        impl<T> Index<$name> for Vec<T> {
            type Output = T;
            #[inline]
            fn index(&self, id: $name) -> &T {
                &self[id.index()]
            }
        }

        impl<T> IndexMut<$name> for Vec<T> {
            #[inline]
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[id.index()]
            }
        }
    )*};
}

ids! {
    /// An actor's slot in a fight. A spawned creature's slot is reused once it is dead.
    ActorId,
    KindId,
    FamilyId,
    GroupId,
    TagId,
    ProfileId,
    DirectorId,
    LineId,
    PoolId,
    /// The name of an ability, which actors of several kinds may have.
    AbilityName,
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
