//! `aggro sweep --shard`: one share of a sweep's combinations, played into a part.

use std::path::{Path, PathBuf};

use super::survey::{input_files, without_repeats};
use super::{Describe, Sweep};
use crate::halt::Halt;
use crate::host::Host;
use crate::store::destination::refuse_to_replace;
use crate::store::outline::Particulars;
use crate::store::parts::{Header, Inputs, PartDraft, PartRow, Shard};
use crate::study::space::Space;

pub struct PlayedShard {
    pub header: Header,
    /// The folder that the part is in.
    pub out: PathBuf,
    /// The part's file; `None` if the host was cancelled, since a part is written whole or not at all.
    pub part: Option<PathBuf>,
    /// What the whole sweep reads, for a driver to copy to other machines.
    pub input_files: Vec<PathBuf>,
    pub data_folders: Vec<PathBuf>,
}

/// `take` is given each row once it is in the part.
pub fn play(
    host: &Host,
    sweep: &Sweep,
    shard: Shard,
    out: &Path,
    describe: impl Describe,
    mut take: impl FnMut(PartRow),
) -> Result<PlayedShard, Halt> {
    let Space { document, settings, variant, .. } = sweep.space;
    // The checksums are of the cached copies that the combinations are built from, so a later save cannot alter them.
    let paths = input_files(sweep.space, &sweep.grid).concat();
    refuse_to_replace(&paths, [PartDraft::path(out, shard)], "--out")?;
    let files: Vec<_> = paths.iter().map(|path| (&**path, document.snapshot().read(path, u64::MAX).ok())).collect();
    let Particulars { scenario, flags, seed, data, .. } = sweep.particulars();
    let inputs = Inputs::new(flags, &files, &document.records(variant, &settings.overrides));
    let readable = files.iter().filter(|(_, contents)| contents.is_some()).map(|&(path, _)| path.to_owned());
    let header = Header { shard, scenario, inputs, outline: sweep.outline.clone(), seed, data };

    let mut part = PartDraft::new(out, &header)?;
    sweep.play_some(host, shard.share_of(sweep.outline.combinations()), describe, |played| {
        part.add(&played).map(|()| take(played))
    })?;
    Ok(PlayedShard {
        header,
        out: out.to_owned(),
        part: if host.is_cancelled() { None } else { Some(part.keep()?) },
        input_files: without_repeats(readable.collect()),
        data_folders: [document.data_folders(), settings.data.clone()].concat(),
    })
}
