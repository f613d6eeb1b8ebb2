//! `aggro export`.

use std::path::PathBuf;

use aggro_data::Data;
use aggro_present::commands::export::present;
use aggro_runner::study::export::{Format, export};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::terminal::{Finished, Terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    /// Data folders, in the order in which they apply
    #[arg(value_name = "DATA", required = true)]
    folders: Vec<PathBuf>,
    /// JSON is for a game to load. CSV and RON make a data folder that aggro loads again
    #[arg(long, value_parser = PossibleValuesParser::new(["json", "csv", "ron"]).map(format_called))]
    format: Format,
    /// Where the files go
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

fn format_called(name: String) -> Format {
    match name.as_str() {
        "json" => Format::Json,
        "csv" => Format::Csv,
        _ => Format::Ron,
    }
}

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    let host = terminal.host();
    let data = Data::open(host.files.clone(), &arguments.folders, &[]);
    let inputs = data.files().to_vec();
    let registries = terminal.accept(data.export())?;
    let (exported, drafts) = export(&host, &registries, &inputs, arguments.format, &arguments.out)?;
    terminal.deliver(present(&exported, terminal.forms()), drafts)
}
