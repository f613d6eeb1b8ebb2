//! Places to stand. Cells that are alike in all that matters to the rules form a class, and each class gets its turn
//! however small it is. So the one cell in a thousand that sees every spawner is tried as soon as the open floor is.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use aggro_data::order::{Gather, Order};
use aggro_rules::dice::Dice;
use aggro_sim::ground::{Point, Walker};

use super::super::area::{AROUND, BLOCK, distance, shifted};
use super::super::tactic::{Change, Play, Tactic, Team, Walk};
use super::{Idea, Survey, any_of, early_one, on_circle};

/// Only so many spawners are looked at: one bit for each.
const MOST_SPAWNERS: usize = 24;
const MOST_POSTS: usize = 1500;

/// What a cell is like.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    /// How many blocks it is from any ground that creatures can come to, up to a few; 0 if they can come to it.
    depth: i64,
    lairs: Vec<Outlook>,
    /// The spawners that a member here keeps from being used, and those that are too far from here to be used.
    blocked: u32,
    remote: u32,
}

/// How a cell lies to one creature's home.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Outlook {
    /// How many of the party's ranges carry that far, with nothing in the way.
    strikes: usize,
    is_in_range: bool,
    pulls: bool,
    is_beyond_leash: bool,
}

/// The classes with their cells, the most promising first. A class's cells go from the nearest to the party.
pub(super) struct Posts {
    classes: Vec<(Class, Vec<Point>)>,
    in_order: Vec<Point>,
}

impl Posts {
    pub(super) fn of(survey: &Survey, dice: &mut Dice) -> Self {
        let (strikes, sources, origin) = (survey.lineup.strikes(), survey.creature_sources(), survey.lineup.origin());
        // A ring between two ranges may be too thin to hold the centre of any cell.
        let rims = survey.foes.lairs.iter().flat_map(|&(_, lair)| {
            strikes.iter().flat_map(move |strike| (0..24).map(move |part| on_circle(lair, strike - 50, part, 24)))
        });
        let rims = rims.map(|Point { x, y }| Point { x: x / 10 * 10, y: y / 10 * 10 });
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        for &cell in &survey.area.cells {
            classes.entry(Class::of(cell, survey, &strikes, &sources)).or_default().push(cell);
        }
        for rim in rims.filter(|&rim| survey.area.contains(rim)) {
            classes.entry(Class::of(rim, survey, &strikes, &sources)).or_insert_with(|| vec![rim]);
        }
        let mut classes: Vec<_> = classes.into_iter().collect();
        classes.iter_mut().for_each(|(_, cells)| cells.order_by_key(|&cell| (cell - origin).length_squared()));
        classes.order_by_key(|(class, cells)| distance(origin, cells[0]) / (8 * BLOCK) - class.promise());

        let mut in_order = Vec::new();
        let focus = survey.focal_point();
        for [class, turn] in super::likeliest_first([classes.len(), MOST_POSTS], 2 * MOST_POSTS) {
            let cells = &classes[class].1;
            let cell = match turn {
                0 => cells.first(),
                1 => cells.iter().max_by_key(|&&cell| (cell - focus).length_squared()),
                2 => cells.iter().min_by_key(|&&cell| (cell - focus).length_squared()),
                _ if turn % 2 == 0 => early_one(cells, dice),
                _ => any_of(cells, dice),
            };
            in_order.extend(cell.filter(|cell| !in_order.contains(*cell)).copied());
        }
        Self { classes, in_order }
    }

    pub(super) fn ideas(&self) -> Vec<Idea> {
        let posts = self.in_order.iter().map(|&post| Walk::Post(post));
        [Walk::Stay, Walk::Behind, Walk::Chase].into_iter().chain(posts).map(|walk| vec![Play::Walk(walk)]).collect()
    }

    /// Members spread out so that, between them, they keep as many spawners as they can from being used.
    pub(super) fn covers(&self, survey: &Survey, dice: &mut Dice) -> Vec<Tactic> {
        let useful: Vec<_> = self.classes.iter().filter(|(class, _)| class.blocked != 0).collect();
        let mut members: Vec<_> = survey.lineup.free.iter().copied().collect();
        let mut tactics = Vec::new();
        for attempt in (0..60).filter(|_| !useful.is_empty() && survey.lineup.free.len() > 1) {
            let (mut tactic, mut blocked) = (Tactic::default(), 0);
            for (turn, &member) in members.iter().enumerate() {
                let gain = |class: &Class| (class.blocked & !blocked).count_ones();
                // The greedy choice is not always the best, so later attempts begin at random.
                let best = match (attempt, turn) {
                    (6.., 0) => any_of(&useful, dice),
                    _ => useful.iter().min_by_key(|(class, _)| Reverse(gain(class))),
                };
                let Some((class, cells)) = best.filter(|(class, _)| gain(class) > 0) else { break };
                let origin = survey.lineup.players[member].origin;
                let nearest = cells.iter().min_by_key(|&&cell| (cell - origin).length_squared());
                let Some(&post) = (if attempt % 3 == 0 { nearest } else { early_one(cells, dice) }) else { break };
                blocked |= class.blocked;
                tactic = tactic.with(Change { who: Team::from([member]), play: Play::Walk(Walk::Post(post)) });
            }
            tactics.push(survey.fitted(&survey.able_to_walk(tactic)));
            members.rotate_left(1);
        }
        tactics
    }
}

