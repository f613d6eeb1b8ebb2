//! LDtk's `.ldtk` projects, with their levels inside or in files of their own.

use aggro_sim::ground::Tile;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::editor::{Choice, MapResult, json_error_at, place_name, refuse};
use super::{Drawing, size_problem};
use crate::diagnostic::{Code, Problems};
use crate::location::Span;
use crate::sources::Sources;

const SAVE_AGAIN: &str = "open the project in LDtk 1.0 or later and save it again";

#[derive(Deserialize)]
struct Project {
    levels: Vec<Level>,
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Deserialize)]
struct World {
    identifier: String,
    levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    identifier: String,
    layer_instances: Option<Vec<Layer>>,
    external_rel_path: Option<String>,
}

#[derive(Deserialize)]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: usize,
    #[serde(rename = "__cHei")]
    height: usize,
    #[serde(rename = "__gridSize")]
    cell_size: std::num::NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    offset_y: f64,
    #[serde(rename = "intGridCsv", default)]
    cells: Vec<Cell>,
    #[serde(rename = "entityInstances", default)]
    entities: Vec<Entity>,
}

/// One byte each, so the cells take less room than their text whatever size the level claims.
#[derive(Deserialize)]
#[serde(from = "u32")]
struct Cell(Tile);

impl From<u32> for Cell {
    fn from(value: u32) -> Self {
        Self(if value == 0 { Tile::Floor } else { Tile::Wall })
    }
}

#[derive(Deserialize)]
struct Entity {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(rename = "__pivot")]
    pivot: [f64; 2],
    px: [f64; 2],
    width: f64,
    height: f64,
    #[serde(rename = "fieldInstances", default)]
    fields: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__value", default)]
    value: Value,
}

impl Entity {
    fn given_name(&self) -> Option<&str> {
        let field = self.fields.iter().find(|field| field.kind == "String" && field.name.eq_ignore_ascii_case("name"));
        field?.value.as_str().filter(|name| !name.trim().is_empty())
    }
}

/// `Ok(None)` when a level's own file could not be read, which is then among the `problems`.
pub(super) fn read(
    mut file: Span,
    level: &Choice,
    walls: &Choice,
    sources: &mut Sources,
    problems: &mut Problems,
) -> MapResult<Option<Drawing>> {
    let mut level = choose_level(parse(sources, file)?, level)?;
    if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
        let path = sources.path_from(file, path);
        let Some(own_file) = sources.read(&path, Some(start_of(file)), problems) else { return Ok(None) };
        (file, level) = (own_file, parse(sources, own_file)?);
    }
    draw(&level.layer_instances.unwrap_or_default(), walls, start_of(file), problems).map(Some)
}

fn start_of(file: Span) -> Span {
    Span { end: file.start, ..file }
}

fn parse<T: DeserializeOwned>(sources: &Sources, file: Span) -> MapResult<T> {
    let text = sources.text(file);
    serde_json::from_str(text).or_else(|error| {
        refuse(
            Code::Syntax,
            json_error_at(text, file, &error),
            format!("this is not what LDtk saves: {error}"),
            SAVE_AGAIN,
        )
    })
}

fn choose_level(Project { mut levels, worlds }: Project, choice: &Choice) -> MapResult<Level> {
    // Two worlds may each have a level of the same name.
    let has_several_worlds = worlds.len() > 1;
    for world in worlds {
        for mut level in world.levels {
            if has_several_worlds {
                level.identifier = format!("{}/{}", world.identifier, level.identifier);
            }
            levels.push(level);
        }
    }
    let names: Vec<_> = levels.iter().map(|level| level.identifier.as_str()).collect();
    let index = choice.among("level", &names)?;
    Ok(levels.swap_remove(index))
}

fn draw(layers: &[Layer], walls: &Choice, at: Span, problems: &mut Problems) -> MapResult<Drawing> {
    let grids: Vec<_> = layers.iter().filter(|layer| layer.kind == "IntGrid").collect();
    let names: Vec<_> = grids.iter().map(|layer| layer.name.as_str()).collect();
    let grid = grids[walls.among("IntGrid layer", &names)?];
    let Layer { name, width, height, cells, .. } = grid;
    if let Some(problem) = size_problem(*width, *height, at) {
        return Err(problem.into());
    }
    if cells.is_empty() || cells.len() != width * height {
        let message = format!("the layer `{name}` has {} cells, but is {width} × {height}", cells.len());
        return refuse(Code::BadValue, at, message, SAVE_AGAIN);
    }
    let rows = cells.chunks(*width).map(|row| row.iter().map(|cell| cell.0).collect()).collect();
    let mut drawing = Drawing { rows, ..Drawing::default() };
    drawing.check_for_floor(name, at, problems);

    let entities = || layers.iter().flat_map(|layer| layer.entities.iter().map(move |entity| (layer, entity)));
    let mut counts = std::collections::BTreeMap::<&str, usize>::new();
    entities().for_each(|(_, entity)| *counts.entry(&entity.identifier).or_default() += 1);
    for (layer, entity) in entities() {
        let x = entity.px[0] + (0.5 - entity.pivot[0]) * entity.width + layer.offset_x - grid.offset_x;
        let y = entity.px[1] + (0.5 - entity.pivot[1]) * entity.height + layer.offset_y - grid.offset_y;
        let centre = [x, y].map(|pixels| pixels / f64::from(grid.cell_size.get()));
        match entity.given_name() {
            Some(name) => drawing.add_place(name, centre),
            None if counts[entity.identifier.as_str()] == 1 => drawing.add_place(&entity.identifier, centre),
            None => drawing.repeated.extend([place_name(&entity.identifier)]),
        }
    }
    Ok(drawing)
}
