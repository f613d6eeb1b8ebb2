//! `aggro table`.

use std::path::Path;

use aggro_runner::tabletop::{Board, Reply};

use crate::output::Output;
use crate::words::{self, plural};

/// The answer to one typed line. With `quiet`, it shows no number that was not asked for.
pub fn present(reply: &Reply, board: &Board, quiet: bool) -> Output {
    let mut output = Output::default();
    words::table::reply(reply, board, quiet).iter().for_each(|line| output.say(line));
    output
}

/// `log` is the file that the table was resumed from, with the number of lines that it held.
pub fn greeting(log: Option<(&Path, usize)>, has_prompt: bool) -> Output {
    let mut output = Output::default();
    if let Some((file, lines @ 1..)) = log {
        output.say(format!("Resumed {} after {}.", file.display(), plural(lines as u64, "line")));
    }
    if has_prompt {
        output.say("Type `help` for the lines. Tab completes, and `undo` takes a line back.");
    }
    output
}

/// For a log that was saved by an editor, and now has so many `lines`.
pub fn reread(log: &Path, lines: usize) -> Output {
    let mut output = Output::default();
    output.say(format!("{} has changed. The table now follows its {}.", log.display(), plural(lines as u64, "line")));
    output
}