impl Class {
    fn of(cell: Point, survey: &Survey, strikes: &[i64], sources: &[Point]) -> Self {
        let ground = &survey.area.ground;
        let is_open = |point| sources.iter().any(|&source| ground.connects(Walker::Creature, source, point));
        let is_open = |point| if sources.is_empty() { survey.area.is_floor(point) } else { is_open(point) };
        let has_way_in = |&depth: &i64| AROUND.iter().any(|&side| is_open(shifted(cell, side, depth * BLOCK)));
        let outlook = |&(foe, lair): &(usize, Point)| {
            let (foe, apart) = (&survey.foes.all[foe], distance(cell, lair));
            let farthest = strikes.iter().copied().fold(foe.range.max(foe.pull), i64::max);
            let is_seen = apart <= farthest && ground.sees(cell, lair);
            Outlook {
                strikes: strikes.iter().filter(|&&strike| is_seen && apart <= strike).count(),
                is_in_range: is_seen && apart <= foe.range,
                pulls: is_seen && apart <= foe.pull,
                is_beyond_leash: foe.leash.is_some_and(|leash| apart > leash + foe.reach),
            }
        };
        let (mut blocked, mut remote) = (0, 0);
        let spawners = survey.encounter.directors.iter().flat_map(|director| {
            director.spawners.iter().map(move |spawner| (spawner, &director.definition.placement))
        });
        for (bit, (spawner, placement)) in spawners.take(MOST_SPAWNERS).enumerate() {
            let is_near = cell.compare_distance(spawner.pos, placement.min_distance).is_lt();
            blocked |= u32::from(is_near || (!spawner.covered && ground.sees(cell, spawner.pos))) << bit;
            remote |= u32::from(!cell.is_within(spawner.pos, placement.active_radius)) << bit;
        }
        let depth = if is_open(cell) { 0 } else { (1..4).find(has_way_in).unwrap_or(4) };
        Self { depth, lairs: survey.foes.lairs.iter().map(outlook).collect(), blocked, remote }
    }

    /// Higher is better. A point is worth a walk of eight blocks.
    fn promise(&self) -> i64 {
        let of_lair = |it: &Outlook| match (it.strikes > 0, it.is_in_range) {
            (true, false) => 6 + 4 * i64::from(it.is_beyond_leash) + i64::from(!it.pulls),
            (true, true) => 1,
            (false, _) => 0,
        };
        let shelter = if self.depth > 0 { 6 + self.depth } else { 0 };
        let of_lairs = self.lairs.iter().map(of_lair);
        let of_spawners = 4 * i64::from((self.blocked | self.remote).count_ones());
        shelter + of_lairs.clone().max().unwrap_or(0) + of_lairs.sum::<i64>() / 3 + of_spawners
    }
}

/// The party in two halves, on posts so far apart that a creature spends its time walking between them.
pub(super) fn far_apart(survey: &Survey) -> Vec<Tactic> {
    let (lineup, area) = (survey.lineup, &survey.area);
    let alternate = |team: &Team| [0, 1].map(|first| team.iter().copied().skip(first).step_by(2).gather::<Team>());
    let taunters = lineup.free.iter().copied().filter(|&id| lineup.players[id].skills.iter().any(|it| it.taunts));
    let with_rest = lineup.teams.iter().map(|team| [team.clone(), &lineup.free - team]);
    let mut halves: Vec<_> =
        [alternate(&lineup.free), alternate(&taunters.gather())].into_iter().chain(with_rest).collect();
    halves.retain(|halves| halves.iter().all(|half| !half.is_empty()));
    halves.dedup();

    let mut pairs = Vec::new();
    for tenths in [9, 12, 6] {
        for (centre, strike) in [lineup.origin(), survey.focal_point()].into_iter().flat_map(|centre| {
            lineup.strikes().into_iter().filter(|&strike| strike > 2 * survey.foes.reach()).map(move |it| (centre, it))
        }) {
            // A post that would be in a wall moves in toward the middle.
            let end = |part| {
                let radii = (1..=(strike * tenths / 20 / BLOCK).min(60)).rev();
                radii.filter_map(|radius| area.snap(on_circle(centre, radius * BLOCK, part, 8))).next()
            };
            let mut across: Vec<_> = (0..4).filter_map(|part| Some([end(part)?, end(part + 4)?])).collect();
            across.retain(|pair| area.ground.sees(pair[0], pair[1]) && !pairs.contains(pair));
            across.order_by_key(|pair| Reverse(distance(pair[0], pair[1])));
            pairs.extend(across.into_iter().take(2));
        }
    }
    let tactic = |[pair, split]: [usize; 2]| {
        let [one, other] =
            [0, 1].map(|side| Tactic::of(&halves[split][side], [Play::Walk(Walk::Post(pairs[pair][side]))]));
        survey.fitted(&survey.able_to_walk(one.and(&other)))
    };
    super::likeliest_first([pairs.len(), halves.len()], 120).into_iter().map(tactic).collect()
}
