//! `aggro table`.

use std::io::{BufRead, IsTerminal};
use std::path::PathBuf;

use aggro_present::Status;
use aggro_present::commands::table::{greeting, present, reread};
use aggro_runner::halt::Halt;
use aggro_runner::tabletop::{self, Board, Reply, TableLog, Tabletop};
use clap::Args;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};

use crate::terminal::{Finished, Terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    /// A log that keeps each accepted line; opening it again resumes the fight
    file: Option<PathBuf>,
    /// Hide the numbers, for a screen that the players can see
    #[arg(long)]
    quiet: bool,
}

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    if terminal.wants_json() {
        return Err(Halt::usage("`table` is a prompt, and has no JSON", "leave out --json"));
    }
    let has_prompt = std::io::stdin().is_terminal();
    let (log, table, resumed_lines) = match &arguments.file {
        Some(file) => TableLog::open(file).map(|(log, table, lines)| (Some(log), table, lines))?,
        None => (None, Tabletop::default(), 0),
    };
    terminal.show(greeting(arguments.file.as_deref().map(|file| (file, resumed_lines)), has_prompt));
    let mut session = Session { table, log, quiet: arguments.quiet, terminal };
    if has_prompt { session.prompt() } else { session.read_pipe() }
}

struct Session<'a> {
    table: Tabletop,
    log: Option<TableLog>,
    quiet: bool,
    terminal: &'a mut Terminal,
}

enum Entered {
    Accepted,
    Refused,
    Quit,
}

impl Session<'_> {
    /// A line is in the log before its answer is shown.
    fn enter(&mut self, line: &str, place: &str) -> Result<Entered, Halt> {
        if let Some(log) = &mut self.log {
            match log.read_if_changed() {
                Ok(Some((table, lines))) => {
                    self.table = table;
                    self.terminal.show(reread(log.path(), lines));
                }
                Ok(None) => {}
                // The editor is likely still open, so the prompt stays too.
                Err(fault @ Halt::Read { .. }) if !matches!(Tabletop::default().enter(line), Ok(Reply::Quit)) => {
                    self.terminal.remark(format!("? {place}not entered: {fault}"));
                    return Ok(Entered::Refused);
                }
                Err(Halt::Read { .. }) => return Ok(Entered::Quit),
                Err(halt) => return Err(halt),
            }
        }
        match self.table.enter(line) {
            Ok(Reply::Quit) => return Ok(Entered::Quit),
            Ok(reply) => {
                self.log.as_mut().filter(|_| !line.trim().is_empty()).map(|log| log.append(line)).transpose()?;
                self.terminal.show(present(&reply, self.table.board(), self.quiet));
            }
            Err(mistake) => {
                self.terminal.remark(format!("? {place}{mistake}"));
                return Ok(Entered::Refused);
            }
        }
        Ok(Entered::Accepted)
    }

    fn prompt(&mut self) -> Finished {
        let failed = |error: ReadlineError| Halt::Read { path: "the terminal".into(), why: error.to_string() };
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let mut editor = Editor::<Completion, DefaultHistory>::with_config(config).map_err(failed)?;
        loop {
            editor.set_helper(Some(Completion(self.table.board().clone())));
            let text = match editor.readline("> ") {
                Ok(text) => text,
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(Status::Passed),
                Err(error) => return Err(failed(error)),
            };
            // Pasted text may hold several lines.
            for line in text.lines() {
                if let Entered::Quit = self.enter(line, "")? {
                    return Ok(Status::Passed);
                }
            }
        }
    }

    /// Nobody is there to retype a line, so a refused one shows in the exit status.
    fn read_pipe(&mut self) -> Finished {
        let mut status = Status::Passed;
        for (bytes, number) in std::io::stdin().lock().split(b'\n').zip(1..) {
            let unreadable = |why| Halt::Read { path: "the input".into(), why };
            let (line, first_bad) =
                aggro_data::decode_text(&bytes.map_err(|error| unreadable(aggro_data::plain_cause(&error)))?);
            if first_bad.is_some() {
                return Err(unreadable(format!("line {number} is not UTF-8 text")));
            }
            for line in line.lines() {
                match self.enter(line, &format!("line {number}: "))? {
                    Entered::Accepted => {}
                    Entered::Refused => status = Status::Error,
                    Entered::Quit => return Ok(status),
                }
            }
        }
        Ok(status)
    }
}

#[derive(rustyline::Helper, rustyline::Highlighter, rustyline::Hinter, rustyline::Validator)]
struct Completion(Board);

impl Completer for Completion {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &rustyline::Context) -> rustyline::Result<(usize, Vec<String>)> {
        let before = line[..cursor].trim_end_matches(|c: char| !c.is_whitespace());
        let typed = line[before.len()..cursor].to_lowercase();
        let fits =
            tabletop::completions(before, &self.0).into_iter().filter(|word| word.to_lowercase().starts_with(&typed));
        Ok((before.len(), fits.map(|word| word + " ").collect()))
    }
}
