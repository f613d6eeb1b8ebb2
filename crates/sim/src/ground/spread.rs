//! Spreading several actors out around one point (W2).

use aggro_rules::dice::Dice;
use aggro_rules::units::{Angle, Distance};

use super::{Ground, Point, Walker};

/// So many spots are tried at random before the cells within reach are gone through.
const TRIES: u32 = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spread {
    #[default]
    Together,
    Around(Distance),
    Ring(Distance),
}

/// One of several, counted from 0.
#[derive(Clone, Copy, Debug)]
pub struct Nth {
    pub index: u32,
    pub count: u32,
}

impl Spread {
    /// The spot of one of those who spread out around `centre`; `None` if `walker` cannot stand there. With `Around`
    /// that is so only if it can stand nowhere within the distance, whatever the dice say.
    pub fn spot(self, ground: &Ground, walker: Walker, centre: Point, nth: Nth, dice: &mut Dice) -> Option<Point> {
        let spot = match self {
            Self::Together => centre,
            Self::Around(radius) => random_spot(ground, walker, centre, radius, dice)?,
            Self::Ring(radius) => {
                let (x, y) = Angle::direction_of_part(nth.index, nth.count);
                centre + Point { x: nearest_share(radius, x), y: nearest_share(radius, y) }
            }
        };
        ground.can_stand(walker, spot).then_some(spot)
    }
}

/// `radius` × `share` ÷ 10^8, to the nearest thousandth of a block, with halves away from zero.
fn nearest_share(radius: Distance, share: i64) -> i64 {
    let product = i128::from(radius.milli()) * i128::from(share);
    ((product + product.signum() * 50_000_000) / 100_000_000) as i64
}

fn random_spot(ground: &Ground, walker: Walker, centre: Point, radius: Distance, dice: &mut Dice) -> Option<Point> {
    let (least, most) = match ground.map().map(|map| map.size()) {
        Some((width, height)) => (0, [width, height].map(|cells| i64::from(cells) * 1000 - 1)),
        None => (-Point::EDGE, [Point::EDGE; 2]),
    };
    let [across, down] = [(centre.x, most[0]), (centre.y, most[1])]
        .map(|(middle, most)| (middle - radius.milli()).max(least)..=(middle + radius.milli()).min(most));
    if across.is_empty() || down.is_empty() {
        return None;
    }
    let fits = |spot: &Point| spot.is_within(centre, radius) && ground.can_stand(walker, *spot);
    let mut tries = (0..TRIES).map(|_| {
        let [x, y] =
            [&across, &down].map(|range| range.start() + dice.below(range.end().abs_diff(*range.start()) + 1) as i64);
        Point { x, y }
    });
    tries.find(fits).or_else(|| {
        // Next to nothing within reach is floor, so one of the few cells is drawn, and its point nearest the centre.
        let nearest = |cell: i64, middle: i64| middle.clamp(cell * 1000, cell * 1000 + 999);
        let [columns, rows] = [&across, &down].map(|range| range.start() / 1000..=range.end() / 1000);
        let cells = rows.flat_map(|row| columns.clone().map(move |column| (column, row)));
        let mut spots = cells.map(|(x, y)| Point { x: nearest(x, centre.x), y: nearest(y, centre.y) }).filter(fits);
        let drawn = dice.below(spots.clone().count() as u64);
        spots.nth(drawn as usize)
    })
}
