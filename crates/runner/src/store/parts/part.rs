//! The file that a shard writes. Users store it, so later releases must read every format that was ever written.
//!
//! Each line is a JSON object: the [`Signature`], the [`Header`], a [`PartRow`] row for each combination of the shard,
//! and the [`Trailer`].

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use aggro_data::files::Disk;
use aggro_data::{Code, Diagnostic};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::inputs::Inputs;
use super::lines::{self, Checksum};
use super::shard::Shard;
use crate::halt::Halt;
use crate::store::drafts::{Draft, Drafts, unwritable};
use crate::store::outline::{MAX_COMBINATIONS, Outline, Particulars, SweepRow};

/// Not `part`, which browsers and file sharing tools take for an unfinished download.
pub(super) const EXTENSION: &str = "aggro-part";
const FORMAT: u32 = 1;
/// The most bytes that are read in search of the signature, so that a huge file of another kind is refused at once.
const LONGEST_SIGNATURE: u64 = 1024;
const CUT_SHORT: &str = "is cut short";
const CHANGED: &str = "was changed after it was written";

#[derive(Serialize, Deserialize)]
struct Signature {
    aggro_part_format: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub shard: Shard,
    /// As it was typed, for the title of the report.
    pub scenario: String,
    pub inputs: Inputs,
    pub outline: Outline,
    /// These two are only for the report, and the first release wrote neither.
    #[serde(default)]
    pub seed: Option<u64>,
    #[serde(default)]
    pub data: Vec<String>,
}

impl Header {
    pub(crate) fn particulars(&self) -> Particulars {
        let (aggro, flags) = (self.inputs.aggro.clone(), self.inputs.flags.clone());
        Particulars { scenario: self.scenario.clone(), aggro, flags, seed: self.seed, data: self.data.clone() }
    }
}

/// One combination's results, as a line of a part.
#[derive(Serialize, Deserialize)]
pub struct PartRow {
    pub row: SweepRow,
    /// What `--json` prints of its runs.
    pub summary: serde_json::Value,
    /// Its warnings, or the errors that kept it from being played. The first release wrote none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub caveats: Vec<serde_json::Value>,
}

/// The checksum of all the lines before it.
#[derive(Serialize, Deserialize)]
struct Trailer {
    sha256: String,
}

pub struct PartDraft {
    file: BufWriter<Draft>,
    checksum: Checksum,
}

impl PartDraft {
    /// The name holds the shard's number, so that shards can share a folder.
    pub(crate) fn path(folder: &Path, Shard { number, of }: Shard) -> PathBuf {
        folder.join(format!("sweep-{number}-of-{of}.{EXTENSION}"))
    }

    pub fn new(folder: &Path, header: &Header) -> Result<Self, Halt> {
        let file = BufWriter::new(Drafts::in_folder(folder)?.begin(Self::path(folder, header.shard))?);
        let mut draft = Self { file, checksum: Checksum::default() };
        draft.write(&Signature { aggro_part_format: FORMAT })?;
        draft.write(header).map(|()| draft)
    }

    pub fn add(&mut self, row: &PartRow) -> Result<(), Halt> {
        self.write(row)
    }

    /// Writes the trailer with the checksum, gives the file its final name, and returns its path.
    pub fn keep(mut self) -> Result<PathBuf, Halt> {
        self.write(&Trailer { sha256: self.checksum.clone().hex() })?;
        let path = self.file.get_ref().path().to_owned();
        self.file.into_inner().map_err(|error| unwritable(&path)(error.into_error()))?.close().keep().map(|()| path)
    }

    fn write(&mut self, value: &impl Serialize) -> Result<(), Halt> {
        let written = serde_json::to_string(value).map_err(io::Error::from).and_then(|line| {
            self.checksum.add(&line);
            writeln!(self.file, "{line}")
        });
        written.map_err(|error| unwritable(self.file.get_ref().path())(error))
    }
}

/// A part whose checksum has been verified. Only its header is in memory; its rows stay on disk.
pub struct Part {
    pub path: PathBuf,
    pub header: Header,
    sha256: String,
}

impl Part {
    pub fn open(path: &Path) -> Result<Self, Halt> {
        check_signature(path)?;
        read(path, |_| Ok(()))
    }

