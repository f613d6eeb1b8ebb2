//! Points, the places that depend on the fight (W1, W2), and whether one can stand there.

use aggro_rules::dice::{Dice, Label, Purpose, Seed};
use aggro_sim::encounter::{Centre, KindId, Landmark, Place, Stimulus};
use aggro_sim::expr::Number;
use aggro_sim::ground::{Point, Spread, Tile, Walker};

use super::Builder;
use super::stance::Stance;
use crate::cast::Draft;
use crate::diagnostic::{Code, Problem};
use crate::schema::{self, At, Placing, Spot};

impl Builder<'_, '_> {
    pub(super) fn point(&mut self, spot: &At<Spot>) -> Option<Point> {
        match &spot.value {
            Spot::Point(point) => Some(*point),
            Spot::Place(name) => self.places.find(name, spot.span, self.problems),
        }
    }

    /// A place for actors of these kinds. A plain point is refused if they cannot stand there.
    pub(super) fn place(&mut self, written: &At<schema::Place>, stance: &Stance, kinds: &[KindId]) -> Option<Place> {
        let (middle, spread) = match &written.value {
            schema::Place::Spot(spot) => {
                let point = self.standing_point(&At { value: spot.clone(), span: written.span }, kinds)?;
                return Some(Place { centre: Centre::Fixed(point), spread: Spread::Together });
            }
            schema::Place::Call(Placing::Around(middle, radius)) => (&*middle.0, Spread::Around(radius.get())),
            schema::Place::Call(Placing::Ring(middle, radius)) => (&*middle.0, Spread::Ring(radius.get())),
            schema::Place::Call(Placing::At(_) | Placing::Away(..)) => (written, Spread::Together),
        };
        let centre = match &middle.value {
            schema::Place::Spot(spot) => Centre::Fixed(self.point(&At { value: spot.clone(), span: middle.span })?),
            schema::Place::Call(Placing::At(landmark)) => Centre::At(self.landmark(landmark, stance)?),
            schema::Place::Call(Placing::Away(landmark, distance)) => {
                Centre::Away(self.landmark(landmark, stance)?, distance.get())
            }
            schema::Place::Call(Placing::Around(..) | Placing::Ring(..)) => {
                let problem =
                    Problem::error(Code::BadValue, middle.span, "`Around` and `Ring` spread out from one point");
                return self.problems.fail(problem.help("write (x, y), a place's name, `At(…)` or `Away(…)`"));
            }
        };
        Some(Place { centre, spread })
    }

    /// Where a detour leads. One that cannot be walked to is no error, since it just does not happen (W4).
    pub(super) fn goal(&mut self, written: &At<schema::Place>, stance: &Stance) -> Option<Place> {
        let schema::Place::Spot(spot) = &written.value else { return self.place(written, stance, &[]) };
        let point = self.point(&At { value: spot.clone(), span: written.span })?;
        if !self.encounter.ground.can_stand(Walker::Member, point) {
            let problem = Problem::warning(
                Code::UnreachableWaypoint,
                written.span,
                "nobody can stand here, so this detour never happens",
            );
            self.problems.add(problem.help("choose a point on the floor"));
        }
        Some(Place { centre: Centre::Fixed(point), spread: Spread::Together })
    }

    fn landmark(&mut self, written: &At<schema::Selector>, stance: &Stance) -> Option<Landmark> {
        let word = if let schema::Selector::Words(text) = &written.value { text.trim() } else { "" };
        match word {
            "it" => Some(Landmark::Recipient),
            "spot" if !self.cast.knows(word) && stance.event == Some(Stimulus::CastAt) => Some(Landmark::MarkedSpot),
            "spot" if !self.cast.knows(word) => {
                let problem = Problem::error(Code::UnknownName, written.span, "`spot` means nothing here");
                self.problems.unknown(
                    word,
                    problem.help("it is the spot that a `ground` cast has marked, in a reaction to `CastAt`"),
                )
            }
            _ => self.selector(written, stance).map(Landmark::Actor),
        }
    }

    /// Where the copies of a declared kind start: a point, and how they spread out from it.
    pub(super) fn start_of(&mut self, kind: KindId, draft: &Draft) -> Option<(Point, Spread)> {
        let written = &draft.record.pos;
        let Place { centre: Centre::Fixed(centre), spread } = self.place(written, &Stance::of(vec![kind]), &[kind])?
        else {
            let problem = Problem::error(Code::BadValue, written.span, "nobody has a place yet when the fight begins");
            return self.problems.fail(
                problem.help("write (x, y) or a place's name; `At` and `Away` are for a `spawn`, `place` and `detour`"),
            );
        };
        let walker = if draft.is_member { Walker::Member } else { Walker::Creature };
        // Whether there is a spot does not depend on the dice, so any will do.
        let dice = &mut Dice::new(Seed::new(0, 0), Label::of(&[]), Purpose::Spot);
        let names = self.cast.declared.iter().filter(|_| spread != Spread::Together).filter(|(_, own)| *own == kind);
        let mut copies =
            names.map(|&(name, _)| name).take(if matches!(spread, Spread::Around(_)) { 1 } else { usize::MAX });
        let has_no_spot = |&name: &_| {
            spread.spot(&self.encounter.ground, walker, centre, self.encounter.nth_of(name), dice).is_none()
        };
        let Some(name) = copies.find(has_no_spot) else { return Some((centre, spread)) };
        let problem = Problem::error(
            Code::BadValue,
            written.span,
            format!("this leaves `{}` no spot on which it can stand", self.encounter.spell(name)),
        );
        self.problems.fail(problem.help("move the middle or change the distance, so that every spot is on the floor"))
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
