//! `aggro run`.

use std::path::PathBuf;

use aggro_present::Status;
use aggro_present::commands as present;
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::play::load::load;
use aggro_runner::study::changes::changes;
use aggro_runner::study::run::{RunResult, run};
use clap::Args;

use crate::flags::{LoadFlags, OutputFlags};
use crate::terminal::{Finished, Terminal};
use crate::watch::Inputs;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The scenario
    file: PathBuf,
    /// Run again whenever the scenario or a file that it reads is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    loading: LoadFlags,
}

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    terminal.heed_ctrl_c();
    let host = arguments.loading.host(terminal);
    if arguments.watch { watch(arguments, &host, terminal) } else { Ok(run_once(arguments, &host, terminal)?.1) }
}

fn run_once(arguments: &Arguments, host: &Host, terminal: &mut Terminal) -> Result<(RunResult, Status), Halt> {
    let scenario = terminal.accept(load(host, &arguments.file, &arguments.loading.settings()))?;
    let (ran, drafts) = run(host, scenario, &arguments.output.destination(&arguments.file))?;
    let output = present::run::present(host, &ran, terminal.forms())?;
    Ok((ran, terminal.deliver(output, drafts)?))
}

fn watch(arguments: &Arguments, host: &Host, terminal: &mut Terminal) -> Finished {
    if terminal.wants_json() {
        return Err(Halt::usage("`--watch` never ends, so it has no JSON document", "leave one of the two out"));
    }
    let (mut latest, here) = (None, std::env::current_dir().ok());
    loop {
        // The files are noted before they are read for the run, so that no save falls between the two.
        let inputs = Inputs::of(host, &arguments.file, &arguments.loading.settings(), here.clone());
        terminal.forget_diagnostics();
        let status = match run_once(arguments, host, terminal) {
            Ok((ran, status)) => {
                if let Some(before) = &latest {
                    terminal.show(present::watch::present(&changes(host, before, &ran)?));
                }
                latest = Some(ran);
                status
            }
            Err(halt) => terminal.show(present::halt(&halt)),
        };
        terminal.show(present::watch::waiting());
        if terminal.is_closed() || !inputs.await_save(host) {
            return Ok(status);
        }
        terminal.show(present::watch::starting_again());
    }
}
