//! The `aggro` command: arguments, the terminal, progress, Ctrl-C, watching files, and the line editor.

#![warn(unreachable_pub)]

mod commands;
mod flags;
mod interrupt;
mod progress;
mod starters;
mod terminal;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use commands::CommandLine;
use terminal::Terminal;

fn main() -> ExitCode {
    let CommandLine { command, json } = CommandLine::parse();
    let mut terminal = Terminal::new(json);
    let finished = command.execute(&mut terminal);
    terminal.close(finished)
}
