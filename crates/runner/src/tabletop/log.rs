//! A table's log: the accepted lines as they were typed, so that reading them again resumes the fight.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use super::Tabletop;
use crate::halt::Halt;
use crate::store::drafts::{Draft, unwritable};

pub struct TableLog {
    path: PathBuf,
    file: File,
}

impl TableLog {
    /// Creates the file, or enters its lines at `table`. Also gives how many lines it held.
    pub fn open(path: &Path, table: &mut Tabletop) -> Result<(Self, usize), Halt> {
        let unreadable = |why| Halt::Read { path: path.to_owned(), why };
        let open = || File::options().read(true).append(true).create(true).open(path).map_err(unwritable(path));
        let (mut file, mut bytes) = (open()?, Vec::new());
        file.read_to_end(&mut bytes).map_err(|error| unreadable(aggro_data::plain_cause(&error)))?;
        let (text, first_bad) = aggro_data::decode_text(&bytes);
        if first_bad.is_some() {
            let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().split('\n').count();
            return Err(unreadable(format!("line {line} is not UTF-8 text; save the file with the encoding UTF-8")));
        }
        for (line, number) in text.lines().zip(1..) {
            table.enter(line).map_err(|mistake| {
                unreadable(format!("line {number}: {mistake}. Mend that line, or start it with #"))
            })?;
        }
        // Appended lines are UTF-8, so a file in another encoding is converted. It must also end in a line break.
        if str::from_utf8(&bytes).is_err() {
            Draft::holding(path.to_owned(), text.as_bytes())?.keep()?;
            file = open()?;
        }
        if !text.is_empty() && !text.ends_with('\n') {
            file.write_all(b"\n").map_err(unwritable(path))?;
        }
        Ok((Self { path: path.to_owned(), file }, text.lines().count()))
    }

    /// The line is on the disk, whole, when this returns; after an error none of it is.
    pub fn append(&mut self, line: &str) -> Result<(), Halt> {
        let length = self.file.metadata().map_err(unwritable(&self.path))?.len();
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
        let written = self.file.write_all(line.as_bytes()).and_then(|()| self.file.sync_data());
        // A failed write is cut off again, because half a line could read as another: `damage 1` for `damage 12`.
        written.inspect_err(|_| drop(self.file.set_len(length))).map_err(unwritable(&self.path))
    }
}
