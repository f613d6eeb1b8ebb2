//! A snapshot's file: `---`, a YAML header, `---` and the text. insta cannot run inside a shipped binary, so it is read
//! and written here.

use std::io;
use std::path::{Path, PathBuf};

use crate::halt::Halt;
use crate::host::Host;
use crate::observe::divergence::Sheet;

/// The most bytes that the trace in a snapshot may have.
pub(super) const LARGEST: usize = 16 << 20;
/// insta's own field for the file that a snapshot was made from. Its value is a path from the snapshot's folder.
const OWNER_FIELD: &str = "input_file: ";

pub(super) struct Stored {
    pub(super) sheet: Sheet,
    /// `None` if the header names no scenario, or one that no longer exists.
    pub(super) owner: Option<PathBuf>,
}

pub(super) fn header(host: &Host, snapshot: &Path, scenario: &Path) -> String {
    let identities =
        snapshot.parent().and_then(|folder| host.files.identity(folder)).zip(host.files.identity(scenario));
    let way = identities.and_then(|(folder, scenario)| pathdiff::diff_paths(scenario, folder));
    // A JSON string is a YAML string too.
    let quoted = |way: PathBuf| serde_json::Value::from(way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
    let owner = way.map(|way| format!("{OWNER_FIELD}{}\n", quoted(way)));
    format!("---\nsource: aggro test\n{}---\n", owner.unwrap_or_default())
}

/// `None` if there is no such file.
pub(super) fn read(host: &Host, path: &Path) -> Result<Option<Stored>, Halt> {
    let unreadable = |why: String| Halt::Read { path: path.to_owned(), why };
    // The header is not counted against the limit, and is never long.
    let most_bytes = LARGEST + 8192;
    let bytes = match host.files.read(path, most_bytes as u64 + 1) {
        Ok(bytes) if bytes.len() > most_bytes => return Err(Halt::LargeSnapshot { path: path.to_owned() }),
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(unreadable(aggro_data::plain_cause(&error))),
    };
    let damaged = |what: String| unreadable(format!("{what}; restore the file, or delete it and accept it again"));
    let text = aggro_data::decode_text(&bytes).0.replace("\r\n", "\n");
    let header_end = text.strip_prefix("---").and_then(|rest| rest.find("\n---\n")).map(|at| at + "---\n---\n".len());
    let (header, body) =
        text.split_at(header_end.ok_or_else(|| damaged("it has no header between two lines of `---`".to_owned()))?);
    // insta ignores white space at the end of a snapshot, which editors add and remove.
    let sheet = Sheet::parse(body.trim_end()).map_err(|error| {
        let line = header.lines().count() as u64 + error.position().map_or(1, csv::Position::line);
        damaged(format!("line {line} is not a row of the trace"))
    })?;
    if !sheet.columns.iter().any(|column| column == "tick") {
        return Err(damaged("it holds no trace".to_owned()));
    }
    Ok(Some(Stored { sheet, owner: owner_in(header, host, path) }))
}

fn owner_in(header: &str, host: &Host, snapshot: &Path) -> Option<PathBuf> {
    let written = header.lines().find_map(|line| line.strip_prefix(OWNER_FIELD))?.trim();
    let way = serde_json::from_str(written).unwrap_or_else(|_| written.to_owned());
    let owner = host.files.identity(&snapshot.parent()?.join(way))?;
    // Messages read better with a path from the current folder.
    host.files.identity(Path::new(".")).and_then(|here| pathdiff::diff_paths(&owner, here)).or(Some(owner))
}