    /// An error may come after rows were handed over, and those are then not to be trusted.
    pub(super) fn rows(&self, take: impl FnMut(PartRow) -> Result<(), Halt>) -> Result<(), Halt> {
        let is_same = read(&self.path, take)?.sha256 == self.sha256;
        if is_same { Ok(()) } else { Err(damaged(&self.path, Some(self.header.shard), "was replaced in mid-merge")) }
    }
}

fn check_signature(path: &Path) -> Result<(), Halt> {
    let first = filled_lines(path, LONGEST_SIGNATURE)?.next().transpose()?;
    let (cause, help) = match first.map(|line| parse::<Signature>(&line)) {
        Some(Some(Signature { aggro_part_format: FORMAT })) => return Ok(()),
        None => return Err(damaged(path, None, "is empty")),
        Some(Some(Signature { aggro_part_format: format })) => (
            format!("is a part of format {format}, and this aggro reads format {FORMAT}"),
            "merge with the release of aggro that wrote it, or a later one".to_owned(),
        ),
        Some(None) => (
            "does not start as a part of a sweep does".to_owned(),
            format!("give the .{EXTENSION} files as `aggro sweep --shard` wrote them, or their folders"),
        ),
    };
    Err(Halt::refusal(Diagnostic::error(Code::BadPart, None, format!("{} {cause}", path.display())).help(help)))
}

fn read(path: &Path, mut take: impl FnMut(PartRow) -> Result<(), Halt>) -> Result<Part, Halt> {
    let mut lines = filled_lines(path, u64::MAX)?.peekable();
    let mut checksum = Checksum::default();
    // `next` returns the next line, the checksum of the lines before it, and whether it is the last line.
    let mut next = |shard| {
        let line = lines.next().ok_or_else(|| damaged(path, shard, CUT_SHORT))??;
        let before = checksum.clone();
        checksum.add(&line);
        Ok::<_, Halt>((line, before, lines.peek().is_none()))
    };
    let fault = |shard, is_last| damaged(path, shard, if is_last { CUT_SHORT } else { CHANGED });

    // The first line is the signature, which `Part::open` has checked.
    next(None)?;
    let (line, _, is_last) = next(None)?;
    let header = parse(&line).filter(is_possible).ok_or_else(|| fault(None, is_last))?;
    let (shard, outline) = (Some(header.shard), &header.outline);
    let questions = outline.questions.count();
    let fits =
        |PartRow { row, .. }: &PartRow| row.values.len() == outline.paths.len() && row.answers.len() == questions;
    for _ in header.shard.share_of(outline.combinations()) {
        let (line, _, is_last) = next(shard)?;
        take(parse(&line).filter(fits).ok_or_else(|| fault(shard, is_last && parse::<Trailer>(&line).is_none()))?)?;
    }
    let (line, before, is_last) = next(shard)?;
    let Trailer { sha256 } = parse(&line).ok_or_else(|| fault(shard, is_last))?;
    if is_last && sha256 == before.hex() {
        Ok(Part { path: path.to_owned(), header, sha256 })
    } else {
        Err(damaged(path, shard, CHANGED))
    }
}

fn damaged(path: &Path, shard: Option<Shard>, cause: &str) -> Halt {
    let again = shard.map_or("its shard again".to_owned(), |shard| format!("it again with `--shard {shard}`"));
    let error = Diagnostic::error(Code::BadPart, None, format!("{} {cause}", path.display()));
    Halt::refusal(error.help(format!("copy it again from the machine that wrote it, or play {again}")))
}

fn is_possible(Header { shard, outline, .. }: &Header) -> bool {
    shard.exists()
        && outline.paths.len() == outline.sizes.len()
        && (1..=MAX_COMBINATIONS).contains(&outline.combinations())
}

/// Returns the trimmed lines that are not blank, from the first `most_bytes` of the file.
fn filled_lines(path: &Path, most_bytes: u64) -> Result<impl Iterator<Item = Result<Vec<u8>, Halt>>, Halt> {
    let unreadable = |error| Halt::refusal(Diagnostic::unreadable(&Disk, path, &error, None));
    let lines = lines::read(File::open(path).map_err(unreadable)?, most_bytes);
    let trimmed = lines.map(move |line| line.map(|line| line.trim_ascii().to_vec()).map_err(unreadable));
    Ok(trimmed.filter(|line| !line.as_ref().is_ok_and(Vec::is_empty)))
}

fn parse<T: DeserializeOwned>(line: &[u8]) -> Option<T> {
    serde_json::from_slice(line).ok()
}
