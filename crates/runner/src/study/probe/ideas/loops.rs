//! Ways to keep walking: round an island, round the room, in a circle, or straight back.

use std::collections::BTreeSet;

use aggro_data::order::Order;
use aggro_sim::ground::{Map, Point, Tile};

use super::super::area::{AROUND, BLOCK, bounds, distance, shifted};
use super::super::tactic::{Landmark, Play, Walk};
use super::{Idea, Survey, interleaved, likeliest_first, on_circle};

const MOST_ISLANDS: usize = 16;
/// Anything larger is the map's own rock.
const LARGEST_ISLAND: usize = 4000;

type Ring = (Landmark, Vec<Point>);

pub(super) fn ideas(survey: &Survey) -> Vec<Idea> {
    let islands = survey.area.ground.map().map(|map| round_islands(survey, map)).unwrap_or_default();
    let mut rings = interleaved(&[islands, round_the_room(survey), circles(survey)], &[3, 1, 2]);
    for (_, points) in &mut rings {
        points.dedup();
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
    }
    rings.retain(|(_, points)| points.len() > 2);
    let (reach, origin) = (survey.foes.reach(), survey.lineup.origin());
    let pursuits = [Some(reach + 3 * BLOCK), None, Some(reach + 3 * BLOCK / 2), Some(reach + 7 * BLOCK)];
    let circuit = |[ring, pursuit, way]: [usize; 3]| {
        let (round, mut points) = rings[ring].clone();
        if way == 1 {
            points.reverse();
        }
        let nearest = (0..points.len()).min_by_key(|&index| distance(origin, points[index]));
        points.rotate_left(nearest.unwrap_or(0));
        Walk::Circuit { points, round, pursuit: pursuits[pursuit] }
    };
    let circuits = likeliest_first([rings.len(), pursuits.len(), 2], 1000).into_iter().map(circuit);
    let longest = survey.lineup.free_players().map(|player| player.range).max().unwrap_or(0);
    let gaps = [longest, reach + 2 * BLOCK, longest / 2].into_iter().filter(|&gap| reach < gap && gap <= longest);
    gaps.map(Walk::KeepAway).chain(circuits).map(|walk| vec![Play::Walk(walk)]).collect()
}

/// The cells that stick out farthest toward each corner, or with `step` 1 also toward each side, moved out by `margin`.
fn outline(survey: &Survey, cells: &[Point], step: usize, margin: i64) -> Option<Vec<Point>> {
    let (low, high) = bounds(cells.iter().copied());
    let middle = Point { x: low.x.midpoint(high.x), y: low.y.midpoint(high.y) };
    let farthest = |&(across, down): &(i64, i64)| {
        let cell = cells.iter().max_by_key(|cell| (cell.x * across + cell.y * down, -distance(middle, **cell)))?;
        survey.area.snap(shifted(*cell, (across, down), margin))
    };
    AROUND.iter().cycle().skip(1).take(8).step_by(step).map(farthest).collect()
}

fn round_islands(survey: &Survey, map: &Map) -> Vec<Ring> {
    let mut islands = islands(survey, map);
    let (origin, focus) = (survey.lineup.origin(), survey.focal_point());
    islands.order_by_key(|cells| {
        let nearest = |point| cells.iter().map(|&cell| distance(point, cell)).min().unwrap_or(0);
        nearest(origin) + nearest(focus) - 2 * BLOCK * (cells.len() as i64).isqrt().min(8)
    });
    islands.truncate(MOST_ISLANDS);
    let shapes = [(2, BLOCK), (2, 2 * BLOCK), (1, BLOCK), (1, 4 * BLOCK)];
    let ring = |[island, shape]: [usize; 2]| {
        let (cells, (step, margin)) = (&islands[island], shapes[shape]);
        let (low, high) = bounds(cells.iter().copied());
        let middle = Point { x: low.x.midpoint(high.x), y: low.y.midpoint(high.y) };
        Some((Landmark::Island(map.tile(cells[0]), middle), outline(survey, cells, step, margin)?))
    };
    likeliest_first([islands.len(), shapes.len()], usize::MAX).into_iter().filter_map(ring).collect()
}

/// The patches of wall, pit or ledge that touch the area and have floor all round them.
fn islands(survey: &Survey, map: &Map) -> Vec<Vec<Point>> {
    let (width, height) = map.size();
    let is_on_map = |cell: Point| {
        (0..i64::from(width) * BLOCK).contains(&cell.x) && (0..i64::from(height) * BLOCK).contains(&cell.y)
    };
    let (mut seen, mut islands) = (BTreeSet::new(), Vec::new());
    let shores = survey.area.cells.iter().flat_map(|&cell| [cell, shifted(cell, (1, 0), BLOCK)]);
    for first in shores.filter(|&cell| map.tile(cell) != Tile::Floor) {
        let (mut cells, mut next, mut is_island) = (vec![first], 0, true);
        let mut own = BTreeSet::from([(first.x, first.y)]);
        while let Some(&cell) = cells.get(next).filter(|_| is_island) {
            // A patch that was given up on earlier is no island, and so nor is one that joins it.
            is_island = is_on_map(cell) && cells.len() <= LARGEST_ISLAND && !seen.contains(&(cell.x, cell.y));
            let beside = AROUND.map(|side| shifted(cell, side, BLOCK));
            cells.extend(beside.into_iter().filter(|&it| map.tile(it) != Tile::Floor && own.insert((it.x, it.y))));
            next += 1;
        }
        seen.extend(own);
        if is_island {
            islands.push(cells);
        }
    }
    islands
}

fn round_the_room(survey: &Survey) -> Vec<Ring> {
    let (area, mut rings) = (&survey.area, Vec::new());
    for centre in [survey.focal_point(), survey.lineup.origin()].into_iter().filter(|_| area.ground.map().is_some()) {
        for (radius, must_see) in [(40, false), (40, true), (14, true)] {
            let is_in_room = |&cell: &Point| {
                distance(centre, cell) <= radius * BLOCK
                    && area.is_floor(cell)
                    && (!must_see || area.ground.sees(centre, cell))
            };
            let cells: Vec<_> = area.cells.iter().copied().filter(is_in_room).collect();
            for ring in
                [0, -BLOCK].into_iter().filter_map(|margin| Some((Landmark::Room, outline(survey, &cells, 2, margin)?)))
            {
                if !rings.contains(&ring) {
                    rings.push(ring);
                }
            }
        }
    }
    rings
}

fn circles(survey: &Survey) -> Vec<Ring> {
    let centres = [survey.focal_point(), survey.lineup.origin()];
    let within_leash = survey.foes.all.first().and_then(|foe| foe.leash).map_or(36 * BLOCK, |leash| leash - 2 * BLOCK);
    let radii = [10 * BLOCK, 16 * BLOCK, 6 * BLOCK, 24 * BLOCK, within_leash.min(36 * BLOCK), 4 * BLOCK];
    let circle = |[radius, centre]: [usize; 2]| {
        let points = (0..8).map(|part| survey.area.snap(on_circle(centres[centre], radii[radius], part, 8)));
        Some((Landmark::Spot(centres[centre]), points.collect::<Option<_>>()?))
    };
    likeliest_first([radii.len(), centres.len()], usize::MAX).into_iter().filter_map(circle).collect()
}
