//! Maps, from `rows` or from a file, with their named places.

mod editor;
mod ldtk;
mod moving_ai;
mod rows;
mod tiled;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use aggro_sim::ground::{Ground, Map, Point, Tile};

use self::editor::{Choice, refuse};
use crate::decode::Decoder;
use crate::diagnostic::{Code, Problem, Problems};
use crate::location::Span;
use crate::names::check_label;
use crate::registries::Registries;
use crate::schema::{MapRecord, Text};
use crate::sources::Sources;
use crate::tree::Node;

#[derive(Default)]
pub(crate) struct Terrain {
    pub(crate) ground: Ground,
    /// Those that the drawing names. The ones in `places` may be formulas, so each build reads them for itself.
    pub(crate) places: BTreeMap<String, Point>,
    /// Names that an editor's map gives to several things.
    pub(crate) repeated: BTreeSet<String>,
}

/// What each format is read into.
#[derive(Default)]
struct Drawing {
    rows: Vec<Vec<Tile>>,
    places: BTreeMap<String, Point>,
    repeated: BTreeSet<String>,
}

/// `node` is the scenario's `map`, if it has one.
pub(crate) fn read(
    node: Option<&Node>,
    registries: &Registries,
    sources: &mut Sources,
    problems: &mut Problems,
) -> Option<Arc<Terrain>> {
    let Some(node) = node else { return Some(Arc::default()) };
    let record: MapRecord = Decoder::new(registries, None).decode(node, "map", problems)?;
    check_editor_fields(&record, problems);
    let Drawing { rows, places, repeated } = match (&record.rows, &record.file) {
        (Some(rows), None) => rows::read(rows, problems)?,
        (None, Some(file)) => read_file(file, &record, sources, problems)?,
        (Some(rows), Some(file)) => {
            let problem =
                Problem::error(Code::BadValue, file.span.or_later(rows.span), "a map has `rows` or a `file`, not both");
            return problems.fail(problem.help("clear the inherited one with `rows: None` or `file: None`"));
        }
        (None, None) if node.get("places").is_some() => Drawing::default(),
        (None, None) => {
            let problem = Problem::error(Code::MissingField, node.span, "a map needs `rows`, a `file` or `places`");
            return problems.missing(&["rows", "file"], problem.help("for open ground, leave `map` out"));
        }
    };
    for (name, _) in record.places.iter() {
        check_label(name, name.span, problems);
        if places.contains_key(&name.value) {
            let problem =
                Problem::error(Code::Repeated, name.span, format!("the map already has a place `{}`", name.value));
            problems.add(problem.help("rename one of the two"));
        }
    }
    let is_open = record.rows.is_none() && record.file.is_none();
    let ground = if is_open { Ground::Open } else { Ground::Map(Arc::new(Map::new(&rows))) };
    Some(Arc::new(Terrain { ground, places, repeated }))
}

fn read_file(file: &Text, record: &MapRecord, sources: &mut Sources, problems: &mut Problems) -> Option<Drawing> {
    let span = sources.read(&sources.path_from(file.span, file), Some(file.span), problems)?;
    let walls = Choice::walls(record.walls.as_ref(), file.span);
    let level = Choice::level(record.level.as_ref(), file.span);
    // Neither of these starts a Moving AI map, which may have any ending.
    let is_from_an_editor = sources.text(span).trim_start().starts_with(['<', '{']);
    let outcome = match (extension(record).as_str(), is_from_an_editor) {
        ("tmx" | "tmj", _) | ("xml" | "json", true) => tiled::read(span, &walls, sources, problems).map(Some),
        ("ldtk", _) => ldtk::read(span, &level, &walls, sources, problems),
        (_, true) => {
            let help = "a map from Tiled ends in .tmx or .tmj, and a project from LDtk in .ldtk";
            refuse(Code::BadValue, file.span, "this file's ending does not say which editor it is from", help)
        }
        (_, false) => Ok(moving_ai::read(sources.text(span), span, problems)),
    };
    outcome.unwrap_or_else(|problem| problems.fail(*problem))
}

/// In lower case, and empty without a `file`.
fn extension(record: &MapRecord) -> String {
    let parts = record.file.as_ref().and_then(|file| file.rsplit_once('.'));
    parts.map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
}

fn check_editor_fields(record: &MapRecord, problems: &mut Problems) {
    let extension = extension(record);
    let walls = ("walls", &record.walls, "Tiled or LDtk", &["tmx", "tmj", "xml", "json", "ldtk"][..]);
    for (field, value, editors, formats) in [walls, ("level", &record.level, "LDtk", &["ldtk"])] {
        if let Some(value) = value.as_ref().filter(|_| !formats.contains(&extension.as_str())) {
            let message = format!("`{field}` is only for a map from {editors}");
            let help = format!("leave it out, or clear an inherited one with `{field}: None`");
            problems.add(Problem::error(Code::BadValue, value.span, message).help(help));
        }
    }
}

fn size_problem(width: usize, height: usize, span: Span) -> Option<Problem> {
    let message = format!("a map of {width} × {height} goes past the limit of {0} × {0}", Map::LARGEST);
    (width.max(height) > Map::LARGEST).then(|| Problem::error(Code::Limit, span, message).help("crop it to the fight"))
}

fn check_size(width: usize, height: usize, span: Span, problems: &mut Problems) -> Option<()> {
    size_problem(width, height, span).map_or(Some(()), |problem| problems.fail(problem))
}
