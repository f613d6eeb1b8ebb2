//! Numbers in a CSV file, with a decimal point or a decimal comma.

use std::borrow::Cow;

use crate::diagnostic::{Code, Problem};
use crate::location::Span;

/// Remembers enough to notice `1.234` meaning a thousand in a file of decimal commas, and the other way round.
#[derive(Default)]
pub(crate) struct Numerals {
    separator: u8,
    has_decimal_comma: bool,
    /// The first amount like `1.234`, and whether any number has a point that can only be a decimal one.
    maybe_thousands: Option<(String, Span)>,
    has_decimal_point: bool,
    /// The first amount like `1,234`, and the first number with a decimal point, each with its place.
    maybe_grouped_by_comma: Option<(String, Span)>,
    with_decimal_point: Option<(String, Span)>,
    /// Where the cells that are being read are.
    pub(crate) at: Span,
}

impl Numerals {
    pub(crate) fn new(separator: u8) -> Self {
        Self { separator, ..Self::default() }
    }

    /// Warns of a number that has been read as a decimal, although it may have a thousands separator.
    pub(crate) fn doubt(&self, line_of: impl Fn(Span) -> usize) -> Option<Problem> {
        self.doubt_of_comma(line_of).or_else(|| self.doubt_of_point())
    }

    /// Spreadsheets put semicolons between cells in the countries that write 1.234 for a thousand and more.
    fn doubt_of_point(&self) -> Option<Problem> {
        let (cell, at) = self.maybe_thousands.as_ref().filter(|_| self.separator == b';' && !self.has_decimal_point)?;
        let message =
            format!("`{cell}` is read as a decimal, although a file with semicolons mostly has decimal commas");
        let help = format!("if the point separates thousands, write {}; if not, write {cell}0", cell.replace('.', ""));
        Some(Problem::warning(Code::DoubtfulNumber, *at, message).help(help))
    }

    /// For `1,234` in a file that has decimal points.
    fn doubt_of_comma(&self, line_of: impl Fn(Span) -> usize) -> Option<Problem> {
        let ((cell, at), (other, other_at)) =
            self.maybe_grouped_by_comma.as_ref().zip(self.with_decimal_point.as_ref())?;
        let other_line = line_of(*other_at);
        let message = format!(
            "`{cell}` is read as {}, although `{other}` on line {other_line} has a decimal point",
            cell.replace(',', ".")
        );
        let help = format!(
            "if the comma separates thousands, write {}; save the sheet with one decimal sign and no thousands separators",
            cell.replace(',', "")
        );
        Some(Problem::warning(Code::DoubtfulNumber, *at, message).help(help))
    }

    /// The cell with a decimal point, or why that cannot be told. Only an amount is ever written with thousands.
    pub(crate) fn plain<'a>(&mut self, cell: &'a str, is_amount: bool) -> Result<Cow<'a, str>, String> {
        let ambiguous = |cell: &str| {
            format!(
                "`{cell}` could have a decimal sign or a thousands separator; write it without the one, or with a fourth decimal"
            )
        };
        let is_numeral = cell.bytes().all(|byte| byte.is_ascii_digit() || b"+-:.,".contains(&byte));
        let Some((whole, decimals)) = cell.split_once(['.', ',']).filter(|_| is_numeral) else {
            return Ok(cell.into());
        };
        let whole = whole.trim_start_matches(['+', '-']);
        let looks_grouped =
            is_amount && decimals.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
        let has_comma = cell.contains(',');
        if has_comma && looks_grouped && self.separator != b';' {
            return Err(ambiguous(cell));
        }
        self.has_decimal_comma |= has_comma;
        if !has_comma || looks_grouped {
            let first = if has_comma { &mut self.maybe_grouped_by_comma } else { &mut self.with_decimal_point };
            first.get_or_insert_with(|| (cell.to_owned(), self.at));
        }
        if !has_comma && looks_grouped {
            self.maybe_thousands.get_or_insert_with(|| (cell.to_owned(), self.at));
        }
        self.has_decimal_point |= !has_comma && !looks_grouped;
        match self.maybe_thousands.take_if(|_| self.has_decimal_comma) {
            Some((earlier, _)) => Err(format!("this file has decimal commas, so {}", ambiguous(&earlier))),
            None if has_comma => Ok(cell.replace(',', ".").into()),
            None => Ok(cell.into()),
        }
    }
}
