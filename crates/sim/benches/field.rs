//! What paths and sight cost on a square map with pillars, by its side.

use aggro_sim::ground::{DistanceFields, Goals, Map, Point, Tile, Walker};
use divan::{Bencher, black_box};

const SIDES: [i64; 3] = [64, 128, 512];

fn main() {
    divan::main();
}

fn hall(side: i64) -> Map {
    let tile = |x: i64, y: i64| if x % 10 >= 8 && y % 10 >= 8 { Tile::Wall } else { Tile::Floor };
    Map::new(&Vec::from_iter((0..side).map(|y| (0..side).map(|x| tile(x, y)).collect())))
}

fn centre(x: i64, y: i64) -> Point {
    Point { x: x * 1000 + 500, y: y * 1000 + 500 }
}

fn lead_across(fields: &DistanceFields, map: &Map, side: i64) -> Option<u32> {
    let (goals, from) = (Goals::from_slice(&[map.cell(centre(0, 0))]), map.cell(centre(side - 1, side - 1)));
    fields.lead(map, Walker::Creature, &goals, black_box(from)).map(|lead| lead.cost)
}

#[divan::bench(args = SIDES)]
fn grow_a_whole_field(bencher: Bencher, side: i64) {
    let map = hall(side);
    bencher.bench_local(|| lead_across(&DistanceFields::default(), &map, side));
}

#[divan::bench(args = SIDES)]
fn ask_a_grown_field(bencher: Bencher, side: i64) {
    let (map, fields) = (hall(side), DistanceFields::default());
    lead_across(&fields, &map, side);
    bencher.bench_local(|| lead_across(&fields, &map, side));
}

#[divan::bench(args = SIDES)]
fn see_across(bencher: Bencher, side: i64) {
    let map = hall(side);
    bencher.bench_local(|| map.sees(black_box(centre(0, 0)), centre(side - 1, 7)));
}

#[divan::bench(args = SIDES)]
fn prepare_the_map(side: i64) -> Map {
    hall(side)
}
