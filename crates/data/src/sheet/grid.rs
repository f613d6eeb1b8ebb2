//! A sheet's text as cells that know where they are.

use std::ops::Range;

use super::{ID, QUOTE_COMMAS, Rows, Unopened};
use crate::diagnostic::{Code, Problem};
use crate::layout::Layout;
use crate::location::Span;

pub(crate) struct Grid {
    pub(crate) separator: u8,
    pub(crate) header: Vec<Cell>,
    /// The rows below the header that are not empty. They may be shorter than the header, or longer.
    pub(crate) rows: Vec<Vec<Cell>>,
}

pub(crate) struct Cell {
    /// Without its quotes, and without the space round it.
    pub(crate) text: String,
    /// With them.
    pub(crate) span: Span,
}

impl Grid {
    /// `text` is what `whole` spans.
    pub(crate) fn read(text: &str, whole: Span) -> Result<Self, Box<Problem>> {
        let span_of = |range: Range<usize>| Span { start: range.start as u32, end: range.end as u32, ..whole };
        let open_quote = |line: u32| {
            let start = text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
            let problem = Problem::error(Code::Syntax, span_of(start..start), "a quote in this row is never closed");
            Box::new(problem.help(QUOTE_COMMAS))
        };
        let mut rows = Rows::open(text.as_bytes(), &[ID]).map_err(|why| match why {
            Unopened::OpenQuote(line) => open_quote(line),
            Unopened::NoHeader(..) | Unopened::Io(_) => Box::new(no_header(text, span_of(0..0))),
        })?;
        let cells = |rows: &Rows| {
            let ranges = rows.cell_ranges(text).into_iter().enumerate();
            ranges.map(|(place, range)| Cell { text: rows.cell(place).into_owned(), span: span_of(range) }).collect()
        };
        let mut grid = Self { separator: rows.separator, header: cells(&rows), rows: Vec::new() };
        // Reading from memory does not fail.
        while rows.advance().unwrap_or(false) {
            if rows.has_open_quote() {
                return Err(open_quote(rows.line()));
            }
            grid.rows.push(cells(&rows));
        }
        Ok(grid)
    }

    pub(crate) fn layout(&self) -> Layout {
        let rows = [&self.header].into_iter().chain(&self.rows);
        Layout {
            headings: self.header.iter().map(|cell| cell.text.clone()).collect(),
            rows: rows.map(|row| row.iter().map(|cell| cell.span.range()).collect()).collect(),
        }
    }
}

fn no_header(text: &str, at: Span) -> Problem {
    let is_workbook = text.starts_with("PK\u{3}\u{4}") || text.contains('\0');
    let help = match is_workbook {
        true => "this is not a text file; in the spreadsheet, choose Save As, and the type CSV UTF-8",
        false => "the columns need headings, with commas, semicolons or tabs between them: id,health,speed",
    };
    Problem::error(Code::MissingField, at, "this sheet has no column with the heading `id`").help(help)
}
