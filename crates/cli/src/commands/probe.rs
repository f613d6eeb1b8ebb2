//! `aggro probe`.

use std::path::PathBuf;

use aggro_present::commands::probe::present;
use aggro_runner::play::load::load;
use aggro_runner::study::probe::probe;
use clap::{Args, value_parser};

use crate::flags::{LoadFlags, OutputFlags};
use crate::terminal::{Finished, Terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The scenario
    file: PathBuf,
    /// How many ways of playing to try, at most [default: 10000, or fewer in a fight that is slow to play]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    tries: Option<u64>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    loading: LoadFlags,
}

pub(super) fn execute(Arguments { file, tries, output, loading }: &Arguments, terminal: &mut Terminal) -> Finished {
    terminal.heed_ctrl_c();
    let (host, mut settings) = (loading.host(terminal), loading.settings());
    settings.variant = Some(settings.variant_name().to_owned());
    let probing = probe(&host, terminal.accept(load(&host, file, &settings))?, *tries)?;
    let (filing, drafts) = probing.file(&host, &output.destination(file))?;
    terminal.deliver(present(&probing, &filing, terminal.forms()), drafts)
}
