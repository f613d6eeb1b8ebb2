//! A recording's file as rows of cells, however a spreadsheet saved it.

use std::borrow::Cow;
use std::io::{self, Read};

use csv::{ByteRecord, Terminator};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::diagnostic::nearest;

pub(super) const COLUMNS: [&str; 8] = ["time", "who", "on", "effect", "value", "outcome", "x", "y"];
const REQUIRED: usize = 5;
const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the header is looked for.
const MAX_TITLE_ROWS: usize = 100;

/// A blank row that is added to the file. `csv` forgives a quote that is never closed, which then swallows this too.
const LAST_ROW: u8 = b'\x0C';

pub(super) struct Sheet<'a> {
    reader: csv::Reader<Box<dyn Read + 'a>>,
    record: ByteRecord,
    pub(super) separator: u8,
    /// Where each of [`COLUMNS`] is.
    places: [Option<usize>; 8],
    width: usize,
}

pub(super) enum Unopened {
    Io(io::Error),
    /// With the line that came closest, and the columns that it lacks.
    NoHeader(u32, Vec<&'static str>),
    RepeatedColumn(u32, &'static str),
    OpenQuote(u32),
}

impl<'a> Sheet<'a> {
    /// The separator is the one that makes some row near the top hold all the required names.
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Unopened> {
        let mut closest = (1, COLUMNS[..REQUIRED].to_vec());
        for (line_end, separator) in (*b"\n\r").into_iter().flat_map(|end| SEPARATORS.map(|separator| (end, separator)))
        {
            let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
            let source: Box<dyn Read> = Box::new(text.chain(io::Cursor::new([line_end, LAST_ROW, line_end])));
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(separator).terminator(Terminator::Any(line_end)).has_headers(false).flexible(true);
            let mut sheet = Self {
                reader: builder.from_reader(source),
                record: ByteRecord::new(),
                separator,
                places: [None; 8],
                width: 0,
            };
            for _ in 0..MAX_TITLE_ROWS {
                if !sheet.advance().map_err(Unopened::Io)? {
                    break;
                }
                let missing: Vec<_> =
                    COLUMNS[..REQUIRED].iter().copied().filter(|name| sheet.places_of(name).next().is_none()).collect();
                // A file whose lines end in CR alone is one long row to the first pass.
                let mut closed = sheet.record.iter().take(sheet.record.len() - usize::from(sheet.has_open_quote()));
                if missing.is_empty() && !closed.any(|cell| cell.trim_ascii().contains(&b'\r')) {
                    return sheet.take_as_header();
                } else if missing.len() < closest.1.len() && !missing.is_empty() {
                    closest = (sheet.line(), missing);
                }
            }
        }
        Err(Unopened::NoHeader(closest.0, closest.1))
    }

    fn take_as_header(mut self) -> Result<Self, Unopened> {
        if self.has_open_quote() {
            return Err(Unopened::OpenQuote(self.line()));
        }
        if let Some(name) = COLUMNS.into_iter().find(|name| self.places_of(name).count() > 1) {
            return Err(Unopened::RepeatedColumn(self.line(), name));
        }
        let places = COLUMNS.map(|name| self.places_of(name).next());
        (self.places, self.width) = (places, self.record.len());
        Ok(self)
    }

    /// The headings that look like a column which the file lacks, each with that column. The row must be the header.
    pub(super) fn near_misses(&self) -> Vec<(String, &'static str)> {
        let lacking =
            || COLUMNS.into_iter().zip(self.places).filter(|(_, place)| place.is_none()).map(|(name, _)| name);
        let unread = (0..self.width).filter(|&place| !self.places.contains(&Some(place)));
        let headings = unread.map(|place| String::from_utf8_lossy(&self.record[place]).trim().to_owned());
        headings
            .filter_map(|heading| Some((heading.clone(), lacking().find(|column| resembles(&heading, column))?)))
            .collect()
    }

    fn places_of(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.record.len())
            .filter(move |&place| String::from_utf8_lossy(&self.record[place]).trim().eq_ignore_ascii_case(name))
    }

    /// Goes to the next row that is neither empty nor the header again. False at the end.
    pub(super) fn advance(&mut self) -> io::Result<bool> {
        while self.reader.read_byte_record(&mut self.record)? {
            let time = self.places[0].and_then(|place| self.record.get(place));
            if !self.record.as_slice().trim_ascii().is_empty()
                && !time.is_some_and(|time| time.trim_ascii().eq_ignore_ascii_case(b"time"))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The line that the row starts on.
    pub(super) fn line(&self) -> u32 {
        let position = self.reader.position();
        let breaks_inside = self.record.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
        let last_break = u64::from(!self.has_open_quote());
        position.line().saturating_sub(breaks_inside + last_break).max(position.record()) as u32
    }

    fn has_open_quote(&self) -> bool {
        matches!(self.record.as_slice(), [.., b'\n' | b'\r', LAST_ROW, b'\n' | b'\r'])
    }

    /// In the order of [`COLUMNS`]. What is not UTF-8 shows as U+FFFD.
    pub(super) fn cells(&self) -> [Cow<'_, str>; 8] {
        self.places.map(|place| {
            match String::from_utf8_lossy(place.and_then(|place| self.record.get(place)).unwrap_or_default()) {
                Cow::Borrowed(text) => text.trim().into(),
                Cow::Owned(text) => text.into(),
            }
        })
    }

    /// Whether the row has something beyond the header's last column, or a quote that swallowed the rows below.
    pub(super) fn is_torn(&self) -> bool {
        let mut read = self.places.iter().flatten().filter_map(|&place| self.record.get(place));
        self.has_open_quote()
            || self.record.iter().skip(self.width).any(|cell| !cell.trim_ascii().is_empty())
            || read.any(|cell| cell.trim_ascii().contains(&b'\n'))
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
