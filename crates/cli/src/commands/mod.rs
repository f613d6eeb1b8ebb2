//! One file for each command, with its arguments. Every command and flag is promised for good.
//!
//! A command takes four steps: it loads, has `aggro-runner` play, has `aggro-present` word the result, and hands that
//! to the terminal, which writes the files and prints.

mod check;
mod diff;
mod explain;
mod export;
mod import;
mod merge;
mod new;
mod open;
mod probe;
mod run;
mod show;
mod sweep;
mod table;
mod test;
mod tune;

use aggro_present::Status;
use clap::{CommandFactory, Parser, Subcommand};

use crate::terminal::{Finished, Terminal};

/// Replays an encounter, and tells whom each creature attacks, how the pacing goes, and why.
#[derive(Parser)]
#[command(name = "aggro", version, after_help = AFTER_HELP)]
pub(crate) struct CommandLine {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Print one JSON document instead of prose
    #[arg(long, global = true)]
    pub(crate) json: bool,
}

const AFTER_HELP: &str = "To begin: aggro open, or aggro new demo

Exit status: 0 all held, 1 an expectation or a snapshot failed or an exploit was found, 2 bad input or usage.";

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Write a commented starter scenario with its data
    New(new::Arguments),
    /// Open the workbench in a browser: turn knobs, watch the fight, and save
    Open(open::Arguments),
    /// Turn a fight in a World of Warcraft combat log into a scenario and its recording
    Import(import::Arguments),
    /// Report every error and warning in scenarios and data folders, without running
    Check(check::Arguments),
    /// Print a record with all layers and defaults applied, and where each field was set
    Show(show::Arguments),
    /// Write every record of data folders as JSON, CSV or RON, with all layers and defaults applied
    Export(export::Arguments),
    /// Replay a scenario: its story, verdicts and measures, and CSV traces
    Run(run::Arguments),
    /// Check the expectations and snapshots of every scenario under the paths
    Test(test::Arguments),
    /// Tell why a creature has its target, a director its phase, and a member does what it does
    Explain(explain::Arguments),
    /// Run every combination of some values, into sweep.csv and a table
    Sweep(sweep::Arguments),
    /// Join the parts that `sweep --shard` wrote into the whole sweep
    Merge(merge::Arguments),
    /// Find the values that meet every expectation, or what to change to get there
    Tune(tune::Arguments),
    /// Search for ways of playing that cheat the encounter, as players will
    Probe(probe::Arguments),
    /// Tell what a mod or a change does to every scenario, on the same dice
    Diff(diff::Arguments),
    /// A game master's prompt for Journey threat
    Table(table::Arguments),
    /// Print a script that teaches your shell to complete aggro's commands
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub(crate) fn execute(&self, terminal: &mut Terminal) -> Finished {
        match self {
            Self::New(arguments) => new::execute(arguments, terminal),
            Self::Open(arguments) => open::execute(arguments, terminal),
            Self::Import(arguments) => import::execute(arguments, terminal),
            Self::Check(arguments) => check::execute(arguments, terminal),
            Self::Show(arguments) => show::execute(arguments, terminal),
            Self::Export(arguments) => export::execute(arguments, terminal),
            Self::Run(arguments) => run::execute(arguments, terminal),
            Self::Test(arguments) => test::execute(arguments, terminal),
            Self::Explain(arguments) => explain::execute(arguments, terminal),
            Self::Sweep(arguments) => sweep::execute(arguments, terminal),
            Self::Merge(arguments) => merge::execute(arguments, terminal),
            Self::Tune(arguments) => tune::execute(arguments, terminal),
            Self::Probe(arguments) => probe::execute(arguments, terminal),
            Self::Diff(arguments) => diff::execute(arguments, terminal),
            Self::Table(arguments) => table::execute(arguments, terminal),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut CommandLine::command(), "aggro", &mut script);
                terminal.show_script(&String::from_utf8_lossy(&script));
                Ok(Status::Passed)
            }
        }
    }
}
