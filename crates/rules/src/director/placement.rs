//! Where a spawn appears (D6).

use std::borrow::Borrow;
use std::cmp::Ordering;

use super::{Definition, Director, WaveEntry, WaveTableId};
use crate::Member;
use crate::units::Distance;

/// What a director asks the game. Spawners are numbered from 0.
pub trait Arena {
    /// How many of the creatures that this director spawned still stand.
    fn alive(&self) -> u32;
    /// The entries of a wave table.
    fn wave_table(&self, table: WaveTableId) -> &[WaveEntry];
    /// How many spawners the director has.
    fn spawners(&self) -> usize;
    /// How the distance from a spawner to a member compares with `distance`.
    fn compare_distance(&self, spawner: usize, member: Member, distance: Distance) -> Ordering;
    /// Whether a member would see a creature appear at a spawner.
    fn is_seen_by(&self, spawner: usize, member: Member) -> bool;
    /// Whether a creature could walk from a spawner to a member.
    fn has_path_to(&self, spawner: usize, member: Member) -> bool;
    /// How far along the party's direction of travel a spawner lies, on any scale; `None` without a direction.
    fn how_far_ahead(&self, spawner: usize) -> Option<impl Ord>;
}

/// Why a spawner is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// This participant is nearer than `min_distance`.
    TooNear(Member),
    /// No participant is within `active_radius`.
    TooFar,
    /// This participant sees it.
    Seen(Member),
    /// It has no path to a standing participant.
    NoPath,
}

impl<D: Borrow<Definition>> Director<D> {
    /// Why a spawner cannot be used now; `None` if it can.
    pub fn refusal(&self, spawner: usize, arena: &impl Arena) -> Option<Refusal> {
        let placement = &self.definition().placement;
        let compare = |member, distance| arena.compare_distance(spawner, member, distance);
        if let Some(member) = self.participants().find(|&member| compare(member, placement.min_distance).is_lt()) {
            Some(Refusal::TooNear(member))
        } else if !self.participants().any(|member| compare(member, placement.active_radius).is_le()) {
            Some(Refusal::TooFar)
        } else if let Some(member) = self.participants().find(|&member| arena.is_seen_by(spawner, member)) {
            Some(Refusal::Seen(member))
        } else if !self.standing().any(|member| arena.has_path_to(spawner, member)) {
            Some(Refusal::NoPath)
        } else {
            None
        }
    }

    pub(super) fn pick_spawner(&mut self, arena: &impl Arena) -> Option<usize> {
        let is_valid = |&spawner: &usize| self.refusal(spawner, arena).is_none();
        let mut later = 0..arena.spawners();
        let first = later.find(is_valid)?;
        if self.definition().placement.prefer_behind && arena.how_far_ahead(first).is_some() {
            // Validity takes lines of sight, so it is asked only of a spawner that would be the hindmost so far.
            return Some(later.fold(first, |hindmost, spawner| {
                let is_behind = arena.how_far_ahead(spawner) < arena.how_far_ahead(hindmost);
                if is_behind && is_valid(&spawner) { spawner } else { hindmost }
            }));
        }
        let valid: Vec<_> = std::iter::once(first).chain(later.filter(is_valid)).collect();
        valid.get(self.spawner_dice.below(valid.len() as u64) as usize).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Seed;
    use crate::units::TickRate;

    /// How far ahead each spawner lies. A game that measures along its paths has no answer for one that is off them.
    struct Paths(&'static [Option<i32>]);

    impl Arena for Paths {
        fn alive(&self) -> u32 {
            0
        }

        fn wave_table(&self, _: WaveTableId) -> &[WaveEntry] {
            &[]
        }

        fn spawners(&self) -> usize {
            self.0.len()
        }

        fn compare_distance(&self, _: usize, _: Member, distance: Distance) -> Ordering {
            Distance::blocks(20).cmp(&distance)
        }

        fn is_seen_by(&self, _: usize, _: Member) -> bool {
            false
        }

        fn has_path_to(&self, spawner: usize, _: Member) -> bool {
            self.0[spawner].is_some()
        }

        fn how_far_ahead(&self, spawner: usize) -> Option<impl Ord> {
            self.0[spawner]
        }
    }

    #[test]
    fn the_first_of_the_hindmost_valid_spawners_is_picked_whatever_the_invalid_ones_answer() {
        let mut director = Director::new(Definition::standard(TickRate::default()), 1, Seed::new(1, 0), "crypt");
        let paths = Paths(&[None, Some(5), Some(-3), None, Some(-3), Some(0)]);
        for _ in 0..20 {
            assert_eq!(director.pick_spawner(&paths), Some(2));
        }
        assert_eq!(director.pick_spawner(&Paths(&[None])), None);
    }
}
