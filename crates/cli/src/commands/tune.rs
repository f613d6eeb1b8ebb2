//! `aggro tune`.

use std::path::PathBuf;

use aggro_present::commands::tune::{present, present_fixes};
use aggro_runner::study::space::Space;
use aggro_runner::study::tune::suggest::suggest;
use aggro_runner::study::tune::{Goal, tune};
use clap::Args;

use crate::flags::{LoadFlags, OutputFlags, axes};
use crate::terminal::{Finished, Terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The scenario
    file: PathBuf,
    /// A path and the range to search: A..B, or A..B:STEP [default: each number that the fight reads, on its own]
    #[arg(long, value_name = "PATH=VALUES")]
    vary: Vec<String>,
    /// Without --vary, try only the paths that start like this
    #[arg(long, value_name = "PREFIX", conflicts_with = "vary")]
    among: Vec<String>,
    /// A value passes only if every variant passes with it
    #[arg(long, conflicts_with = "variant")]
    all_variants: bool,
    /// Save the answer, or the first fix, in the files
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    loading: LoadFlags,
}

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    terminal.heed_ctrl_c();
    let Arguments { file, vary, among, all_variants, write, output, loading } = arguments;
    let (host, out, forms) = (loading.host(terminal), output.destination(file), terminal.forms());
    let space = terminal.accept(Space::open(&host, file, &loading.settings(), axes(vary)?))?;
    let goal = Goal::new(space, *all_variants);
    let output = if vary.is_empty() {
        let found = suggest(&host, &goal, among, &out)?;
        let saved = write.then(|| goal.save(Vec::from_iter(found.first_fix())));
        present_fixes(&found, saved.as_ref(), forms)
    } else {
        let tuning = tune(&host, &goal, &out, forms.json)?;
        let saved = write.then(|| goal.save(tuning.settings().unwrap_or_default()));
        present(&tuning, saved.as_ref(), forms)
    };
    terminal.deliver(output, Vec::new())
}
