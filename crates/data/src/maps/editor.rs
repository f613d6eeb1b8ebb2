//! What the maps of Tiled and LDtk share: choosing a layer or a level, and naming places.

use aggro_sim::ground::{Point, Tile};

use super::Drawing;
use crate::diagnostic::{Code, Problem, Problems};
use crate::location::Span;
use crate::schema::Text;

/// Boxed because a problem is large and rare.
pub(super) type MapResult<T> = Result<T, Box<Problem>>;

pub(super) fn refuse<T>(code: Code, at: Span, message: impl Into<String>, help: &str) -> MapResult<T> {
    Err(Problem::error(code, at, message).help(help).into())
}

/// Where in `file`, which has this `text`, reading it as JSON failed.
pub(super) fn json_error_at(text: &str, file: Span, error: &serde_json::Error) -> Span {
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let start = text.floor_char_boundary(line_start + error.column().saturating_sub(1)) as u32;
    Span { start, end: start, ..file }
}

/// A field of `map` that picks one of several things in the file.
pub(super) struct Choice<'a> {
    field: &'static str,
    written: Option<&'a Text>,
    /// Names that need not be written.
    usual: &'static [&'static str],
    file: Span,
}

impl<'a> Choice<'a> {
    pub(super) fn walls(written: Option<&'a Text>, file: Span) -> Self {
        Self { field: "walls", written, usual: &["walls", "collision", "collisions"], file }
    }

    pub(super) fn level(written: Option<&'a Text>, file: Span) -> Self {
        Self { field: "level", written, usual: &[], file }
    }

    /// An index into `names`, which are the names of the file's things of this `kind`.
    pub(super) fn among(&self, kind: &str, names: &[&str]) -> MapResult<usize> {
        if names.is_empty() {
            return refuse(Code::BadValue, self.file, format!("this map has no {kind}"), "add one in the editor");
        }
        let fits = |name: &str| match self.written {
            Some(written) => written.value == name,
            None => names.len() == 1 || self.is_usual(name),
        };
        let fitting: Vec<_> = (0..names.len()).filter(|&index| fits(names[index])).collect();
        match (fitting.as_slice(), self.written) {
            (&[index], _) => Ok(index),
            ([], Some(name)) => {
                let problem =
                    Problem::error(Code::UnknownName, name.span, format!("no {kind} is called `{}`", name.value));
                Err(problem.list(names.iter().copied()).into())
            }
            (_, Some(name)) => {
                let message = format!("more than one {kind} is called `{}`", name.value);
                refuse(Code::Repeated, name.span, message, "rename one of them in the editor")
            }
            (_, None) => Err(self.needed(kind, names)),
        }
    }

    /// The error that asks for the field to be written.
    pub(super) fn needed(&self, kind: &str, names: &[&str]) -> Box<Problem> {
        let message = format!("this map has several {kind}s: choose one with `{}: \"…\"`", self.field);
        Problem::error(Code::MissingField, self.file, message).list(names.iter().copied()).into()
    }

    pub(super) fn is_written(&self) -> bool {
        self.written.is_some()
    }

    pub(super) fn is_usual(&self, name: &str) -> bool {
        self.usual.iter().any(|usual| usual.eq_ignore_ascii_case(name))
    }
}

impl Drawing {
    /// Warns if every cell is a wall, as happens when the layer that is taken for the walls is the ground.
    pub(super) fn check_for_floor(&self, layer: &str, at: Span, problems: &mut Problems) {
        if self.rows.iter().flatten().all(|&tile| tile == Tile::Wall) {
            let message = format!("the layer `{layer}` is taken for the walls, and makes the whole map wall");
            let help =
                "name the layer that holds only the walls, with `walls: \"…\"`; in Tiled it may be an object layer";
            problems.add(Problem::warning(Code::DoubtfulMap, at, message).help(help));
        }
    }

    /// Editors let names repeat, so that is an error only once a scenario uses the name.
    pub(super) fn add_place(&mut self, name: &str, blocks: [f64; 2]) {
        let name = place_name(name);
        // Anything this far away is outside the map anyway, and must not overflow later.
        let [x, y] = blocks.map(|value| (value.clamp(-1e5, 1e5) * 1000.0).round() as i64);
        if self.places.remove(&name).is_some() || self.repeated.contains(&name) {
            self.repeated.insert(name);
        } else {
            self.places.insert(name, Point { x, y });
        }
    }
}

pub(super) fn place_name(written: &str) -> String {
    written.split_whitespace().collect::<Vec<_>>().join("_")
}
