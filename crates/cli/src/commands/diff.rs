//! `aggro diff`.

use std::path::{Path, PathBuf};

use aggro_data::Override;
use aggro_present::commands as present;
use aggro_runner::play::selection::Selection;
use aggro_runner::study::diff::{Change, Diff, WITH_SET};
use aggro_runner::study::readings::Readings;
use clap::Args;

use crate::flags::{LoadFlags, OutputFlags};
use crate::terminal::{Finished, Terminal};

#[derive(Args)]
#[command(group = clap::ArgGroup::new("change").required(true).multiple(true))]
pub(crate) struct Arguments {
    /// Scenarios, or folders that hold them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// A mod's data folder
    #[arg(long, value_name = "DIR", group = "change")]
    with: Vec<PathBuf>,
    /// A change to one value
    #[arg(long, value_name = "PATH=VALUE", group = "change")]
    with_set: Vec<String>,
    /// Instead, try each other reading in `rules`, and twice the tick rate
    #[arg(long, group = "change", conflicts_with_all = ["with", "with_set"])]
    readings: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    loading: LoadFlags,
}

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    terminal.heed_ctrl_c();
    let (host, settings) = (arguments.loading.host(terminal), arguments.loading.settings());
    let selection = Selection::of_scenarios(&host, &arguments.paths, settings.variant.as_deref())?;
    terminal.show(present::selection(&selection));
    let out = arguments.output.destination(Path::new("diff"));
    if arguments.readings {
        let read = terminal.accept(Readings::load(&host, &selection, &settings))?.play(&host, &out)?;
        return terminal.deliver(present::readings::present(&read, terminal.forms()), Vec::new());
    }
    let overrides = arguments.with_set.iter().map(|text| Override { flag: WITH_SET, text: text.clone() }).collect();
    let change = Change { folders: arguments.with.clone(), overrides };
    let diff = terminal.accept(Diff::load(&host, &selection, &settings, &change))?;
    let diffed = diff.play(&host, &out)?;
    terminal.deliver(present::diff::present(&host, &diffed, &change, terminal.forms())?, Vec::new())
}
