//! How Tiled draws a tile that is placed as an object, which its tileset decides.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::files::Companions;
use super::outline::{Element, Outline};
use crate::diagnostic::{Code, Problem, Problems};
use crate::maps::editor::MapResult;
use crate::order::Gather;

/// The bits of a `gid` that do not say how the tile is flipped.
pub(super) const TILE_NUMBER: u32 = 0x0fff_ffff;

/// The tilesets of one map or template, by the number of their first tile.
pub(super) struct Tilesets {
    file: Rc<Outline>,
    /// The index of each one's element, and the tileset once an object has needed it.
    by_first_tile: BTreeMap<u32, (usize, Option<Tileset>)>,
    /// In pixels. A tile of which nothing is known is taken to fill one of the map's cells.
    cell: [f64; 2],
}

/// All lengths are in pixels.
struct Tileset {
    /// The point of a tile that lies at the object's position, as shares of its size from the top left.
    anchor: [f64; 2],
    offset: [f64; 2],
    tile_size: [f64; 2],
    /// In a collection of images, each tile has its own size.
    own_sizes: BTreeMap<u32, [f64; 2]>,
}

impl Tilesets {
    pub(super) fn of(file: Rc<Outline>, cell: [f64; 2]) -> Self {
        let numbered = file.all("tileset").filter_map(|set| Some((set.required("firstgid").ok()?, (set.index, None))));
        Self { by_first_tile: numbered.gather(), file, cell }
    }

    /// The top left corner of a tile object, from its position, and its size. A side of 0 in `size` is the tile's own.
    pub(super) fn frame(
        &mut self,
        gid: u32,
        size: [f64; 2],
        companions: &mut Companions,
        problems: &mut Problems,
    ) -> MapResult<[[f64; 2]; 2]> {
        let (number, unknown) = (gid & TILE_NUMBER, Tileset::unknown(self.cell));
        let Some((first, (index, known))) = self.by_first_tile.range_mut(..=number).next_back() else {
            return Ok(unknown.frame(0, size));
        };
        if known.is_none() {
            let element = self.file.get(*index).expect("the index came from this file");
            *known = Tileset::open(&self.file, element, self.cell, companions, problems)?;
        }
        Ok(known.get_or_insert(unknown).frame(number - first, size))
    }
}

impl Tileset {
    fn unknown(tile_size: [f64; 2]) -> Self {
        Self { anchor: [0.0, 1.0], offset: [0.0; 2], tile_size, own_sizes: BTreeMap::new() }
    }

    /// `None`, with a warning, if it is in a file of its own that cannot be read.
    fn open(
        file: &Outline,
        element: &Element,
        cell: [f64; 2],
        companions: &mut Companions,
        problems: &mut Problems,
    ) -> MapResult<Option<Self>> {
        let Some(path) = element.get("source") else { return Self::read(file, element, cell).map(Some) };
        let own_file = companions.open(element, path, "tileset");
        let tileset = own_file.and_then(|file| Self::read(&file, file.get(0)?, cell).ok());
        if tileset.is_none() {
            let message =
                format!("cannot read the tileset {path}, so the objects that show its tiles may be misplaced");
            let help = "put it back; without it, an object's position is taken as its bottom left corner";
            problems.add(Problem::warning(Code::DoubtfulMap, element.span, message).help(help));
        }
        Ok(tileset)
    }

    fn read(file: &Outline, tileset: &Element, cell: [f64; 2]) -> MapResult<Self> {
        let alignment = tileset.get("objectalignment").filter(|&name| name != "unspecified").unwrap_or("bottomleft");
        let half_if = |side| if alignment.contains(side) { 0.5 } else { 0.0 };
        let anchor = [0.5 - half_if("left") + half_if("right"), 0.5 - half_if("top") + half_if("bottom")];
        let offset = file.child(tileset, "tileoffset").map_or(Ok([0.0; 2]), |offset| offset.numbers(["x", "y"]))?;
        let tile_size = unless_zero(tileset.numbers(["tilewidth", "tileheight"])?, cell);
        let mut own_sizes = BTreeMap::new();
        for tile in file.children(tileset).filter(|child| child.tag == "tile") {
            let (Ok(id), Some(image)) = (tile.required("id"), file.child(tile, "image")) else { continue };
            // A tile that has a size shows only a part of its image.
            let [part, whole] = [tile, image].map(|element| element.numbers(["width", "height"]));
            own_sizes.insert(id, unless_zero(part?, unless_zero(whole?, tile_size)));
        }
        Ok(Self { anchor, offset, tile_size, own_sizes })
    }

    fn frame(&self, id: u32, size: [f64; 2]) -> [[f64; 2]; 2] {
        let natural = self.own_sizes.get(&id).copied().unwrap_or(self.tile_size);
        let size = unless_zero(size, natural);
        // The offset is stretched with the tile.
        [[0, 1].map(|axis| (self.offset[axis] / natural[axis] - self.anchor[axis]) * size[axis]), size]
    }
}

fn unless_zero(size: [f64; 2], otherwise: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|axis| if size[axis] == 0.0 { otherwise[axis] } else { size[axis] })
}
