//! The `aggro` command: arguments, terminal output and exit status.

#![warn(unreachable_pub)]

mod arguments;
mod commands;
mod json;
mod progress;
mod report;
mod terminal;
mod words;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};
use terminal::Terminal;

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let mut terminal = Terminal::new(json);
    if matches!(command, Command::Run(_) | Command::Test(_) | Command::Sweep(_) | Command::Tune(_) | Command::Diff(_)) {
        progress::catch_interrupts();
    }
    let finished = match command {
        Command::New(arguments) => commands::new::new(&arguments, &mut terminal),
        Command::Import(arguments) => commands::import::import(&arguments, &mut terminal),
        Command::Check(arguments) => commands::check::check(&arguments, &mut terminal),
        Command::Show(arguments) => commands::show::show(&arguments, &mut terminal),
        Command::Run(arguments) => commands::run::run(&arguments, &mut terminal),
        Command::Test(arguments) => commands::test::test(&arguments, &mut terminal),
        Command::Explain(arguments) => commands::explain::explain(&arguments, &mut terminal),
        Command::Sweep(arguments) => commands::sweep::sweep(&arguments, &mut terminal),
        Command::Merge(arguments) => commands::merge::merge(&arguments, &mut terminal),
        Command::Tune(arguments) => commands::tune::tune(&arguments, &mut terminal),
        Command::Diff(arguments) => commands::diff::diff(&arguments, &mut terminal),
        Command::Table(arguments) => commands::table::table(&arguments, &mut terminal),
        Command::Completions { shell } => commands::completions(shell, &mut terminal),
    };
    terminal.close(finished)
}
