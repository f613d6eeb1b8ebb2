//! Points, and whether one can stand there.

use aggro_sim::encounter::KindId;
use aggro_sim::expr::Number;
use aggro_sim::ground::{Point, Tile, Walker};

use super::Builder;
use crate::diagnostic::{Code, Problem};
use crate::schema::{At, Spot};

impl Builder<'_, '_> {
    pub(super) fn point(&mut self, spot: &At<Spot>) -> Option<Point> {
        let name = match &spot.value {
            Spot::Point(point) => return Some(*point),
            Spot::Place(name) => name,
        };
        let terrain = self.context.terrain?;
        if terrain.repeated.contains(name) {
            let problem =
                Problem::error(Code::Repeated, spot.span, format!("several things on the map are called `{name}`"));
            return self.problems.fail(problem.help("give the one that you mean a name of its own in the editor"));
        }
        let places = &terrain.places;
        places.get(name).copied().or_else(|| {
            let problem = Problem::error(Code::UnknownName, spot.span, format!("no place is called `{name}`"));
            let problem = problem.help("write (x, y), or name the place on the `map`");
            // Any single letter is near any other, so those are listed instead.
            let known = places.keys().map(String::as_str);
            self.problems.unknown(
                name,
                if name.chars().count() == 1 { problem.list(known) } else { problem.suggest(name, known) },
            )
        })
    }

    /// A point where actors of these kinds start or are placed.
    pub(super) fn standing_point(&mut self, spot: &At<Spot>, kinds: &[KindId]) -> Option<Point> {
        let is_creature = !kinds.is_empty() && self.cast.sides(kinds).creature;
        // A default has no place in a file, so the actor that relies on it is blamed.
        let blamed =
            kinds.first().filter(|_| spot.span.is_built_in()).map_or(spot.span, |&kind| self.cast.drafts[kind].span);
        let spot = At { value: spot.value.clone(), span: blamed };
        self.spot_for(&spot, if is_creature { Walker::Creature } else { Walker::Member })
    }

    pub(super) fn spot_for(&mut self, spot: &At<Spot>, walker: Walker) -> Option<Point> {
        let point = self.point(spot)?;
        let what = match self.encounter.ground.map().map(|map| map.tile(point)).filter(|&tile| !walker.stands_on(tile))
        {
            None => return Some(point),
            Some(Tile::Pit) => "a pit, where nobody can stand",
            Some(Tile::Ledge) => "a ledge, where a creature cannot stand",
            Some(_) => "in a wall or outside the map, where nobody can stand",
        };
        let problem = Problem::error(
            Code::BadValue,
            spot.span,
            format!("({}, {}) is {what}", Number::from_milli(point.x), Number::from_milli(point.y)),
        );
        self.problems.missing(
            &["pos"],
            problem.help("choose a `pos` or a place on the floor; x counts along a row and y down the rows, from 0"),
        )
    }
}
