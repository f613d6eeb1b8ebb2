//! A CSV file as rows of cells, however a spreadsheet saved it.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;

use csv::{ByteRecord, Terminator};
use encoding_rs_io::DecodeReaderBytesBuilder;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the header is looked for.
const MAX_TITLE_ROWS: usize = 100;

/// A blank row that is added to the file. `csv` forgives a quote that is never closed, which then swallows this too.
const LAST_ROW: u8 = b'\x0C';

/// It stands on one row, and at first on the header.
pub(crate) struct Rows<'a> {
    reader: csv::Reader<Box<dyn Read + 'a>>,
    record: ByteRecord,
    pub(crate) separator: u8,
    /// How many cells the header has.
    width: usize,
}

pub(crate) enum Unopened {
    Io(io::Error),
    /// With the line that came closest, and the columns that it lacks.
    NoHeader(u32, Vec<&'static str>),
    OpenQuote(u32),
}

impl<'a> Rows<'a> {
    /// The separator is the one that makes some row near the top hold all the `required` headings.
    pub(crate) fn open(bytes: &'a [u8], required: &[&'static str]) -> Result<Self, Unopened> {
        let mut closest = (1, required.to_vec());
        for (line_end, separator) in (*b"\n\r").into_iter().flat_map(|end| SEPARATORS.map(|separator| (end, separator)))
        {
            let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
            let source: Box<dyn Read> = Box::new(text.chain(io::Cursor::new([line_end, LAST_ROW, line_end])));
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(separator).terminator(Terminator::Any(line_end)).has_headers(false).flexible(true);
            let mut rows = Self { reader: builder.from_reader(source), record: ByteRecord::new(), separator, width: 0 };
            for _ in 0..MAX_TITLE_ROWS {
                if !rows.advance().map_err(Unopened::Io)? {
                    break;
                }
                let missing: Vec<_> =
                    required.iter().copied().filter(|name| rows.places_of(name).next().is_none()).collect();
                // A file whose lines end in CR alone is one long row to the first pass.
                let mut closed = rows.record.iter().take(rows.record.len() - usize::from(rows.has_open_quote()));
                if missing.is_empty() && !closed.any(|cell| cell.trim_ascii().contains(&b'\r')) {
                    rows.width = rows.record.len();
                    return if rows.has_open_quote() { Err(Unopened::OpenQuote(rows.line())) } else { Ok(rows) };
                } else if missing.len() < closest.1.len() && !missing.is_empty() {
                    closest = (rows.line(), missing);
                }
            }
        }
        Err(Unopened::NoHeader(closest.0, closest.1))
    }

    /// Where this row has a cell that is `name`, in any letter case.
    pub(crate) fn places_of(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.record.len()).filter(move |&place| self.cell(place).eq_ignore_ascii_case(name))
    }

    /// Goes to the next row that is not empty. False at the end.
    pub(crate) fn advance(&mut self) -> io::Result<bool> {
        while self.reader.read_byte_record(&mut self.record)? {
            if !self.record.as_slice().trim_ascii().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The line that the row starts on.
    pub(crate) fn line(&self) -> u32 {
        let position = self.reader.position();
        let breaks_inside = self.record.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
        let last_break = u64::from(!self.has_open_quote());
        position.line().saturating_sub(breaks_inside + last_break).max(position.record()) as u32
    }

    /// Whether a quote in this row has swallowed all the rows below.
    pub(crate) fn has_open_quote(&self) -> bool {
        matches!(self.record.as_slice(), [.., b'\n' | b'\r', LAST_ROW, b'\n' | b'\r'])
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.record.len()
    }

    /// Without the space round it, and blank beyond the row's end. What is not UTF-8 shows as U+FFFD.
    pub(crate) fn cell(&self, place: usize) -> Cow<'_, str> {
        match String::from_utf8_lossy(self.record.get(place).unwrap_or_default()) {
            Cow::Borrowed(text) => text.trim().into(),
            Cow::Owned(text) => text.trim().to_owned().into(),
        }
    }

    /// The first cell beyond the header's last column that holds something.
    pub(crate) fn overhang(&self) -> Option<usize> {
        (self.width..self.record.len()).find(|&place| !self.record[place].trim_ascii().is_empty())
    }

    /// Where each cell of this row is, with its quotes. `text` is the file, which must have been opened as UTF-8 whose
    /// lines end in LF or CRLF.
    pub(crate) fn cell_ranges(&self, text: &str) -> Vec<Range<usize>> {
        let end = text.len().min(self.reader.position().byte() as usize);
        let row = &text[self.record.position().map_or(0, |start| start.byte() as usize)..end];
        let mut start = end - row.trim_start_matches('\n').len();
        let end = end - (row.len() - row.trim_end_matches(['\r', '\n']).len());
        let mut splitter = csv_core::ReaderBuilder::new();
        let mut splitter = splitter.delimiter(self.separator).terminator(csv_core::Terminator::Any(b'\n')).build();
        let (mut ranges, mut unquoted) = (Vec::new(), vec![0; row.len() + 1]);
        for _ in 1..self.record.len() {
            let (_, length, _) = splitter.read_field(&text.as_bytes()[start..end], &mut unquoted);
            ranges.push(start..start + length.saturating_sub(1));
            start += length;
        }
        ranges.push(start..end);
        ranges
    }
}
