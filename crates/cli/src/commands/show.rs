//! `aggro show`.

use aggro_data::Data;
use aggro_present::commands::show::present;
use clap::Args;

use crate::flags::LayerFlags;
use crate::terminal::{Finished, Terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    /// A record's key, such as crypt:threat/boss
    key: String,
    #[command(flatten)]
    layers: LayerFlags,
}

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    let data = Data::open(terminal.host().files, &arguments.layers.data, &arguments.layers.overrides());
    let records = terminal.accept(data.show(&arguments.key).without_lints())?;
    Ok(terminal.show(present(&records, terminal.forms())))
}
