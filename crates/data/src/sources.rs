//! The texts that one load has read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Problem, Problems};
use crate::files::{Files, Snapshot, without_detours};
use crate::layout::Layout;
use crate::location::{Location, Source, Span};

pub(crate) const LARGEST_FILE: u64 = 16 << 20;

/// A clone shares the snapshot of the files, so it reads what the original would.
#[derive(Clone)]
pub(crate) struct Sources {
    files: Arc<Snapshot>,
    texts: Vec<Arc<Source>>,
    /// Every file that was asked for, whether or not it could be read.
    pub(crate) asked_for: Vec<PathBuf>,
}

impl Sources {
    pub(crate) fn new(files: Arc<dyn Files>) -> Self {
        let mut sources = Self { files: Arc::new(Snapshot::of(files)), texts: Vec::new(), asked_for: Vec::new() };
        // This takes the number `Span::BUILT_IN`.
        sources.add("built in".to_owned(), None, String::new());
        sources
    }

    pub(crate) fn files(&self) -> &dyn Files {
        &*self.files
    }

    pub(crate) fn shared_files(&self) -> Arc<dyn Files> {
        self.files.clone()
    }

    /// The text that a span lies in.
    pub(crate) fn source(&self, span: Span) -> &Source {
        &self.texts[span.source as usize]
    }

    /// Returns the span of the whole text.
    pub(crate) fn add(&mut self, name: String, path: Option<PathBuf>, text: String) -> Span {
        let span = Span { source: self.texts.len() as u32, start: 0, end: text.len() as u32, layer: 0 };
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(index, _)| index + 1)).collect();
        let identity = path.as_ref().map_or_else(|| name.clone().into(), |path| self.files.identity_or_path(path));
        let is_ascii = text.is_ascii();
        self.texts.push(Arc::new(Source { name, path, identity, text, line_starts, is_ascii, ..Source::default() }));
        span
    }

    /// For a file that is too large to keep as text. Its spans hold the number of a line instead of offsets.
    pub(crate) fn add_by_line(&mut self, path: &Path) -> Span {
        self.asked_for.push(path.to_owned());
        let (name, identity, path) =
            (path.display().to_string(), self.files.identity_or_path(path), Some(path.to_owned()));
        self.texts.push(Arc::new(Source { name, path, identity, ..Source::default() }));
        Span { source: self.texts.len() as u32 - 1, ..Span::default() }
    }

    /// `named_at` is where the file was asked for, if a file asked for it.
    pub(crate) fn read(&mut self, path: &Path, named_at: Option<Span>, problems: &mut Problems) -> Option<Span> {
        let (span, first_bad) = self.decode(path, named_at, problems)?;
        let Some(start) = first_bad.map(|offset| offset as u32) else { return Some(span) };
        let problem = Problem::error(Code::Encoding, Span { start, end: start + 3, ..span }, "this is not UTF-8 text");
        problems.fail(problem.help("save the file with the encoding UTF-8"))
    }

    /// As [`Self::read`], but what is not text becomes U+FFFD. In a sheet that may well be only a note.
    pub(crate) fn read_leniently(&mut self, path: &Path, problems: &mut Problems) -> Option<Span> {
        Some(self.decode(path, None, problems)?.0)
    }

    /// Makes the lines of a text that has just been read its rows.
    pub(crate) fn take_as_sheet(&mut self, whole: Span, layout: Layout) {
        if let Some(source) = Arc::get_mut(&mut self.texts[whole.source as usize]) {
            source.line_starts.retain(|&start| !layout.is_within_cell(start));
            source.layout = Some(layout);
        }
    }

    fn decode(
        &mut self,
        path: &Path,
        named_at: Option<Span>,
        problems: &mut Problems,
    ) -> Option<(Span, Option<usize>)> {
        let name = path.display().to_string();
        self.asked_for.push(path.to_owned());
        let bytes = match self.files.read(path, LARGEST_FILE + 1) {
            Ok(bytes) => bytes,
            Err(error) => return problems.fail(Problem::unreadable(self.files(), path, &error, named_at)),
        };
        if bytes.len() as u64 > LARGEST_FILE {
            let problem = Problem::error(Code::Limit, named_at, format!("{name} is larger than the limit of 16 MiB"));
            return problems.fail(problem.help("make it smaller, or split it into several files"));
        }
        let (text, first_bad) = decode_text(&bytes);
        Some((self.add(name, Some(path.to_owned()), text), first_bad))
    }

    pub(crate) fn diagnostics(&self, problems: Problems) -> Vec<Diagnostic> {
        problems.into_diagnostics(|span| self.locate(span))
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        &self.source(span).text[span.range()]
    }

    /// A path as seen from the file that wrote it.
    pub(crate) fn path_from(&self, span: Span, written: &str) -> PathBuf {
        let folder = self.texts[span.source as usize].path.as_deref().and_then(Path::parent);
        // People on Windows write either separator, and the file must open everywhere.
        let path = folder.unwrap_or(Path::new("")).join(written.replace('\\', "/"));
        // Messages read better without the detours, but a link can make the shorter path lead somewhere else.
        let direct = without_detours(&path);
        let is_same = self.files.identity(&direct).is_some_and(|place| self.files.identity(&path) == Some(place));
        if is_same { direct } else { path }
    }

    pub(crate) fn locate(&self, span: Span) -> Location {
        let (source, mut range) = (self.texts[span.source as usize].clone(), span.range());
        // The place of a part of a cell is only estimated, and may cut a character in two.
        if source.layout.is_some() {
            range = source.text.floor_char_boundary(range.start)..source.text.ceil_char_boundary(range.end);
        }
        Location { source, range }
    }
}

/// The text of a file, and the offset in it of the first character that could not be read.
pub fn decode_text(bytes: &[u8]) -> (String, Option<usize>) {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    let first_bad = text.find(char::REPLACEMENT_CHARACTER).filter(|_| had_errors);
    // A line that ends in CR alone would not end a comment, which would then swallow the rest of the file.
    let lines: Vec<_> = text.split("\r\n").map(|part| part.replace('\r', "\n")).collect();
    (lines.join("\r\n"), first_bad)
}
