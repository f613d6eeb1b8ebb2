//! `aggro tune`.

use aggro_present::commands::tune::present;
use aggro_runner::study::space::Space;
use aggro_runner::study::tune::tune;

use crate::flags::SearchFlags;
use crate::terminal::{Finished, Terminal};

pub(crate) type Arguments = SearchFlags;

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    terminal.heed_ctrl_c();
    let SearchFlags { file, output, loading, .. } = arguments;
    let host = loading.host(terminal);
    let space = terminal.accept(Space::open(&host, file, &loading.settings(), arguments.axes()?))?;
    let tuning = tune(&host, &space, &output.destination(file))?;
    terminal.deliver(present(&tuning, terminal.forms()), Vec::new())
}
