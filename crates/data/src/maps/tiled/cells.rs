//! The cells of one tile layer.

use std::io::{self, Read};

use aggro_sim::ground::Tile;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};

use super::outline::{Element, SAVE_AGAIN, damaged};
use super::tilesets::TILE_NUMBER;
use crate::diagnostic::Code;
use crate::maps::editor::{MapResult, refuse};

pub(super) fn read(data: &Element, width: usize, height: usize) -> MapResult<Vec<Vec<Tile>>> {
    let (text, expected) = (data.text.trim(), width * height);
    let compression = data.get("compression").filter(|name| !name.is_empty());
    let cells = match (data.get("encoding"), compression) {
        (Some("csv"), None) => {
            let cells: Result<_, _> = text.split(',').map(|gid| gid.trim().parse().map(tile)).collect();
            cells.or_else(|_| damaged(data.span, "a cell is not a tile's number"))?
        }
        (Some("base64"), None | Some("zlib" | "gzip")) => {
            unpack(text, compression, expected).or_else(|error| damaged(data.span, error))?
        }
        _ => {
            let help = "in Tiled's Map Properties, set Tile Layer Format to CSV or Base64 (zlib compressed)";
            return refuse(Code::BadValue, data.span, "this layer is saved in a format that aggro does not read", help);
        }
    };
    if cells.len() != expected {
        let amount = if cells.len() < expected { "few" } else { "many" };
        let message = format!("this layer has too {amount} cells for its size of {width} × {height}");
        return refuse(Code::BadValue, data.span, message, SAVE_AGAIN);
    }
    Ok(cells.chunks(width).map(<[_]>::to_vec).collect())
}

fn tile(gid: u32) -> Tile {
    if gid & TILE_NUMBER == 0 { Tile::Floor } else { Tile::Wall }
}

/// Stops one cell past the `expected` number, since a small text can inflate without end.
fn unpack(text: &str, compression: Option<&str>, expected: usize) -> io::Result<Vec<Tile>> {
    let packed = BASE64_STANDARD.decode(text).map_err(io::Error::other)?;
    let reader: Box<dyn Read> = match compression {
        Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some(_) => Box::new(GzDecoder::new(&packed[..])),
        None => Box::new(&packed[..]),
    };
    let mut bytes = Vec::new();
    reader.take(((expected + 1) * size_of::<u32>()) as u64).read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().map(|&gid| tile(u32::from_le_bytes(gid))).collect())
}
