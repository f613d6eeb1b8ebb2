//! One file a command.

pub(crate) mod check;
pub(crate) mod diff;
pub(crate) mod explain;
mod fresh_files;
pub(crate) mod import;
pub(crate) mod merge;
pub(crate) mod new;
pub(crate) mod run;
mod selection;
mod shard;
pub(crate) mod show;
pub(crate) mod sweep;
mod sweep_results;
pub(crate) mod table;
pub(crate) mod test;
pub(crate) mod tune;
mod watch;

use aggro_runner::internal::Halt;
use aggro_runner::internal::space::{Axis, Space};
use clap::CommandFactory;

use crate::arguments::{Arguments, Search};
use crate::terminal::{Finished, Status, Terminal};

pub(crate) fn completions(shell: clap_complete::Shell, terminal: &mut Terminal) -> Finished {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "aggro", &mut script);
    let script = String::from_utf8_lossy(&script);
    terminal.say_verbatim(&script);
    terminal.field("script", || script.into());
    Ok(Status::Passed)
}

/// `None` once the scenario's errors are reported.
fn open_space(search: &Search, terminal: &mut Terminal) -> Result<Option<Space>, Halt> {
    let axes = search.vary.iter().map(|text| Axis::parse(text)).collect::<Result<_, _>>()?;
    Ok(terminal.accept(Space::open(&search.file, &search.loading.apply(), axes)))
}
