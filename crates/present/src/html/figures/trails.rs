//! The paths that actors have walked, drawn on the map.

use std::fmt::Write;

use aggro_runner::study::probe::anatomy::Anatomy;
use aggro_runner::study::probe::bounds;
use aggro_sim::encounter::{ActorId, Encounter, Name};
use aggro_sim::ground::{Map, Point, Tile};
use maud::{Markup, html};

use crate::html::colours;
use crate::words::number;

/// A map up to this size is shown whole. Of a larger one, only the part that is walked on is shown, with this margin.
const SMALL_MAP: u32 = 64;
const MARGIN: i64 = 5;
/// A wider view draws only every so many cells, to keep the page small.
const MOST_CELLS_ACROSS: i64 = 400;
const MOST_TOLD_APART: usize = 8;
const TILES: [(Tile, &str); 3] = [(Tile::Wall, "wall"), (Tile::Pit, "pit"), (Tile::Ledge, "ledge")];

/// Several runs of one encounter, all drawn to the same view so that they can be compared.
pub(crate) struct Atlas<'a> {
    encounter: &'a Encounter,
    /// The corners of the view, in whole blocks.
    low: (i64, i64),
    high: (i64, i64),
}

impl<'a> Atlas<'a> {
    pub(crate) fn new<'r>(encounter: &'a Encounter, runs: impl Iterator<Item = &'r Anatomy>) -> Self {
        let walked = runs.flat_map(|run| &run.trails).flat_map(|trail| trail.points.iter().copied());
        let (low, high) = bounds(walked.chain(spawners(encounter)));
        let low = (low.x.div_euclid(1000) - MARGIN, low.y.div_euclid(1000) - MARGIN);
        let high = (high.x.div_euclid(1000) + 1 + MARGIN, high.y.div_euclid(1000) + 1 + MARGIN);
        let (low, high) = match encounter.ground.map().map(Map::size) {
            Some((width, height)) if width.max(height) <= SMALL_MAP => ((0, 0), (width.into(), height.into())),
            Some((width, height)) => {
                ((low.0.max(0), low.1.max(0)), (high.0.min(width.into()), high.1.min(height.into())))
            }
            None => (low, high),
        };
        Self { encounter, low, high }
    }

    /// The ground, which all the drawings share. It must be on the page once.
    pub(crate) fn definitions(&self) -> Markup {
        html! {
            svg.definitions aria-hidden="true" { defs { g #ground {
                @if let Some(map) = self.encounter.ground.map() {
                    @for (tile, class) in TILES { path class={ "tile " (class) } d=(self.outline(map, tile)) {} }
                }
            } } }
        }
    }

    /// A rectangle for each stretch of such tiles in a row.
    fn outline(&self, map: &Map, tile: Tile) -> String {
        let (mut path, step) = (String::new(), 1 + self.span() / MOST_CELLS_ACROSS);
        for y in (self.low.1..self.high.1).step_by(step as usize) {
            let columns = (self.low.0..self.high.0).step_by(step as usize);
            let row: Vec<_> = columns.map(|x| (x, map.tile(Point { x: x * 1000, y: y * 1000 }) == tile)).collect();
            for stretch in row.chunk_by(|one, other| one.1 == other.1).filter(|stretch| stretch[0].1) {
                let width = stretch.len() as i64 * step;
                _ = write!(path, "M{} {y}h{width}v{step}h-{width}z", stretch[0].0);
            }
        }
        path
    }

    fn span(&self) -> i64 {
        (self.high.0 - self.low.0).max(self.high.1 - self.low.1)
    }

    pub(crate) fn drawing(&self, run: &Anatomy) -> Markup {
        let (width, height) = (self.high.0 - self.low.0, self.high.1 - self.low.1);
        let view = format!("{} {} {width} {height}", self.low.0, self.low.1);
        let (radius, blocks) = (self.span() as f64 / 80.0, |along: i64| number(along as f64 / 1000.0, 2));
        html! {
            svg.trails viewBox=(view) role="img" aria-label="The paths that are walked, from above" {
                rect.floor x=(self.low.0) y=(self.low.1) width=(width) height=(height) {}
                use href="#ground" {}
                @for spawner in spawners(self.encounter) {
                    @let cross = format!("m-{radius} -{radius}l{0} {0}m0 -{0}l-{0} {0}", 2.0 * radius);
                    path.spawner d={ "M" (blocks(spawner.x)) " " (blocks(spawner.y)) (cross) } {}
                }
                // The members come last, and so lie on top.
                @for (id, trail) in run.trails.iter_enumerated().rev() {
                    @let (class, style) = self.look_of(id);
                    g class=(class) style=(style) {
                        title { (self.encounter.spell(self.encounter.declared[id].0)) }
                        polyline points={ @for it in &trail.points { (blocks(it.x)) "," (blocks(it.y)) " " } } {}
                        @for (end, class) in [(trail.points.first(), "start"), (trail.points.last(), "end")] {
                            @let radius = if class == "end" { 0.7 * radius } else { radius };
                            @if let Some(end) = end { circle class=(class) cx=(blocks(end.x)) cy=(blocks(end.y)) r=(number(radius, 2)) {} }
                        }
                    }
                }
            }
        }
    }

    /// Its class and its style. In a large party, the copies of one name share a colour.
    fn look_of(&self, id: ActorId) -> (&'static str, String) {
        let Encounter { members, declared, .. } = self.encounter;
        if id.index() >= usize::from(*members) {
            return ("trail creature", "--trail: var(--ink)".to_owned());
        }
        let first_copy = declared.position(|(name, _)| name.family == declared[id].0.family).unwrap_or(id);
        let wearer = if usize::from(*members) > MOST_TOLD_APART { first_copy } else { id };
        ("trail", format!("--trail: {}", colours::of_member(wearer.index())))
    }

    pub(crate) fn key(&self) -> Markup {
        let encounter = self.encounter;
        let is_small = usize::from(encounter.members) <= MOST_TOLD_APART;
        let members = encounter.declared.iter_enumerated().take(encounter.members.into());
        let spell =
            |name: Name| if is_small { encounter.spell(name) } else { encounter.families[name.family].name.clone() };
        let mut entries: Vec<_> = members.map(|(id, &(name, _))| (self.look_of(id), spell(name))).collect();
        entries.dedup();
        if encounter.declared.len() > encounter.members.into() {
            entries.push((self.look_of(ActorId::new(encounter.members.into())), "creatures".to_owned()));
        }
        let tiles = TILES
            .iter()
            .filter(|(tile, _)| encounter.ground.map().is_some_and(|map| !self.outline(map, *tile).is_empty()));
        html! {
            p.note.trail-key {
                @for ((class, style), name) in entries { span { i class=(class) style=(style) {} (name) } " " }
                @for (_, name) in tiles { span { i class={ "tile " (name) } {} (name) } " " }
                span { "○ start" } " " span { "● end" }
                @if spawners(encounter).next().is_some() { " " span { "× spawner" } }
            }
        }
    }
}

fn spawners(encounter: &Encounter) -> impl Iterator<Item = Point> {
    encounter.directors.iter().flat_map(|director| &director.spawners).map(|spawner| spawner.pos)
}
