//! The cells of one tile layer.
//!
//! The `tiled` crate allocates for whatever a tileset claims, inflates without limit and panics on a short layer.
//! So it is given a map of this layer alone, after the cells have been counted.

use std::io::{self, Cursor, Read};
use std::path::Path;

use aggro_sim::ground::Tile;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};

use super::outline::{Element, SAVE_AGAIN, damaged};
use crate::diagnostic::Code;
use crate::maps::editor::{MapResult, refuse};

const BYTES_PER_CELL: usize = 4;

pub(super) fn read(data: &Element, width: usize, height: usize) -> MapResult<Vec<Vec<Tile>>> {
    let (text, expected) = (data.text.trim(), width * height);
    let compression = data.get("compression").filter(|name| !name.is_empty());
    let (encoding, count) = match (data.get("encoding"), compression) {
        (Some("csv"), None) => ("csv", text.split(',').count()),
        (Some("base64"), None | Some("zlib" | "gzip")) => {
            ("base64", count_packed(text, compression, expected).or_else(|error| damaged(data.span, error))?)
        }
        _ => {
            let help = "in Tiled's Map Properties, set Tile Layer Format to CSV or Base64 (zlib compressed)";
            return refuse(Code::BadValue, data.span, "this layer is saved in a format that aggro does not read", help);
        }
    };
    if count != expected {
        let amount = if count < expected { "few" } else { "many" };
        let message = format!("this layer has too {amount} cells for its size of {width} × {height}");
        return refuse(Code::BadValue, data.span, message, SAVE_AGAIN);
    }

    let size = format!(r#"width="{width}" height="{height}""#);
    let compression = compression.map(|name| format!(r#" compression="{name}""#)).unwrap_or_default();
    let text = quick_xml::escape::escape(text);
    let alone = format!(
        r#"<map version="1.10" orientation="orthogonal" {size} tilewidth="1" tileheight="1">
        <tileset firstgid="1" name="any" tilewidth="1" tileheight="1" tilecount="0" columns="0"></tileset>
        <layer id="1" name="walls" {size}><data encoding="{encoding}"{compression}>{text}</data></layer></map>"#
    );
    let mut loader = tiled::Loader::with_reader(|_: &Path| io::Result::Ok(Cursor::new(alone.as_bytes())));
    let map = loader.load_tmx_map("walls.tmx").or_else(|error| damaged(data.span, error))?;
    let Some(tiled::TileLayer::Finite(layer)) = map.get_layer(0).and_then(|layer| layer.as_tile_layer()) else {
        return damaged(data.span, "the layer has no cells");
    };
    let tile = |x, y| if layer.get_tile_data(x, y).is_some() { Tile::Wall } else { Tile::Floor };
    Ok((0..height as i32).map(|y| (0..width as i32).map(|x| tile(x, y)).collect()).collect())
}

/// Stops one cell past the `expected` number.
fn count_packed(text: &str, compression: Option<&str>, expected: usize) -> io::Result<usize> {
    let bytes = BASE64_STANDARD.decode(text).map_err(io::Error::other)?;
    let unpacked: Box<dyn Read> = match compression {
        Some("zlib") => Box::new(ZlibDecoder::new(&bytes[..])),
        Some(_) => Box::new(GzDecoder::new(&bytes[..])),
        None => Box::new(&bytes[..]),
    };
    let length = io::copy(&mut unpacked.take(((expected + 1) * BYTES_PER_CELL) as u64), &mut io::sink())?;
    Ok(length as usize / BYTES_PER_CELL)
}
