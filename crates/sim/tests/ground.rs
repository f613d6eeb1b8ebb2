//! Sight (G1) and paths (G2, G3) on random maps.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use aggro_sim::ground::{DistanceFields, Goals, Map, Point, Tile, Walker};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const SIDE: i64 = 12;
/// E, SE, S, SW, W, NW, N, NE.
const COMPASS: [Square; 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// A column and a row.
type Square = (i64, i64);

fn rows() -> impl Strategy<Value = Vec<Vec<Tile>>> {
    (4..24u32).prop_flat_map(|floors| {
        let tile = (0..floors + 4).prop_map(move |draw| match draw.checked_sub(floors) {
            None => Tile::Floor,
            Some(0) => Tile::Pit,
            Some(1) => Tile::Ledge,
            Some(_) => Tile::Wall,
        });
        vec(vec(tile, SIDE as usize), SIDE as usize)
    })
}

/// Mostly on edges, corners and centres, where lines pass through exact corners.
fn point() -> impl Strategy<Value = Point> {
    let coordinate = || {
        let within = prop_oneof![4 => select(&[0, 0, 0, 500, 500, 1, 999][..]), 1 => 0..1000i64];
        (0..=SIDE, within).prop_map(|(cell, within)| cell * 1000 + within)
    };
    (coordinate(), coordinate()).prop_map(|(x, y)| Point { x, y })
}

fn centre((x, y): Square) -> Point {
    Point { x: x * 1000 + 500, y: y * 1000 + 500 }
}

/// G2, written from the rule and sharing nothing with the map.
struct Plain<'a>(&'a [Vec<Tile>], Walker);

