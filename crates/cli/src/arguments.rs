//! The command line. Every command and flag here is promised for good.

use std::path::{Path, PathBuf};

use aggro_data::limits::RUNS;
use aggro_data::{Lints, Override};
use aggro_runner::internal::load::Settings;
use aggro_runner::internal::shard::Shard;
use aggro_runner::internal::snapshot::stem;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

/// Replays an encounter, and tells whom each creature attacks, how the pacing goes, and why.
#[derive(Parser)]
#[command(name = "aggro", version, after_help = AFTER_HELP)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON document instead of prose
    #[arg(long, global = true)]
    pub json: bool,
}

const AFTER_HELP: &str = "To begin: aggro new demo

Exit status: 0 all held, 1 an expectation or a snapshot failed, 2 bad input or usage.";

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Write a commented starter scenario with its data
    New(New),
    /// Turn a fight in a World of Warcraft combat log into a scenario and its recording
    Import(Import),
    /// Report every error and warning in scenarios and data folders, without running
    Check(Check),
    /// Print a record with all layers and defaults applied, and where each field was set
    Show(Show),
    /// Replay a scenario: its story, verdicts and measures, and four CSV traces
    Run(Run),
    /// Check the expectations and snapshots of every scenario under the paths
    Test(Test),
    /// Tell why a creature has its target and a director its phase
    Explain(Explain),
    /// Run every combination of some values, into sweep.csv and a table
    Sweep(Sweep),
    /// Join the parts that `sweep --shard` wrote into the whole sweep
    Merge(Merge),
    /// Find the values that meet every expectation
    Tune(Search),
    /// Tell what a mod or a change does to every scenario, on the same dice
    Diff(Diff),
    /// A game master's prompt for Journey threat
    Table(Table),
    /// Print a script that teaches your shell to complete aggro's commands
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(crate) struct New {
    /// The folder to write to; nothing in it is overwritten
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Which starter
    #[arg(long, value_enum, default_value_t = Template::Boss)]
    pub template: Template,
}

#[derive(Args)]
pub(crate) struct Import {
    /// The combat log, of version 9 or later
    pub log: PathBuf,
    /// The folder to write to; nothing in it is overwritten
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Which fight, counted from 1, if the log has several
    #[arg(long, value_name = "N")]
    pub fight: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Template {
    Boss,
    Dungeon,
    Journey,
}

#[derive(Args)]
pub(crate) struct Check {
    /// Scenarios, data folders, or folders that hold them
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub loading: Loading,
}

#[derive(Args)]
pub(crate) struct Show {
    /// A record's key, such as crypt:threat/boss
    pub key: String,
    #[command(flatten)]
    pub layers: Layers,
}

#[derive(Args)]
pub(crate) struct Explain {
    /// The scenario
    pub file: PathBuf,
    /// The moment, as 83.5 or 1:23.5
    #[arg(long, value_name = "SECS")]
    pub at: String,
    /// Only this creature, group or director; for a member, the creatures that list it
    #[arg(long, value_name = "NAME")]
    pub actor: Option<String>,
    #[command(flatten)]
    pub loading: Loading,
}

#[derive(Args)]
pub(crate) struct Run {
    /// The scenario
    pub file: PathBuf,
    /// Run again whenever the scenario or a file that it reads is saved
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub loading: Loading,
}

#[derive(Args)]
pub(crate) struct Test {
    /// Scenarios, or folders that hold them
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// Where the snapshots are
    #[arg(long, value_name = "DIR", default_value = "snapshots")]
    pub snapshots: PathBuf,
    /// Check only the expectations
    #[arg(long, conflicts_with_all = ["snapshots", "accept"])]
    pub no_snapshots: bool,
    /// Store the traces as they are now
    #[arg(long, conflicts_with_all = ["set", "data", "seed", "run"])]
    pub accept: bool,
    #[command(flatten)]
    pub loading: Loading,
}

#[derive(Args)]
pub(crate) struct Search {
    /// The scenario
    pub file: PathBuf,
    /// A path and its values: for sweep A..B:STEP or a RON list; for tune A..B, or A..B:STEP
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    pub vary: Vec<String>,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub loading: Loading,
}

#[derive(Args)]
pub(crate) struct Sweep {
    #[command(flatten)]
    pub search: Search,
    /// Play only the Ith of N shares of the combinations, counted from 1, into a part for `aggro merge`
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

#[derive(Args)]
pub(crate) struct Merge {
    /// The parts of every shard, or folders that hold them, in any order
    #[arg(value_name = "PART", required = true)]
    pub parts: Vec<PathBuf>,
    /// Where sweep.csv goes
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Also write report.html, a page of charts that works offline
    #[arg(long)]
    pub report: bool,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("change").required(true).multiple(true))]
pub(crate) struct Diff {
    /// Scenarios, or folders that hold them
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// A mod's data folder
    #[arg(long, value_name = "DIR", group = "change")]
    pub with: Vec<PathBuf>,
    /// A change to one value
    #[arg(long, value_name = "PATH=VALUE", group = "change")]
    pub with_set: Vec<String>,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub loading: Loading,
}

#[derive(Args)]
pub(crate) struct Output {
    /// Where the files go [default: out/<the scenario's name>, or out/diff]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Also write report.html, a page of charts that works offline
    #[arg(long)]
    pub report: bool,
}

impl Output {
    pub(crate) fn folder(&self, scenario: &Path) -> PathBuf {
        self.out.clone().unwrap_or_else(|| Path::new("out").join(stem(scenario)))
    }
}

#[derive(Args)]
pub(crate) struct Table {
    /// A log that keeps each accepted line; opening it again resumes the fight
    pub file: Option<PathBuf>,
    /// Hide the numbers, for a screen that the players can see
    #[arg(long)]
    pub quiet: bool,
}

#[derive(Args)]
pub(crate) struct Layers {
    /// Another data folder, applied after the scenario's own
    #[arg(long, value_name = "DIR")]
    pub data: Vec<PathBuf>,
    /// Change one value, as in party.mage.start=3
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
}

impl Layers {
    pub(crate) fn overrides(&self) -> Vec<Override> {
        self.set.iter().map(|text| Override { flag: "--set", text: text.clone() }).collect()
    }
}

/// The flags of every command that loads scenarios.
#[derive(Args)]
pub(crate) struct Loading {
    #[command(flatten)]
    pub layers: Layers,
    /// Only this variant; `base` is the scenario as written
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
    /// Other dice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many runs, in place of the scenario's `runs` (the limit is 10^9)
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub runs: Option<u64>,
    /// Only the run of this number, which is then the one traced
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..RUNS.most))]
    pub run: Option<u64>,
    /// How many cores to use; no result depends on it [default: all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

impl Loading {
    /// Also sets the number of threads, for the rest of the process.
    pub(crate) fn apply(&self) -> Settings {
        if let Some(jobs) = self.jobs {
            // It fails only when the threads are set up already, and no result depends on them.
            rayon::ThreadPoolBuilder::new().num_threads(jobs.into()).build_global().ok();
        }
        Settings {
            data: self.layers.data.clone(),
            overrides: self.layers.overrides(),
            variant: self.variant.clone(),
            seed: self.seed,
            runs: self.runs,
            only_run: self.run,
            lints: Lints::Used,
        }
    }
}
