//! The members who stand in front of a creature (T4).

use aggro_rules::Member;
use smallvec::SmallVec;

/// A *squad* is this many members in party order, so that a set of them is the bits of one number.
pub(super) const SQUAD: usize = u64::BITS as usize;

#[derive(Clone, Default)]
pub(super) struct Front {
    /// In party order, as `Table::advance` takes them.
    members: SmallVec<[Member; 8]>,
    /// The first of them again, in the form that is compared on every tick on which someone moves.
    first_squad: u64,
}

impl Front {
    /// Squads must be added in order.
    #[inline]
    pub(super) fn add_squad(&mut self, squad: usize, members: u64) {
        if squad == 0 {
            self.first_squad = members;
        }
        for place in places_in(members) {
            self.members.push(Member::new((squad * SQUAD + place) as u16));
        }
    }

    #[inline]
    pub(super) fn first_squad(&self) -> u64 {
        self.first_squad
    }

    #[inline]
    pub(super) fn members(&self) -> &[Member] {
        &self.members
    }

    #[inline(always)]
    pub(super) fn has(&self, member: Member) -> bool {
        match member.index() {
            place @ ..SQUAD => self.first_squad >> place & 1 == 1,
            _ => self.members.binary_search(&member).is_ok(),
        }
    }
}

/// The places in their squad of a set of members, lowest first.
#[inline]
pub(super) fn places_in(mut members: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (members != 0).then(|| members.trailing_zeros() as usize);
        members &= members.wrapping_sub(1);
        place
    })
}
