//! One file a command.

pub mod check;
pub mod new;
pub mod run;
pub mod show;
pub mod table;
pub mod test;

use std::path::PathBuf;

use aggro_data::{Diagnostic, Found};
use clap::CommandFactory;

use crate::arguments::Arguments;
use crate::terminal::{Finished, Status, Terminal};

pub fn completions(shell: clap_complete::Shell, terminal: &mut Terminal) -> Finished {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "aggro", &mut script);
    let script = String::from_utf8_lossy(&script);
    terminal.say_verbatim(&script);
    terminal.field("script", || script.into());
    Ok(Status::Passed)
}

/// What lies under the paths. Finding nothing is an error, so that a wrong path cannot pass.
fn find(paths: &[PathBuf], data_will_do: bool, terminal: &mut Terminal) -> Option<Found> {
    let error = match aggro_data::find(paths) {
        Ok(found) if !found.scenarios.is_empty() || (data_will_do && !found.data.is_empty()) => return Some(found),
        Ok(_) => {
            let places = paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ");
            Diagnostic::error("unreadable", None, format!("there is no scenario in {places}"))
                .help("a scenario is a file whose name ends in .ron")
        }
        Err(error) => *error,
    };
    terminal.report([error]);
    None
}
