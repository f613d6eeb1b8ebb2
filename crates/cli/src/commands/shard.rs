//! `aggro sweep --shard`.

use std::path::PathBuf;

use aggro_data::Diagnostic;
use aggro_runner::internal::batch::is_interrupted;
use aggro_runner::internal::shard::{Header, PartDraft, Reading, Shard, Stored};
use aggro_runner::internal::sweep::Sweep;
use serde_json::Value;

use super::sweep_results::nothing_to_judge;
use crate::arguments::Search;
use crate::terminal::{Finished, Status, Terminal};
use crate::words::{self, plural};
use crate::{json, progress};

pub(super) fn shard(search: &Search, shard: Shard, terminal: &mut Terminal) -> Finished {
    if search.output.report {
        let error = Diagnostic::error("usage", None, "a shard has only some of the combinations, so it has no report");
        return terminal.refuse(error.help("leave out --report here, and give it to `aggro merge`"));
    }
    let Some(space) = super::open_space(search, terminal)? else { return Ok(Status::Error) };
    let sweep = Sweep::plan(&space)?;
    let (outline, reading, out) = (&sweep.outline, Reading::of(&sweep), search.output.folder(&search.file));
    terminal.report(nothing_to_judge(outline));
    let scenario = search.file.display().to_string();
    let header = Header { shard, scenario, inputs: reading.inputs.clone(), outline: outline.clone() };
    let mut part = PartDraft::new(&out, &header)?;

    let share = shard.share_of(outline.combinations());
    let count = share.end - share.start;
    let bar = progress::bar(Some(count * outline.runs));
    sweep.play(share, &|runs| bar.inc(runs), |row, summary| {
        part.add(&Stored { row, summary: json::summary(&summary) })
    })?;
    drop(bar);
    if is_interrupted() {
        terminal.say(format!("Shard {shard} did not finish, so it wrote no part."));
        return Ok(Status::Interrupted);
    }
    reading.check_unchanged()?;
    let path = part.keep()?;

    let all = plural(outline.combinations(), "combination");
    terminal.say(format!("Shard {shard} has {count} of the {all}, in {}.", path.display()));
    let out = words::argument(&out);
    terminal.say(format!("With every part in that folder: {}", words::command(["merge", &out, "--out", &out])));
    let listed = |paths: &[PathBuf]| paths.iter().map(|path| path.to_string_lossy()).collect::<Value>();
    terminal.field("part", || json::part(&path, &header));
    terminal.field("combinations", || outline.combinations().into());
    terminal.field("input_files", || listed(&reading.files));
    terminal.field("data_folders", || listed(&reading.data_folders));
    Ok(Status::Passed)
}
