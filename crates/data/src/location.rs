//! Places in the texts that were read.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::layout::Layout;

/// How many bytes of a long line are shown on either side of the start of a place.
const CONTEXT: usize = 200;

/// Where a value was written, in a form that is cheap to copy. A load's `Sources` turns it into a [`Location`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub(crate) source: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// How many patches were applied before the one that set it.
    pub(crate) layer: u32,
}

impl Span {
    /// The source of the defaults and the built-in records.
    pub(crate) const BUILT_IN: u32 = 0;

    pub(crate) fn is_built_in(self) -> bool {
        self.source == Self::BUILT_IN
    }

    /// Whether the two are the same stretch of one text, whichever layers they are in.
    pub(crate) fn is_same_text(self, other: Self) -> bool {
        (self.source, self.start, self.end) == (other.source, other.start, other.end)
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(crate) fn contains(self, part: Self) -> bool {
        self.source == part.source && self.start <= part.start && part.end <= self.end
    }

    /// Of two values that do not go together, the one to blame: the one set last.
    pub(crate) fn or_later(self, other: Self) -> Self {
        if (!other.is_built_in(), other.layer) > (!self.is_built_in(), self.layer) { other } else { self }
    }

    /// For a source whose text is not kept. Its spans hold the number of a line instead of offsets.
    pub(crate) fn at_line(self, line: u32) -> Self {
        Self { start: line, end: line, ..self }
    }

    /// As one number, which is how it passes through `serde`.
    pub(crate) fn packed(self) -> u128 {
        [self.source, self.start, self.end, self.layer]
            .into_iter()
            .fold(0, |packed, part| packed << 32 | u128::from(part))
    }

    pub(crate) fn unpacked(packed: u128) -> Self {
        let [source, start, end, layer] = [96, 64, 32, 0].map(|shift| (packed >> shift) as u32);
        Self { source, start, end, layer }
    }

    /// A part of a `text` that is written bare or in quotes; all of it when escapes make the file differ from the text.
    pub(crate) fn inside_quotes(self, text: &str, part: Range<usize>) -> Self {
        let start = match ((self.end - self.start) as usize).checked_sub(text.len()) {
            Some(0) => self.start,
            Some(2) => self.start + 1,
            _ => return self,
        };
        Self { start: start + part.start as u32, end: start + part.end as u32, ..self }
    }
}

/// One text that was read.
#[derive(Debug, Default)]
pub(crate) struct Source {
    pub(crate) name: String,
    /// `None` for text that is not a file, such as a flag's value.
    pub(crate) path: Option<PathBuf>,
    /// The same for every path that leads to this file.
    pub(crate) identity: PathBuf,
    pub(crate) text: String,
    /// Empty for a source whose text is not kept.
    pub(crate) line_starts: Vec<usize>,
    /// Whether each character is one byte, so that a column need not be counted.
    pub(crate) is_ascii: bool,
    /// For a text that is only an excerpt of its file: how many lines come before it, and how many characters of its
    /// first line.
    pub(crate) lines_before: usize,
    pub(crate) columns_before: usize,
    /// For a sheet, whose lines are its rows.
    pub(crate) layout: Option<Layout>,
}

/// A place in a file, or in the value of a flag.
#[derive(Clone, Debug)]
pub struct Location {
    pub(crate) source: Arc<Source>,
    pub(crate) range: Range<usize>,
}

impl Location {
    pub fn file(&self) -> &str {
        &self.source.name
    }

    /// The same for every path that leads to this file.
    pub fn file_identity(&self) -> &Path {
        &self.source.identity
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        if self.source.line_starts.is_empty() {
            self.range.start
        } else {
            self.source.lines_before + self.line_in_text()
        }
    }

    /// Counted from 1, in characters.
    pub fn column(&self) -> usize {
        let (text, part) = self.excerpt();
        let before = if self.source.is_ascii { part.start } else { text[..part.start].chars().count() };
        self.source.columns_before + before + 1
    }

    /// In a sheet: the row and the column, as the spreadsheet shows them.
    pub(crate) fn cell(&self) -> Option<String> {
        Some(format!("row {}, column {}", self.line(), self.source.layout.as_ref()?.column_at(self.range.start)?))
    }

    /// The line that it starts on, and the part of that line that it covers.
    pub fn excerpt(&self) -> (&str, Range<usize>) {
        let Source { text, line_starts, .. } = &*self.source;
        let line = self.line_in_text();
        let Some(&start) = line_starts.get(line.wrapping_sub(1)) else { return ("", 0..0) };
        let text = text[start..line_starts.get(line).copied().unwrap_or(text.len())].trim_end_matches(['\n', '\r']);
        (text, (self.range.start - start).min(text.len())..(self.range.end - start).min(text.len()))
    }

    /// What a message shows of this place. A generated file may have all its text on one line.
    pub fn quotation(&self) -> Quotation {
        let (line, part) = self.excerpt();
        let start = line.floor_char_boundary(part.start.saturating_sub(CONTEXT));
        let end = line.ceil_char_boundary(part.start + CONTEXT);
        Quotation {
            file: self.file().to_owned(),
            is_file: self.source.path.is_some(),
            line: self.line(),
            column: self.column(),
            text: line[start..end].to_owned(),
            part: part.start - start..part.end.min(end) - start,
        }
    }

    fn line_in_text(&self) -> usize {
        self.source.line_starts.partition_point(|&start| start <= self.range.start)
    }
}

/// A place with the text around it, which needs no file. The parts of a sweep store these.
#[derive(Clone, Serialize, Deserialize)]
pub struct Quotation {
    pub file: String,
    is_file: bool,
    pub line: usize,
    pub column: usize,
    pub text: String,
    /// The bytes of `text` that the place covers.
    pub part: Range<usize>,
}

impl Quotation {
    /// Whether `text` starts where its line does.
    pub fn is_from_start_of_line(&self) -> bool {
        self.columns_before() == 0
    }

    fn columns_before(&self) -> usize {
        self.column.saturating_sub(self.text.get(..self.part.start).unwrap_or_default().chars().count() + 1)
    }
}

impl From<Quotation> for Location {
    fn from(quotation: Quotation) -> Self {
        let columns_before = quotation.columns_before();
        let Quotation { file, is_file, line, text, part, .. } = quotation;
        // A stored quotation may have been edited.
        let range = if text.get(part.clone()).is_some() { part } else { 0..0 };
        let source = Source {
            path: is_file.then(|| file.clone().into()),
            identity: file.clone().into(),
            name: file,
            text,
            line_starts: vec![0],
            is_ascii: false,
            lines_before: line.saturating_sub(1),
            columns_before,
            layout: None,
        };
        Self { source: Arc::new(source), range }
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.source.path {
            Some(_) => write!(f, "{}:{}", self.file(), self.line()),
            None => f.write_str(self.file()),
        }
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        self.range == other.range && self.source.name == other.source.name
    }
}
