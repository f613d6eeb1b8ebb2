//! `aggro new`.

use std::path::PathBuf;

use aggro_present::commands::new::present;
use aggro_runner::store::new_scenario::NewScenario;
use clap::{Args, ValueEnum};

use crate::starters::STARTERS;
use crate::terminal::{Finished, Terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The folder to write to; nothing in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Which starter
    #[arg(long, value_enum, default_value_t = Template::Boss)]
    template: Template,
}

/// In the order of [`STARTERS`].
#[derive(Clone, Copy, ValueEnum)]
enum Template {
    Boss,
    Dungeon,
    Journey,
}

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    let files = STARTERS[arguments.template as usize].files;
    let scenario = NewScenario::at(files.iter().map(|(path, _)| arguments.folder.join(path)).collect())?;
    let drafts = scenario.draft(files.iter().map(|&(_, text)| text))?;
    terminal.deliver(present(&scenario, terminal.forms()), drafts)
}
