//! `aggro open`.

use std::path::PathBuf;

use aggro_present::Status;
use aggro_present::commands::open::present;
use aggro_runner::halt::Halt;
use aggro_workbench::Server;
use clap::Args;

use crate::starters::STARTERS;
use crate::terminal::{Finished, Terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    /// A scenario, or a folder that holds some
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Only print the address
    #[arg(long)]
    no_browser: bool,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub(super) fn execute(Arguments { path, no_browser, port }: &Arguments, terminal: &mut Terminal) -> Finished {
    if terminal.wants_json() {
        return Err(Halt::usage("`open` never ends, so it has no JSON document", "leave out --json"));
    }
    let server = Server::bind(path, port.unwrap_or(0), &STARTERS)?;
    terminal.end_by_ctrl_c("The workbench has stopped.");
    terminal.show(present(&server.address()));
    if !no_browser && open::that_detached(server.address()).is_err() {
        terminal.remark("No browser could be started, so open that address yourself.");
    }
    server.serve(&terminal.host().cancel)?;
    Ok(Status::Passed)
}
