//! Numbers in a recording, with a decimal point or a decimal comma.

use std::borrow::Cow;

use crate::diagnostic::{Code, Problem};
use crate::location::Span;

/// Remembers enough to notice `1.234` meaning a thousand in a file of decimal commas, and the other way round.
#[derive(Default)]
pub(super) struct Numerals {
    separator: u8,
    has_decimal_comma: bool,
    maybe_thousands: Option<String>,
    /// The first amount like `1,234`, and the first number with a decimal point, each with its line.
    maybe_grouped_by_comma: Option<(String, u32)>,
    with_decimal_point: Option<(String, u32)>,
    pub(super) line: u32,
}

impl Numerals {
    pub(super) fn new(separator: u8) -> Self {
        Self { separator, ..Self::default() }
    }

    /// Warns of `1,234` in a file that has decimal points. It has been read as a decimal.
    pub(super) fn doubt(&self, source: Span) -> Option<Problem> {
        let ((cell, line), (other, other_line)) =
            self.maybe_grouped_by_comma.as_ref().zip(self.with_decimal_point.as_ref())?;
        let message = format!(
            "`{cell}` is read as {}, although `{other}` on line {other_line} has a decimal point",
            cell.replace(',', ".")
        );
        let help = format!(
            "if the comma separates thousands, write {}; save the sheet with one decimal sign and no thousands separators",
            cell.replace(',', "")
        );
        Some(Problem::warning(Code::DoubtfulNumber, source.at_line(*line), message).help(help))
    }

    /// The cell with a decimal point, or why that cannot be told. Only an amount is ever written with thousands.
    pub(super) fn plain<'a>(&mut self, cell: &'a str, is_amount: bool) -> Result<Cow<'a, str>, String> {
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
            first.get_or_insert_with(|| (cell.to_owned(), self.line));
        }
        if !has_comma && looks_grouped {
            self.maybe_thousands.get_or_insert_with(|| cell.to_owned());
        }
        match self.maybe_thousands.take_if(|_| self.has_decimal_comma) {
            Some(earlier) => Err(format!("this file has decimal commas, so {}", ambiguous(&earlier))),
            None if has_comma => Ok(cell.replace(',', ".").into()),
            None => Ok(cell.into()),
        }
    }
}
