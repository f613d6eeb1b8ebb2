//! Spreadsheets that were saved as CSV. `rows` and `numerals` read any of them, recordings too. The other modules read
//! a *sheet*, which is one in a registry's folder with a record in each row.

pub(crate) mod cell;
mod grid;
pub(crate) mod heading;
mod numerals;
mod records;
mod rows;

pub(crate) use grid::Grid;
pub(crate) use numerals::Numerals;
pub(crate) use records::{SheetRow, read};
pub(crate) use rows::{Rows, Unopened};

pub(crate) const QUOTE_COMMAS: &str = "put a cell that holds a comma in double quotes, and close every quote";
/// The heading of the column of keys.
pub(crate) const ID: &str = "id";
