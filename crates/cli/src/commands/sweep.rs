//! `aggro sweep`.

use std::path::PathBuf;

use aggro_present::commands::sweep::Rows;
use aggro_present::{Forms, commands as present};
use aggro_runner::halt::Halt;
use aggro_runner::store::parts::Shard;
use aggro_runner::study::space::Space;
use aggro_runner::study::sweep::{Combination, Sweep, shard};
use clap::Args;

use crate::flags::{LoadFlags, OutputFlags, axes};
use crate::terminal::{Finished, Terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The scenario
    file: PathBuf,
    /// A path and its values: A..B:STEP, or a RON list. The path `variant` takes a list of variants
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    loading: LoadFlags,
    /// Play only the Ith of N shares of the combinations, counted from 1, into a part for `aggro merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    terminal.heed_ctrl_c();
    let Arguments { file, vary, output, loading, .. } = arguments;
    if arguments.shard.is_some() && output.report {
        let message = "a shard has only some of the combinations, so it has no report";
        return Err(Halt::usage(message, "leave out --report here, and give it to `aggro merge`"));
    }
    let (host, out, forms) = (loading.host(terminal), output.destination(file), terminal.forms());
    let space = terminal.accept(Space::open(&host, file, &loading.settings(), axes(vary)?))?;
    let sweep = Sweep::plan(&host, &space)?;
    terminal.show(present::early_warnings(&sweep.outline.warnings()));
    // A part holds the JSON of its rows, for `merge --json`. A shard itself prints none of them.
    let wants_json = forms.json || arguments.shard.is_some();
    let describe = |combination: Combination| present::sweep::describe(combination, wants_json);
    let mut rows = Rows::new(&sweep.outline, Forms { json: forms.json && arguments.shard.is_none() }, output.report);
    let (output, drafts) = match arguments.shard {
        Some(shard) => {
            let played = shard::play(&host, &sweep, shard, &out.folder, describe, |row| rows.add(row))?;
            (present::shard::present(&played, rows, forms), Vec::new())
        }
        None => {
            let (swept, drafts) = sweep.play(&host, &out, describe, |row| rows.add(row))?;
            (present::sweep::present(&swept, rows), drafts)
        }
    };
    terminal.deliver(output, drafts)
}
