//! Finding parts, and making sure that together they are one sweep, with each shard once.

use std::path::{Path, PathBuf};

use aggro_data::files::Disk;
use aggro_data::order::Order;
use aggro_data::{Code, Diagnostic};

use super::part::{EXTENSION, Header, Part, PartRow};
use super::shard::Shard;
use crate::halt::Halt;

const MAX_MISSING_NAMED: usize = 20;

/// The sound parts among these files and folders, and what is wrong with the others. One bad part does not hide the
/// next.
pub fn open_parts(paths: &[PathBuf]) -> (Vec<Part>, Vec<Halt>) {
    let (mut files, mut parts, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    for path in paths {
        match find_parts(path) {
            Ok(found) => files.extend(found),
            Err(halt) => faults.push(halt),
        }
    }
    for file in files {
        match Part::open(&file) {
            Ok(part) => parts.push(part),
            Err(halt) => faults.push(halt),
        }
    }
    (parts, faults)
}

/// The file itself, or the parts that lie directly in the folder.
fn find_parts(path: &Path) -> Result<Vec<PathBuf>, Halt> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let children = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> =
        children.map_err(|error| Halt::refusal(Diagnostic::unreadable(&Disk, path, &error, None)))?;
    // macOS leaves a hidden `._NAME` beside each file that it copies to a stick.
    let is_hidden = |file: &Path| file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    files.retain(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION)) && !is_hidden(file));
    files.order();
    if files.is_empty() {
        let error = Diagnostic::error(Code::MissingPart, None, format!("there is no part in {}", path.display()));
        return Err(Halt::refusal(error.help(format!("name a folder that has .{EXTENSION} files directly in it"))));
    }
    Ok(files)
}

/// Every part of one sweep, in order.
pub struct PartSet(Vec<Part>);

impl PartSet {
    /// There must be at least one part.
    pub fn of(mut parts: Vec<Part>) -> Result<Self, Halt> {
        parts.order_by_key(|part| part.header.shard.number);
        // Repeated and missing shards are looked for only if all the parts are from the same sweep.
        let mut errors: Vec<_> = parts.iter().filter_map(|part| stranger(&parts[0], part)).collect();
        if errors.is_empty() {
            errors.extend(parts.windows(2).filter_map(|pair| repeat(&pair[0], &pair[1])).chain(missing(&parts)));
        }
        if errors.is_empty() { Ok(Self(parts)) } else { Err(Halt::Refused(errors)) }
    }

    /// Returns the header of the first shard. The others agree with it in their inputs and outline.
    pub fn header(&self) -> &Header {
        &self.0[0].header
    }

    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.0.iter().map(|part| part.path.clone()).collect()
    }

    /// Hands over every row, in the order of the sweep. After an error none of them is to be trusted.
    pub fn rows(&self, mut take: impl FnMut(PartRow) -> Result<(), Halt>) -> Result<(), Halt> {
        self.0.iter().try_for_each(|part| part.rows(&mut take))
    }
}

/// Returns an error if `part` is not from the same sweep as `first`.
fn stranger(first: &Part, part: &Part) -> Option<Diagnostic> {
    let (one, other) = (&first.header, &part.header);
    let split = || {
        (one.shard.of != other.shard.of)
            .then(|| format!("the first is one of {} shards, and the second one of {}", one.shard.of, other.shard.of))
    };
    let build = || (one.outline != other.outline).then(|| "different builds of aggro wrote them".to_owned());
    let difference = one.inputs.difference(&other.inputs).or_else(split).or_else(build)?;
    let message =
        format!("{} and {} are from different inputs: {difference}", first.path.display(), part.path.display());
    let help = "leave out a part of another sweep, or play its shard again with the same files, flags and aggro";
    Some(Diagnostic::error(Code::OtherInputs, None, message).help(help))
}

fn repeat(one: &Part, other: &Part) -> Option<Diagnostic> {
    let shard = one.header.shard;
    (shard == other.header.shard).then(|| {
        let message = format!("shard {shard} is given twice: {} and {}", one.path.display(), other.path.display());
        Diagnostic::error(Code::RepeatedPart, None, message).help("leave one out; a folder stands for every part in it")
    })
}

fn missing(sorted: &[Part]) -> Option<Diagnostic> {
    let of = sorted[0].header.shard.of;
    let is_absent = |number: &u32| sorted.binary_search_by_key(number, |part| part.header.shard.number).is_err();
    let mut absent = (1..=of).filter(is_absent).map(|number| Shard { number, of }.to_string());
    let named: Vec<_> = absent.by_ref().take(MAX_MISSING_NAMED).collect();
    let more = if absent.next().is_some() { " and more" } else { "" };
    let (message, help) = match named.as_slice() {
        [] => return None,
        [one] => (format!("shard {one} is missing"), format!("add its part, or play it with `--shard {one}`")),
        [first, ..] => (
            format!("shards {}{more} are missing", named.join(", ")),
            format!("add their parts, or play each, starting with `--shard {first}`"),
        ),
    };
    Some(Diagnostic::error(Code::MissingPart, None, message).help(help))
}
