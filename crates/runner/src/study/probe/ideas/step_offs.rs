//! Short walks at the right moment: off a ledge before a creature gives up, across a ledge that it must walk round,
//! and out of the way of a cast.

use aggro_data::order::Order;
use aggro_rules::dice::Dice;
use aggro_sim::ground::{DistanceFields, Point, Walker};

use super::super::area::{AROUND, BLOCK, SIDES, distance, shifted};
use super::super::foes::{Cast, Foe};
use super::super::tactic::{Cue, Play, Refuge, Stop, Walk};
use super::{Idea, Survey, early_one, interleaved};

/// How many places of each sort are tried.
const MOST_PLACES: usize = 40;
/// A member that is this far over a cell's edge is in the next cell, and back in a tick.
const TOE: i64 = 100;
/// How early a member moves, to allow for the ticks that a step takes.
const SPARE_TIME: i64 = 300;

pub(super) fn ideas(survey: &Survey, dice: &mut Dice) -> Vec<Idea> {
    let lists = [off_ledges(survey, dice), across_ledges(survey), out_of_sight(survey, dice), back_from_casts(survey)];
    interleaved(&lists, &[3, 2, 3, 1])
}

fn shuttle(one: Point, first_wait: i64, other: Point, second_wait: i64) -> Play {
    Play::Walk(Walk::Shuttle(Stop { at: one, wait: first_wait.max(0) }, Stop { at: other, wait: second_wait.max(0) }))
}

/// The first few, and then others at random.
fn a_choice_of<T: Copy + PartialEq>(sorted: &[T], dice: &mut Dice) -> Vec<T> {
    let mut chosen: Vec<_> = sorted.iter().copied().take(3).collect();
    for _ in 0..2 * MOST_PLACES {
        chosen.extend(early_one(sorted, dice).filter(|it| chosen.len() < MOST_PLACES && !chosen.contains(it)).copied());
    }
    chosen
}

/// Each cell of a ledge that has floor beside it, with the side on which that is. Those from which the worst creature
/// can be struck come first, and then the nearest.
fn ledge_edges(survey: &Survey) -> Vec<(Point, (i64, i64))> {
    let (area, focus, origin) = (&survey.area, survey.focal_point(), survey.lineup.origin());
    let ledges = area.cells.iter().filter(|&&cell| !area.is_floor(cell));
    let mut edges: Vec<_> = ledges.flat_map(|&cell| SIDES.map(|side| (cell, side))).collect();
    edges.retain(|&(cell, side)| area.is_floor(shifted(cell, side, BLOCK)));
    let strike = survey.lineup.strikes().first().copied().unwrap_or(0);
    let can_strike = |cell| distance(cell, focus) <= strike && area.ground.sees(cell, focus);
    edges.order_by_key(|&(cell, _)| (!can_strike(cell), distance(origin, cell)));
    edges
}

/// A creature that cannot walk to its target stands still, and one tick on the floor renews its patience.
fn off_ledges(survey: &Survey, dice: &mut Dice) -> Vec<Idea> {
    let Some(patience) = survey.foes.all.iter().filter_map(|foe| foe.patience).min() else { return Vec::new() };
    let longest_cast = survey.lineup.free_players().flat_map(|player| &player.skills).map(|skill| skill.cast).max();
    let wait = patience - SPARE_TIME - longest_cast.unwrap_or(0);
    let mut ideas = Vec::new();
    for (cell, side) in a_choice_of(&ledge_edges(survey), dice) {
        let floor = shifted(cell, side, BLOCK / 2 + TOE);
        ideas.push(vec![shuttle(shifted(cell, side, BLOCK / 2 - TOE), wait, floor, 0)]);
        // At the very edge, a creature that has come to the foot of the ledge can still strike.
        let inward = (1..=3).map(|depth| shifted(cell, side, -depth * BLOCK));
        if let Some(deep) = inward.take_while(|&deep| survey.area.contains(deep) && !survey.area.is_floor(deep)).last()
        {
            ideas.push(vec![shuttle(deep, wait - 2 * survey.lineup.time_to_walk(distance(deep, floor)), floor, 0)]);
        }
    }
    ideas
}

