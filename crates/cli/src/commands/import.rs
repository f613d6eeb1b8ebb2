//! `aggro import`.

use std::path::PathBuf;

use aggro_present::commands::import::present;
use aggro_runner::import::{RECORDING_FILE, SCENARIO_FILE, import_file};
use aggro_runner::store::new_scenario::NewScenario;
use clap::Args;

use crate::terminal::{Finished, Terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The combat log, of version 9 or later
    log: PathBuf,
    /// The folder to write to; nothing in it is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Which fight, counted from 1, if the log has several
    #[arg(long, value_name = "N")]
    fight: Option<usize>,
}

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    let Arguments { log, out, fight } = arguments;
    let scenario = NewScenario::at(vec![out.join(SCENARIO_FILE), out.join(RECORDING_FILE)])?;
    let imported = import_file(log, *fight)?;
    let drafts = scenario.draft(imported.chosen.iter().flat_map(|chosen| [&*chosen.scenario, &*chosen.recording]))?;
    terminal.deliver(present(log, *fight, &imported, &scenario, terminal.forms()), drafts)
}
