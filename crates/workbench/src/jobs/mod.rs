//! Carrying out the page's requests. Each takes a command's steps: it loads, plays, has the result worded, and sends it.

mod exploits;
mod play;
mod save;
mod search;

use std::sync::Mutex;

use aggro_present::commands::open::refusal;
use aggro_runner::halt::Halt;
use serde::Serialize;

use self::exploits::Exploits;
use crate::folder::Folder;
use crate::replies::Replies;
use crate::request::Request;

pub(crate) struct Jobs {
    pub(crate) folder: Folder,
    exploits: Exploits,
    /// It is held from the check of a save to its writing, so that two tabs cannot both pass that check.
    saving: Mutex<()>,
}

impl Jobs {
    pub(crate) fn new(folder: Folder) -> Self {
        Self { folder, exploits: Exploits::default(), saving: Mutex::default() }
    }

    pub(crate) fn carry_out(&self, request: Request, replies: &Replies) {
        let (exploits, host) = (&self.exploits, &replies.host());
        match request {
            Request::Folder => finish(replies, Ok(self.folder.listing(host))),
            Request::Starter { name } => finish(replies, self.folder.begin_with(host, &name)),
            Request::Verdict { file } => finish(replies, play::verdict(host, &file)),
            Request::Outline { setup } => finish(replies, play::outline(host, setup)),
            Request::Replay { setup, run } => finish(replies, play::replay(host, exploits, &setup, run.into())),
            Request::Batch { setup } => finish(replies, play::batch(replies, exploits, &setup)),
            Request::Why { setup, run, at, who } => {
                finish(replies, play::why(host, exploits, &setup, run.into(), &at, &who))
            }
            Request::SafeRange { setup, path, from, step, steps } => {
                finish(replies, search::safe_range(replies, exploits, setup, &path, [from, step], steps));
            }
            Request::Suggest { setup } => finish(replies, search::suggest(replies, exploits, &setup)),
            Request::Probe { setup } => finish(replies, search::probe(replies, exploits, setup)),
            Request::Diff { setup } => finish(replies, save::diff(host, &setup)),
            Request::Save { setup, seal } => {
                finish(replies, save::save(replies, &self.folder, &self.saving, &setup, &seal))
            }
        }
    }
}

fn finish(replies: &Replies, outcome: Result<impl Serialize, Halt>) {
    match outcome {
        Ok(result) => replies.send("result", &result),
        Err(halt) => replies.send("refusal", &refusal(&halt)),
    }
}
