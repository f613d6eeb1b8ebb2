//! The points that have names.

use std::collections::BTreeMap;

use aggro_sim::ground::Point;

use crate::decode::Decoder;
use crate::diagnostic::{Code, Problem, Problems};
use crate::location::Span;
use crate::maps::Terrain;
use crate::order::{Gather, Order};
use crate::schema::NamedPoints;
use crate::tree::Node;

pub(crate) struct Places<'a> {
    /// `None` if the map could not be read.
    terrain: Option<&'a Terrain>,
    /// Those of the map's `places`.
    written: BTreeMap<String, Point>,
}

impl<'a> Places<'a> {
    pub(crate) fn read(
        scenario: &Node,
        terrain: Option<&'a Terrain>,
        decoder: &Decoder,
        problems: &mut Problems,
    ) -> Self {
        let node = terrain.and(scenario.get("map")).and_then(|map| map.get("places"));
        let points: NamedPoints = node.and_then(|node| decoder.decode(node, "places", problems)).unwrap_or_default();
        let written = points.0.into_iter().map(|(name, (x, y))| (name.value, Point { x: x.get(), y: y.get() }));
        Self { terrain, written: written.gather() }
    }

    pub(crate) fn find(&self, name: &str, span: Span, problems: &mut Problems) -> Option<Point> {
        let terrain = self.terrain?;
        if terrain.repeated.contains(name) {
            let problem =
                Problem::error(Code::Repeated, span, format!("several things on the map are called `{name}`"));
            return problems.fail(problem.help("give the one that you mean a name of its own in the editor"));
        }
        self.written.get(name).or(terrain.places.get(name)).copied().or_else(|| {
            let problem = Problem::error(Code::UnknownName, span, format!("no place is called `{name}`"));
            let problem = problem.help(match name {
                "spot" => {
                    "the spot that a `ground` cast has marked can be used only as At(\"spot\") or Away(\"spot\", 8)"
                }
                _ => "write (x, y), or name the place on the `map`",
            });
            let mut known: Vec<_> = terrain.places.keys().chain(self.written.keys()).map(String::as_str).collect();
            known.order();
            // Any single letter is near any other, so those are listed instead.
            problems.unknown(
                name,
                if name.chars().count() == 1 { problem.list(known) } else { problem.suggest(name, known) },
            )
        })
    }
}
