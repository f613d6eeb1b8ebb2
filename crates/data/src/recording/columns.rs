//! A recording's rows, with their cells in the order of its columns.

use std::borrow::Cow;
use std::io;

use crate::diagnostic::nearest;
use crate::sheet::{Rows, Unopened};

pub(super) const COLUMNS: [&str; 8] = ["time", "who", "on", "effect", "value", "outcome", "x", "y"];
const REQUIRED: usize = 5;

pub(super) struct Columns<'a> {
    pub(super) rows: Rows<'a>,
    /// Where each of [`COLUMNS`] is.
    places: [Option<usize>; 8],
}

impl<'a> Columns<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Unopened> {
        let rows = Rows::open(bytes, &COLUMNS[..REQUIRED])?;
        Ok(Self { places: COLUMNS.map(|name| rows.places_of(name).next()), rows })
    }

    /// A column that the file has twice. The row must be the header.
    pub(super) fn repeated(&self) -> Option<&'static str> {
        COLUMNS.into_iter().find(|name| self.rows.places_of(name).count() > 1)
    }

    /// The headings that look like a column which the file lacks, each with that column. The row must be the header.
    pub(super) fn near_misses(&self) -> Vec<(String, &'static str)> {
        let lacking =
            || COLUMNS.into_iter().zip(self.places).filter(|(_, place)| place.is_none()).map(|(name, _)| name);
        let unread = (0..self.rows.cell_count()).filter(|&place| !self.places.contains(&Some(place)));
        let headings = unread.map(|place| self.rows.cell(place).into_owned());
        headings
            .filter_map(|heading| Some((heading.clone(), lacking().find(|column| resembles(&heading, column))?)))
            .collect()
    }

    /// Goes to the next row that is neither empty nor the header again. False at the end.
    pub(super) fn advance(&mut self) -> io::Result<bool> {
        while self.rows.advance()? {
            if !self.places[0].is_some_and(|place| self.rows.cell(place).eq_ignore_ascii_case(COLUMNS[0])) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// In the order of [`COLUMNS`].
    pub(super) fn cells(&self) -> [Cow<'_, str>; 8] {
        self.places.map(|place| place.map(|place| self.rows.cell(place)).unwrap_or_default())
    }

    /// Whether the row has something beyond the header's last column, or a quote that swallowed the rows below.
    pub(super) fn is_torn(&self, cells: &[Cow<str>]) -> bool {
        self.rows.has_open_quote() || self.rows.overhang().is_some() || cells.iter().any(|cell| cell.contains('\n'))
    }
}

/// Whether a heading is a slip for `column`, such as `outcomes`, or has it as a word, such as `pos_x` or `X (yards)`.
fn resembles(heading: &str, column: &str) -> bool {
    let heading = heading.to_lowercase();
    let is_position =
        |word: &str| ["pos", "position", "coord"].contains(&word.trim_start_matches(column).trim_end_matches(column));
    let fits = |word: &str| word == column || (word.contains(column) && is_position(word));
    // Any one letter is a single slip away from `x`.
    heading.split(|c: char| !c.is_alphanumeric()).any(fits)
        || (column.len() > 1 && nearest(&heading, [column]).is_some())
}
