//! What the maps of Tiled and LDtk share: choosing a layer or a level, and naming places.

use aggro_sim::ground::Point;

use super::Drawing;
use crate::diagnostic::{Code, Problem};
use crate::location::Span;
use crate::schema::Text;

/// Boxed because a problem is large and rare.
pub(super) type MapResult<T> = Result<T, Box<Problem>>;

pub(super) fn refuse<T>(code: Code, at: Span, message: impl Into<String>, help: &str) -> MapResult<T> {
    Err(Problem::error(code, at, message).help(help).into())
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
            None => names.len() == 1 || self.usual.iter().any(|usual| usual.eq_ignore_ascii_case(name)),
        };
        let fitting: Vec<_> = (0..names.len()).filter(|&index| fits(names[index])).collect();
        let problem = match (fitting.as_slice(), self.written) {
            (&[index], _) => return Ok(index),
            ([], Some(name)) => {
                Problem::error(Code::UnknownName, name.span, format!("no {kind} is called `{}`", name.value))
            }
            (_, Some(name)) => {
                let message = format!("more than one {kind} is called `{}`", name.value);
                return refuse(Code::Repeated, name.span, message, "rename one of them in the editor");
            }
            (_, None) => {
                let message = format!("this map has several {kind}s: choose one with `{}: \"…\"`", self.field);
                Problem::error(Code::MissingField, self.file, message)
            }
        };
        Err(problem.list(names.iter().copied()).into())
    }
}

impl Drawing {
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
