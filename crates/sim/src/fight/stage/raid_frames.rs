//! The party's health, side by side. Each healer looks for the wounded again and again, so in a large raid that search
//! must not go from actor to actor.

use aggro_rules::units::Ratio;

use crate::encounter::ActorId;

/// How many members are tested at once.
const FEW: usize = 16;

/// Each member's `health_share` in ten-thousandths, by party order.
#[derive(Clone)]
pub(in crate::fight) struct RaidFrames(Vec<i16>);

impl RaidFrames {
    pub(super) fn new(members: u16) -> Self {
        Self(vec![narrowed(Ratio::ONE); members.into()])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, member: ActorId, health_share: Ratio) {
        self.0[member.index()] = narrowed(health_share);
    }

    /// Visits the members that have at most this share of their health, in party order, until `is_found` is true.
    /// Returns whether it was.
    #[inline(always)]
    pub(in crate::fight) fn search(&self, most: Ratio, mut is_found: impl FnMut(ActorId) -> bool) -> bool {
        let (most, mut index) = (narrowed(most), 0);
        while let Some(&share) = self.0.get(index) {
            // With no way out in the middle of a few, the compiler tests them all at once.
            if index.is_multiple_of(FEW)
                && let Some(few) = self.0[index..].first_chunk::<FEW>()
                && few.iter().fold(true, |all, &share| all & (share > most))
            {
                index += FEW;
            } else if share <= most && is_found(ActorId::new(index)) {
                return true;
            } else {
                index += 1;
            }
        }
        false
    }
}

/// A share from 0 to 1 fits in 16 bits.
#[inline(always)]
fn narrowed(share: Ratio) -> i16 {
    share.ten_thousandths() as i16
}
