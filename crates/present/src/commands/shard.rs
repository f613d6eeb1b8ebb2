//! `aggro sweep --shard`, and the parts that `aggro merge` is given.

use std::path::PathBuf;

use aggro_runner::halt::Halt;
use aggro_runner::store::parts::Part;
use aggro_runner::study::sweep::shard::PlayedShard;
use serde_json::Value;

use super::sweep::Rows;
use crate::json;
use crate::output::{Forms, Output, Status};
use crate::words::{self, plural};

pub fn present(played: &PlayedShard, rows: Rows, forms: Forms) -> Output {
    let (shard, combinations) = (played.header.shard, played.header.outline.combinations());
    let mut output = Output::new(forms);
    let status = rows.report_caveats(&mut output);
    let Some(part) = &played.part else {
        output.say(format!("Shard {shard} did not finish, so it wrote no part."));
        return output.with_status(Status::Interrupted);
    };
    let (share, all) = (shard.share_of(combinations), plural(combinations, "combination"));
    output.say(format!("Shard {shard} has {} of the {all}, in {}.", share.end - share.start, part.display()));
    let out = words::argument(&played.out);
    output.say(format!("With every part in that folder: {}", words::command(["merge", &out, "--out", &out])));

    let listed = |paths: &[PathBuf]| paths.iter().map(|path| path.to_string_lossy()).collect::<Value>();
    output.field("part", || json::part(part, &played.header));
    output.field("combinations", || combinations.into());
    output.field("input_files", || listed(&played.input_files));
    output.field("data_folders", || listed(&played.data_folders));
    output.with_status(status)
}

/// The sound parts are listed even when there are faults. That is how a driver learns which shards are left to play.
pub fn present_parts(parts: &[Part], faults: &[Halt], forms: Forms) -> Output {
    let mut output = Output::new(forms);
    output.report(faults.iter().flat_map(words::halt));
    output.field("parts", || parts.iter().map(|part| json::part(&part.path, &part.header)).collect());
    output.with_status(if faults.is_empty() { Status::Passed } else { Status::Error })
}
