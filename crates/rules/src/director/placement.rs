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
        if self.definition().placement.prefer_behind && arena.how_far_ahead((0..arena.spawners()).next()?).is_some() {
            // Validity takes lines of sight, so it is asked only of a spawner that would be the hindmost so far.
            let is_behind = |one, other| arena.how_far_ahead(one) < arena.how_far_ahead(other);
            return (0..arena.spawners()).fold(None, |hindmost, spawner| {
                let wins = hindmost.is_none_or(|hindmost| is_behind(spawner, hindmost)) && is_valid(&spawner);
                if wins { Some(spawner) } else { hindmost }
            });
        }
        let valid: Vec<_> = (0..arena.spawners()).filter(is_valid).collect();
        valid.get(self.spawner_dice.below(valid.len() as u64) as usize).copied()
    }
}
