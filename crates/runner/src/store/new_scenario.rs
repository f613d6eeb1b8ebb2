//! Writing a new scenario with its data, for `new` and `import`. Nothing that exists is replaced.

use std::path::PathBuf;

use aggro_data::{Code, Diagnostic};

use super::drafts::{Drafts, Written};
use crate::halt::Halt;

/// The files of a scenario that is about to be written. The scenario's own is the first.
pub struct NewScenario {
    pub paths: Vec<PathBuf>,
}

impl NewScenario {
    /// Refuses if any of the paths is taken, even by a link that leads nowhere.
    pub fn at(paths: Vec<PathBuf>) -> Result<Self, Halt> {
        let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) else { return Ok(Self { paths }) };
        let message = format!("{} exists already, so nothing was written", taken.display());
        Err(Halt::refusal(Diagnostic::error(Code::Exists, None, message).help("choose another folder")))
    }

    /// Takes the text of each path in turn.
    pub fn draft<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Result<Vec<Written>, Halt> {
        self.paths.iter().zip(texts).map(|(path, text)| Drafts::beside(path.clone(), text.as_bytes())).collect()
    }
}
