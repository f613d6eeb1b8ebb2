//! `aggro sweep`.

use aggro_runner::internal::sweep::Sweep;

use super::sweep_results::{Results, nothing_to_judge};
use crate::terminal::{Finished, Status, Terminal};
use crate::{arguments, json, progress};

pub(crate) fn sweep(arguments::Sweep { search, shard }: &arguments::Sweep, terminal: &mut Terminal) -> Finished {
    if let Some(shard) = *shard {
        return super::shard::shard(search, shard, terminal);
    }
    let Some(space) = super::open_space(search, terminal)? else { return Ok(Status::Error) };
    let sweep = Sweep::plan(&space)?;
    let (outline, out) = (&sweep.outline, search.output.folder(&search.file));
    terminal.report(nothing_to_judge(outline));
    let mut results = Results::new(outline, &out, search.output.report)?;

    let bar = progress::bar(Some(outline.combinations() * outline.runs));
    sweep.play(0..outline.combinations(), &|runs| bar.inc(runs), |row, summary| {
        results.add(&row, terminal.wants_json().then(|| json::summary(&summary)))
    })?;
    drop(bar);
    results.finish(&search.file.display().to_string(), terminal)
}
