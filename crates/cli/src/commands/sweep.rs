//! `aggro sweep`.

use aggro_present::{commands as present, json_summary};
use aggro_runner::halt::Halt;
use aggro_runner::store::parts::Shard;
use aggro_runner::study::shard;
use aggro_runner::study::space::Space;
use aggro_runner::study::sweep::Sweep;
use clap::Args;

use crate::flags::SearchFlags;
use crate::terminal::{Finished, Terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    search: SearchFlags,
    /// Play only the Ith of N shares of the combinations, counted from 1, into a part for `aggro merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    terminal.catch_ctrl_c();
    let search @ SearchFlags { file, output, loading, .. } = &arguments.search;
    if arguments.shard.is_some() && output.report {
        let message = "a shard has only some of the combinations, so it has no report";
        return Err(Halt::usage(message, "leave out --report here, and give it to `aggro merge`"));
    }
    let (host, out, forms) = (loading.host(terminal), output.folder(file), terminal.forms(output.report));
    let space = terminal.accept(Space::open(&host, file, &loading.settings(), search.axes()?))?;
    let sweep = Sweep::plan(&space)?;
    terminal.show(present::early_warnings(&sweep.warnings()));
    let output = match arguments.shard {
        Some(shard) => present::shard::present(&shard::play(&host, &sweep, shard, &out, json_summary)?, forms),
        None => {
            let mut rows = present::sweep::Rows::new(&sweep.outline, forms);
            let swept = sweep.play(&host, &out, |row, summary| rows.add(row, || json_summary(summary)))?;
            present::sweep::present(&swept, rows)
        }
    };
    terminal.deliver(output, Vec::new())
}
