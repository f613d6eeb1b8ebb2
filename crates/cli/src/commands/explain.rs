//! `aggro explain`.

use std::path::PathBuf;

use aggro_data::BASE;
use aggro_present::commands::explain::present;
use aggro_runner::play::load::load;
use aggro_runner::study::explain::{ExplainRequest, explain};
use clap::Args;

use crate::flags::LoadFlags;
use crate::terminal::{Finished, Terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The scenario
    file: PathBuf,
    /// The moment, as 83.5 or 1:23.5
    #[arg(long, value_name = "SECS")]
    at: String,
    /// Only this member, creature, group or director; a member comes with the creatures that list it
    #[arg(long, value_name = "NAME")]
    actor: Option<String>,
    #[command(flatten)]
    loading: LoadFlags,
}

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    terminal.heed_ctrl_c();
    let (host, mut settings) = (arguments.loading.host(terminal), arguments.loading.settings());
    settings.variant.get_or_insert_with(|| BASE.to_owned());
    let scenario = terminal.accept(load(&host, &arguments.file, &settings))?;
    let explained = explain(&host, &scenario, ExplainRequest { at: &arguments.at, actor: arguments.actor.as_deref() })?;
    Ok(terminal.show(present(&explained, terminal.forms())))
}
