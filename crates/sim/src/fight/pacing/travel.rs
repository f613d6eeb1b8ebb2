//! The party's direction of travel, which tells a director what lies behind it (D6).

use aggro_rules::units::Distance;

use crate::fight::stage::Actor;
use crate::ground::Point;

/// A party whose members move less than this in a second, on average, keeps the direction that it had.
const MIN_TRAVEL: Distance = Distance::from_milli(500);

#[derive(Clone, Default)]
pub(super) struct Travel {
    /// Where each member stood at the latest whole second.
    positions: Vec<Point>,
    /// A vector of any length; `None` until the party has moved.
    pub(super) direction: Option<Point>,
}

impl Travel {
    /// Takes the direction from how far the standing members have moved since the last call. Call it on whole seconds.
    pub(super) fn update(&mut self, party: &[Actor]) {
        let (mut sum, mut count) = (Point::ZERO, 0);
        for (member, &before) in party.iter().zip(&self.positions).filter(|(member, _)| member.stands()) {
            sum = sum + (member.pos - before);
            count += 1;
        }
        // This is `|sum| / count >= MIN_TRAVEL`, squared so that it needs no root and no division.
        if count > 0 && sum.dot(sum) >= (i128::from(MIN_TRAVEL.milli()) * count).pow(2) {
            self.direction = Some(sum);
        }
        self.positions.clear();
        self.positions.extend(party.iter().map(|member| member.pos));
    }
}
