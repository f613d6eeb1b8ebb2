//! The texts that were read, and places in them.

use std::io::Read;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Problem, Problems};

const LARGEST_FILE: u64 = 16 << 20;

/// Where a value was written.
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

    /// Of two values that do not go together, the one to blame: the one set last.
    pub(crate) fn or_later(self, other: Self) -> Self {
        if (!other.is_built_in(), other.layer) > (!self.is_built_in(), self.layer) { other } else { self }
    }

    /// For a source that is [kept by line](Sources::add_by_line).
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

#[derive(Debug)]
struct Source {
    name: String,
    /// `None` for text that is not a file, such as a flag's value.
    path: Option<PathBuf>,
    text: String,
    /// Empty for a source that is kept by line.
    line_starts: Vec<usize>,
}

#[derive(Clone, Default)]
pub(crate) struct Sources {
    texts: Vec<Arc<Source>>,
    /// Every file that was asked for, whether or not it could be read.
    pub(crate) files: Vec<PathBuf>,
}

impl Sources {
    /// Gives the span of the whole text.
    pub(crate) fn add(&mut self, name: String, path: Option<PathBuf>, text: String) -> Span {
        let span = Span { source: self.texts.len() as u32, start: 0, end: text.len() as u32, layer: 0 };
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(index, _)| index + 1)).collect();
        self.texts.push(Arc::new(Source { name, path, text, line_starts }));
        span
    }

    /// A file that is too large to keep. Its spans hold the number of a line instead of offsets.
    pub(crate) fn add_by_line(&mut self, path: &Path) -> Span {
        self.files.push(path.to_owned());
        let (name, path) = (path.display().to_string(), Some(path.to_owned()));
        self.texts.push(Arc::new(Source { name, path, text: String::new(), line_starts: Vec::new() }));
        Span { source: self.texts.len() as u32 - 1, ..Span::default() }
    }

    /// `named_at` is where the file was asked for, if a file asked for it.
    pub(crate) fn read(&mut self, path: &Path, named_at: Option<Span>, problems: &mut Problems) -> Option<Span> {
        let name = path.display().to_string();
        self.files.push(path.to_owned());
        let mut bytes = Vec::new();
        if let Err(error) =
            std::fs::File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        {
            return problems.fail(Problem::unreadable(path, &error, named_at));
        }
        if bytes.len() as u64 > LARGEST_FILE {
            let problem = Problem::error("limit", named_at, format!("{name} is larger than the limit of 16 MiB"));
            return problems.fail(problem.help("make it smaller, or split it into several files"));
        }
        let (text, first_bad) = decode_text(&bytes);
        let span = self.add(name, Some(path.to_owned()), text);
        let Some(start) = first_bad.map(|offset| offset as u32) else { return Some(span) };
        let problem = Problem::error("encoding", Span { start, end: start + 3, ..span }, "this is not UTF-8 text");
        problems.fail(problem.help("save the file with the encoding UTF-8"))
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        &self.texts[span.source as usize].text[span.start as usize..span.end as usize]
    }

    /// A path as seen from the file that wrote it.
    pub(crate) fn path_from(&self, span: Span, written: &str) -> PathBuf {
        let folder = self.texts[span.source as usize].path.as_deref().and_then(Path::parent);
        // People on Windows write either separator, and the file must open everywhere.
        tidied(folder.unwrap_or(Path::new("")).join(written.replace('\\', "/")))
    }

    pub(crate) fn locate(&self, span: Span) -> Location {
        Location { source: self.texts[span.source as usize].clone(), range: span.start as usize..span.end as usize }
    }
}

/// `a/b/../c` as `a/c`, unless a link makes those two different places.
fn tidied(path: PathBuf) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        if !(part == Component::ParentDir && tidy.file_name().is_some() && tidy.pop()) {
            tidy.push(part);
        }
    }
    if tidy.canonicalize().is_ok_and(|place| path.canonicalize().is_ok_and(|same| same == place)) { tidy } else { path }
}

/// The text of a file, and the offset in it of the first character that could not be read.
pub fn decode_text(bytes: &[u8]) -> (String, Option<usize>) {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    let first_bad = text.find(char::REPLACEMENT_CHARACTER).filter(|_| had_errors);
    // A line that ends in CR alone would not end a comment, which would then swallow the rest of the file.
    let lines: Vec<_> = text.split("\r\n").map(|part| part.replace('\r', "\n")).collect();
    (lines.join("\r\n"), first_bad)
}

/// A place in a file, or in the value of a flag.
#[derive(Clone, Debug)]
pub struct Location {
    source: Arc<Source>,
    range: Range<usize>,
}

impl Location {
    pub fn file(&self) -> &str {
        &self.source.name
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        if self.source.line_starts.is_empty() {
            return self.range.start;
        }
        self.source.line_starts.partition_point(|&start| start <= self.range.start)
    }

    /// Counted from 1, in characters.
    pub fn column(&self) -> usize {
        let (text, part) = self.excerpt();
        text[..part.start].chars().count() + 1
    }

    /// The line that it starts on, and the part of that line that it covers.
    pub fn excerpt(&self) -> (&str, Range<usize>) {
        let Some(&start) = self.source.line_starts.get(self.line().wrapping_sub(1)) else { return ("", 0..0) };
        let text = self.source.text[start..].lines().next().unwrap_or("");
        (text, (self.range.start - start).min(text.len())..(self.range.end - start).min(text.len()))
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
