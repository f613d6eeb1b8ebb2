//! Where a sheet's cells are, so that a message can name a place as the spreadsheet does.

use std::ops::Range;

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) headings: Vec<String>,
    /// Where the cells are, the header's first.
    pub(crate) rows: Vec<Vec<Range<usize>>>,
}

impl Layout {
    /// The column of the cell that holds this offset, such as ``C, `health` ``.
    pub(crate) fn column_at(&self, offset: usize) -> Option<String> {
        let place = self.place_at(offset)?.1;
        let digits = std::iter::successors(Some(place), |rest| (rest / 26).checked_sub(1));
        let letters: Vec<_> = digits.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
        let heading = self.headings.get(place).filter(|heading| !heading.is_empty());
        Some(String::from_iter(letters.iter().rev()) + &heading.map(|it| format!(", `{it}`")).unwrap_or_default())
    }

    /// Whether this offset lies within a cell, where a line break starts no new row.
    pub(crate) fn is_within_cell(&self, offset: usize) -> bool {
        self.place_at(offset).is_some_and(|(row, place)| offset > self.rows[row][place].start)
    }

    fn place_at(&self, offset: usize) -> Option<(usize, usize)> {
        let row = self.rows.partition_point(|row| row[0].start <= offset).checked_sub(1)?;
        let place = self.rows[row].partition_point(|cell| cell.start <= offset) - 1;
        (offset <= self.rows[row][place].end).then_some((row, place))
    }
}
