//! `aggro check`.

use std::path::PathBuf;

use aggro_present::commands as present;
use aggro_runner::play::selection::Selection;
use aggro_runner::study::check::check;
use clap::Args;

use crate::flags::LoadFlags;
use crate::terminal::{Finished, Terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    /// Scenarios, data folders, or folders that hold them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    loading: LoadFlags,
}

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    let (host, settings) = (arguments.loading.host(terminal), arguments.loading.settings());
    let selection = Selection::of_scenarios_or_data(&host, &arguments.paths, settings.variant.as_deref())?;
    terminal.show(present::selection(&selection));
    let checked = check(&host, &selection, &settings);
    Ok(terminal.show(present::check::present(&checked)))
}
