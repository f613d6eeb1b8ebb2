//! `aggro merge`.

use std::path::PathBuf;

use aggro_present::{Status, commands as present};
use aggro_runner::store::destination::Destination;
use aggro_runner::store::parts::{PartSet, open_parts};
use aggro_runner::study::sweep::merge;
use clap::Args;

use crate::terminal::{Finished, Terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The parts of every shard, or folders that hold them, in any order
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,
    /// Where sweep.csv goes
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Also write report.html, a page of charts that works offline
    #[arg(long)]
    report: bool,
}

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    let forms = terminal.forms();
    let (parts, faults) = open_parts(&arguments.parts);
    if terminal.show(present::shard::present_parts(&parts, &faults, forms)) == Status::Error {
        return Ok(Status::Error);
    }
    let whole = PartSet::of(parts)?;
    let mut rows = present::sweep::Rows::new(&whole.header().outline, forms, arguments.report);
    let out = Destination { folder: arguments.out.clone(), wants_report: arguments.report };
    let (swept, drafts) = merge(&whole, &out, |row| rows.add(row))?;
    terminal.deliver(present::sweep::present(&swept, rows), drafts)
}
