//! The flags that several commands share. Every flag is promised for good.

use std::path::{Path, PathBuf};

use aggro_data::limits::RUNS;
use aggro_data::{Lints, Override, combined_variant};
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::play::load::Settings;
use aggro_runner::store::destination::Destination;
use aggro_runner::store::snapshot::stem;
use aggro_runner::study::space::Axis;
use clap::{Args, value_parser};

use crate::terminal::Terminal;

#[derive(Args)]
pub(crate) struct OutputFlags {
    /// Where the files go [default: out/<the scenario's name>, or out/diff]
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,
    /// Also write report.html, a page of charts that works offline
    #[arg(long)]
    pub(crate) report: bool,
}

impl OutputFlags {
    pub(crate) fn destination(&self, scenario: &Path) -> Destination {
        let folder = self.out.clone().unwrap_or_else(|| Path::new("out").join(stem(scenario)));
        Destination { folder, wants_report: self.report }
    }
}

#[derive(Args)]
pub(crate) struct LayerFlags {
    /// Another data folder, applied after the scenario's own
    #[arg(long, value_name = "DIR")]
    pub(crate) data: Vec<PathBuf>,
    /// Change one value, as in party.mage.start=3
    #[arg(long, value_name = "PATH=VALUE")]
    pub(crate) set: Vec<String>,
}

impl LayerFlags {
    pub(crate) fn overrides(&self) -> Vec<Override> {
        self.set.iter().map(|text| Override { flag: "--set", text: text.clone() }).collect()
    }
}

/// The flags of every command that loads scenarios.
#[derive(Args)]
pub(crate) struct LoadFlags {
    #[command(flatten)]
    pub(crate) layers: LayerFlags,
    /// Only this variant; `base` is the scenario as written, and hard+rush applies both
    #[arg(long, value_name = "NAME")]
    pub(crate) variant: Option<String>,
    /// Other dice
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// How many runs, in place of the scenario's `runs` (the limit is 10^9)
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(crate) runs: Option<u64>,
    /// Only the run of this number, which is then the one traced
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..RUNS.max))]
    pub(crate) run: Option<u64>,
    /// How many cores to use; no result depends on it [default: all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub(crate) jobs: Option<u16>,
}

impl LoadFlags {
    pub(crate) fn settings(&self) -> Settings {
        Settings {
            data: self.layers.data.clone(),
            overrides: self.layers.overrides(),
            variant: self.variant.as_deref().map(|name| combined_variant([name])),
            seed: self.seed,
            runs: self.runs,
            only_run: self.run,
            lints: Lints::Used,
        }
    }

    /// A host that reads the disk, shows its progress on the terminal and is cancelled by Ctrl-C.
    pub(crate) fn host(&self, terminal: &Terminal) -> Host {
        let mut host = terminal.host();
        if let Some(jobs) = self.jobs {
            host.set_thread_count(jobs.into());
        }
        host
    }
}

/// From the values of `--vary`.
pub(crate) fn axes(vary: &[String]) -> Result<Vec<Axis>, Halt> {
    vary.iter().map(|text| Axis::parse(text)).collect()
}