/// A member crosses a ledge in a few steps, and the creature has to go the long way round, again and again.
fn across_ledges(survey: &Survey) -> Vec<Idea> {
    let (area, fields) = (&survey.area, DistanceFields::default());
    let speed = survey.foes.all.iter().map(|foe| foe.speed).find(|&speed| speed > 0).unwrap_or(BLOCK);
    let crossing = |(cell, side): (Point, (i64, i64))| {
        let beyond = (1..=10).map(|depth| shifted(cell, side, -depth * BLOCK)).take_while(|&it| area.contains(it));
        Some((shifted(cell, side, BLOCK), beyond.into_iter().find(|&it| area.is_floor(it))?, side))
    };
    let measured = |(one, other, side)| {
        let cost = area.ground.path_cost(Walker::Creature, one, other, &fields)?;
        Some((i64::from(cost) * BLOCK / i64::from(DistanceFields::STRAIGHT), one, other, side))
    };
    let crossings = ledge_edges(survey).into_iter().filter_map(crossing).take(2 * MOST_PLACES);
    let mut crossings: Vec<_> = crossings.filter_map(measured).collect();
    crossings.retain(|&(way_round, one, other, _)| 2 * way_round >= 3 * distance(one, other));
    crossings.order_by_key(|&(way_round, one, other, _)| distance(one, other) * 2 - way_round);

    let mut ideas = Vec::new();
    for (way_round, one, other, side) in crossings.into_iter().take(MOST_PLACES / 2) {
        // A thin ledge is no shield against a creature that stands right across it.
        let set_back = |point, by| Some(shifted(point, side, by)).filter(|&it| area.is_floor(it)).unwrap_or(point);
        for (one, other) in [(one, other), (set_back(one, BLOCK), set_back(other, -BLOCK))] {
            let near = (survey.foes.reach() + speed / 2 + BLOCK).max(way_round / 3);
            let cross = |from, to| Play::Cue(Cue::Cross { from, to, near });
            ideas.push(vec![Play::Walk(Walk::Post(one)), cross(one, other), cross(other, one)]);
            let wait = (way_round * 1000 / speed / 3).min(60_000) / 50 * 50;
            ideas.push(vec![shuttle(one, wait, other, wait)]);
        }
    }
    ideas
}

/// From a cell that can strike a creature to one beside it which the creature cannot see.
fn out_of_sight(survey: &Survey, dice: &mut Dice) -> Vec<Idea> {
    let (area, origin) = (&survey.area, survey.lineup.origin());
    let strike = survey.lineup.strikes().first().copied().unwrap_or(0);
    let mut lists = Vec::new();
    for &(foe, lair) in survey.foes.lairs.iter().take(3) {
        let foe = &survey.foes.all[foe];
        let posts = area.cells.iter().filter(|&&cell| distance(cell, lair) <= strike && area.ground.sees(cell, lair));
        let with_cover = |&post: &Point| {
            let hides = |&cell: &Point| {
                area.ground.can_walk_straight(Walker::Member, post, cell) && !area.ground.sees(cell, lair)
            };
            Some((post, SIDES.iter().chain(&AROUND).map(|&side| shifted(post, side, BLOCK)).find(hides)?))
        };
        let mut corners: Vec<_> = posts.filter_map(with_cover).collect();
        corners.order_by_key(|&(post, _)| distance(origin, post));
        let mut ideas = Vec::new();
        for (post, cover) in a_choice_of(&corners, dice) {
            for cast in &foe.casts {
                let dodges = dodges(survey, foe, cast, Refuge::At(cover), distance(post, cover));
                ideas.extend(dodges.map(|dodge| vec![Play::Walk(Walk::Post(post)), dodge]));
            }
            if foe.range > 2 * BLOCK {
                ideas.push(vec![shuttle(post, 0, cover, foe.casts.first().map_or(1000, |cast| cast.time))]);
            }
        }
        lists.push(ideas);
    }
    interleaved(&lists, &[2, 1, 1])
}

fn back_from_casts(survey: &Survey) -> Vec<Idea> {
    let mut ideas = Vec::new();
    for (foe, cast) in survey.foes.all.iter().flat_map(|foe| foe.casts.iter().map(move |cast| (foe, cast))) {
        for steps in [cast.radius + BLOCK / 2, 3 * BLOCK, 3 * BLOCK / 2] {
            if survey.lineup.time_to_walk(steps) < cast.time + 1000 {
                ideas.extend(dodges(survey, foe, cast, Refuge::Back(steps), steps).map(|dodge| vec![dodge]));
            }
        }
    }
    // A creature may have several casts, and each of them hurt.
    let at_once = ideas.iter().flatten().rev().cloned().collect();
    [vec![at_once], ideas].concat()
}

/// At the last moment, which loses the least time; and at once.
fn dodges(survey: &Survey, foe: &Foe, cast: &Cast, to: Refuge, steps: i64) -> impl Iterator<Item = Play> {
    let time_left = cast.time - survey.lineup.time_to_walk(steps);
    [(time_left - SPARE_TIME).max(0), 0].into_iter().map(move |delay| {
        let wait = (time_left - delay).max(0) + SPARE_TIME / 3;
        Play::Cue(Cue::Dodge { caster: foe.subject.clone(), ability: cast.ability.clone(), delay, to, wait })
    })
}
