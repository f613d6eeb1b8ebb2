//! One module for each command, from its result to its [`Output`].

pub mod check;
pub mod diff;
pub mod explain;
pub mod export;
pub mod import;
pub mod junit;
pub mod new;
pub mod open;
pub mod probe;
pub mod readings;
pub mod run;
pub mod shard;
pub mod show;
pub mod sweep;
pub mod table;
pub mod test;
pub mod tune;
pub mod watch;

use aggro_runner::halt::Halt;
use aggro_runner::observe::warnings::Warning;
use aggro_runner::play::selection::Selection;

use crate::output::{Output, Status};
use crate::words;

/// For a command that could not finish.
pub fn halt(halt: &Halt) -> Output {
    let mut output = Output::default();
    output.report(words::halt(halt));
    output.with_status(Status::Error)
}

/// For warnings that are worth showing before a long wait. The command's result holds them too.
pub fn early_warnings(warnings: &[Warning]) -> Output {
    let mut output = Output::default();
    output.report(words::warnings(warnings));
    output
}

/// Opens the output of a command over several scenarios.
pub fn selection(selection: &Selection) -> Output {
    let mut output = Output::default();
    output.report(selection.warnings.iter().cloned());
    if let (Some(variant), count @ 1..) = (&selection.variant, selection.passed_over()) {
        output.say(format!("Passed over {} without the variant `{variant}`.", words::plural(count as u64, "scenario")));
    }
    output
}
