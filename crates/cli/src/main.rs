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
    // On Windows it is the program, and not the shell, that expands `*.ron`.
    let CommandLine { command, json } = CommandLine::parse_from(wild::args_os());
    let mut terminal = Terminal::new(json);
    let finished = command.execute(&mut terminal);
    terminal.close(finished)
}
