//! Maps, from `rows` or from a file, with their named places.

mod moving_ai;
mod rows;

use std::collections::BTreeMap;
use std::sync::Arc;

use aggro_sim::world::{Ground, Map, Point, Tile};

use crate::build::check_label;
use crate::decode::Decoder;
use crate::diagnostic::{Problem, Problems};
use crate::layers::Data;
use crate::records::{MapRecord, Text};
use crate::source::Span;
use crate::tree::Node;

#[derive(Default)]
pub(crate) struct Terrain {
    pub(crate) ground: Ground,
    pub(crate) places: BTreeMap<String, Point>,
}

/// What each format is read into.
#[derive(Default)]
struct Drawing {
    rows: Vec<Vec<Tile>>,
    places: BTreeMap<String, Point>,
}

impl Data {
    /// `node` is the scenario's `map`, if it has one.
    pub(crate) fn read_terrain(&mut self, node: Option<&Node>) -> Option<Arc<Terrain>> {
        let Some(node) = node else { return Some(Arc::default()) };
        let record: MapRecord = Decoder::new(&self.registries).decode(node, "map", &mut self.problems)?;
        let Drawing { rows, mut places } = match (&record.rows, &record.file) {
            (Some(rows), None) => rows::read(rows, &mut self.problems)?,
            (None, Some(file)) => self.read_map_file(file)?,
            (Some(rows), Some(file)) => {
                let problem = Problem::error(
                    "bad-value",
                    file.span.or_later(rows.span),
                    "a map has `rows` or a `file`, not both",
                );
                return self.problems.fail(problem.help("clear the inherited one with `rows: None` or `file: None`"));
            }
            (None, None) => {
                let problem = Problem::error("missing-field", node.span, "a map needs `rows` or a `file`");
                return self.problems.missing(&["rows", "file"], problem.help("for open ground, leave `map` out"));
            }
        };
        for (name, (x, y)) in record.places.iter() {
            check_label(name, name.span, &mut self.problems);
            if places.insert(name.value.clone(), Point { x: x.get(), y: y.get() }).is_some() {
                let problem =
                    Problem::error("repeated", name.span, format!("the map already has a place `{}`", name.value));
                self.problems.add(problem.help("rename one of the two"));
            }
        }
        Some(Arc::new(Terrain { ground: Ground::Map(Arc::new(Map::new(&rows))), places }))
    }

    fn read_map_file(&mut self, file: &Text) -> Option<Drawing> {
        let span = self.sources.read(&self.sources.path_from(file.span, file), Some(file.span), &mut self.problems)?;
        moving_ai::read(self.sources.text(span), span, &mut self.problems)
    }
}

fn check_size(width: usize, height: usize, span: Span, problems: &mut Problems) -> Option<()> {
    let message = format!("a map of {width} × {height} goes past the limit of 2048 × 2048");
    if width.max(height) <= Map::LARGEST { Some(()) } else { problems.fail(Problem::error("limit", span, message)) }
}