impl Plain<'_> {
    fn is_open(&self, (x, y): Square) -> bool {
        let tile = self.0.get(y as usize).and_then(|row| row.get(x as usize));
        matches!((tile, self.1), (Some(Tile::Floor), _) | (Some(Tile::Ledge), Walker::Member))
    }

    /// G1: the squares that a line meets, found from the moments at which it is on an edge, and just after them.
    fn is_clear(&self, from: Point, to: Point, is_open: impl Fn(Square) -> bool, open_sides: usize) -> bool {
        let way = to - from;
        let whole = 2 * way.x.abs().max(1) * way.y.abs().max(1);
        let at = |moment: i64| {
            let part = |start: i64, way: i64| (start * whole + way * moment).div_euclid(1000 * whole);
            (part(from.x, way.x), part(from.y, way.y))
        };
        let edges = |start: i64, way: i64| {
            (0..=SIDE + 1).filter_map(move |edge| ((edge * 1000 - start) * whole).checked_div(way))
        };
        let crossings = edges(from.x, way.x).chain(edges(from.y, way.y)).filter(|moment| (0..whole).contains(moment));
        let mut moments: Vec<_> = crossings.map(|moment| moment + 1).chain([0, whole - 1, whole]).collect();
        moments.sort();
        is_open(at(0))
            && moments.windows(2).map(|pair| (at(pair[0]), at(pair[1]))).all(|(last, next)| {
                let sides = [(last.0, next.1), (next.0, last.1)].into_iter().filter(|&side| is_open(side));
                is_open(next) && sides.count() >= open_sides
            })
    }

    fn lets_sight_pass(&self, (x, y): Square) -> bool {
        self.0.get(y as usize).and_then(|row| row.get(x as usize)).is_some_and(|&tile| tile != Tile::Wall)
    }

    fn steps(&self, (x, y): Square) -> impl Iterator<Item = (Square, u32)> {
        COMPASS
            .into_iter()
            .filter(move |(dx, dy)| [(x + dx, y + dy), (x + dx, y), (x, y + dy)].iter().all(|&at| self.is_open(at)))
            .map(move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { 70 } else { 99 }))
    }

    fn dijkstra(&self, goal: Square) -> BTreeMap<Square, u32> {
        let (mut costs, mut pending) = (BTreeMap::new(), BinaryHeap::from([Reverse((0, goal))]));
        while let Some(Reverse((cost, square))) = pending.pop() {
            if *costs.entry(square).or_insert(u32::MAX) > cost {
                costs.insert(square, cost);
                pending.extend(self.steps(square).map(|(next, step)| Reverse((cost + step, next))));
            }
        }
        costs
    }

    /// The cost, the index of the nearest goal and the next square, given each goal's costs.
    fn lead(&self, costs: &[BTreeMap<Square, u32>], from: Square) -> Option<(u32, usize, Square)> {
        let (cost, goal) =
            costs.iter().enumerate().filter_map(|(goal, costs)| Some((*costs.get(&from)?, goal))).min()?;
        let next = self.steps(from).find(|(next, step)| costs[goal][next] + step == cost);
        Some((cost, goal, next.map_or(from, |(next, _)| next)))
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn sight_and_walkable_lines_are_symmetric(rows in rows(), points in vec(point(), 40)) {
        let map = Map::new(&rows);
        for (index, &one) in points.iter().enumerate() {
            for &other in &points[..index] {
                let clear = |from, to| (map.sees(from, to), map.can_walk_straight(Walker::Creature, from, to));
                prop_assert_eq!(clear(one, other), clear(other, one), "{:?} and {:?}", one, other);
            }
        }
    }

    #[test]
    fn sight_and_walkable_lines_follow_the_rule(rows in rows(), points in vec(point(), 30)) {
        let (map, plain) = (Map::new(&rows), Plain(&rows, Walker::Creature));
        for (&from, &to) in points.iter().flat_map(|from| points.iter().map(move |to| (from, to))) {
            let sees = plain.is_clear(from, to, |square| plain.lets_sight_pass(square), 1);
            let walks = plain.is_clear(from, to, |square| plain.is_open(square), 2);
            let found = (map.sees(from, to), map.can_walk_straight(Walker::Creature, from, to));
            prop_assert_eq!(found, (sees, walks), "from {:?} to {:?}", from, to);
        }
    }

    #[test]
    fn a_lazy_field_leads_like_a_whole_one_and_like_dijkstra(
        mut rows in rows(),
        goals in vec((0..SIDE, 0..SIDE), 1..4),
        starts in vec((0..SIDE, 0..SIDE), 30),
        walker in select(&[Walker::Member, Walker::Creature][..]),
    ) {
        goals.iter().for_each(|&(x, y)| rows[y as usize][x as usize] = Tile::Floor);
        let (map, plain) = (Map::new(&rows), Plain(&rows, walker));
        let costs: Vec<_> = goals.iter().map(|&goal| plain.dijkstra(goal)).collect();
        let cells: Goals = goals.iter().map(|&goal| map.cell(centre(goal))).collect();
        let lead = |fields: &DistanceFields, from| {
            let lead = fields.lead(&map, walker, &cells, map.cell(centre(from)))?;
            let next = map.centre(lead.next);
            Some((lead.cost, lead.goal, (next.x / 1000, next.y / 1000)))
        };
        let (growing, whole) = (DistanceFields::default(), DistanceFields::default());
        // Only a whole field can tell that the rim is out of reach.
        prop_assert_eq!(lead(&whole, (-1, -1)), None);
        for from in starts {
            let expected = plain.lead(&costs, from);
            let connects = cells.iter().any(|&goal| map.connects(walker, map.cell(centre(from)), goal));
            prop_assert_eq!(connects, expected.is_some(), "from {:?}", from);
            prop_assert_eq!(lead(&whole, from), expected, "whole, from {:?}", from);
            if connects {
                prop_assert_eq!(lead(&DistanceFields::default(), from), expected, "fresh, from {:?}", from);
                prop_assert_eq!(lead(&growing, from), expected, "growing, from {:?}", from);
            }
        }
    }
}
