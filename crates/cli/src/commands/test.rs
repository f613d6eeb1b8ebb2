//! `aggro test`.

use std::path::PathBuf;

use aggro_present::commands as present;
use aggro_present::commands::junit::JUnit;
use aggro_runner::play::selection::Selection;
use aggro_runner::study::test::{TestPlan, test};
use clap::Args;

use crate::flags::LoadFlags;
use crate::terminal::{Finished, Terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    /// Scenarios, or folders that hold them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Where the snapshots are
    #[arg(long, value_name = "DIR", default_value = present::test::USUAL_SNAPSHOTS)]
    snapshots: PathBuf,
    /// Check only the expectations
    #[arg(long, conflicts_with_all = ["snapshots", "accept"])]
    no_snapshots: bool,
    /// Store the traces as they are now
    #[arg(long, conflicts_with_all = ["set", "data", "seed", "run"])]
    accept: bool,
    /// Also write the results to this file as JUnit XML, for a build server
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    loading: LoadFlags,
}

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    terminal.heed_ctrl_c();
    let (host, settings, forms) = (arguments.loading.host(terminal), arguments.loading.settings(), terminal.forms());
    let selection = Selection::of_scenarios(&host, &arguments.paths, settings.variant.as_deref())?;
    terminal.show(present::selection(&selection));
    let snapshots = (!arguments.no_snapshots).then(|| arguments.snapshots.clone());
    let plan = TestPlan { paths: arguments.paths.clone(), selection, settings, snapshots, accept: arguments.accept };
    let mut junit = arguments.junit.as_ref().map(|path| (path, JUnit::default()));
    let totals = test(&host, &plan, |tested| {
        junit.iter_mut().for_each(|(_, junit)| junit.add(&plan, tested));
        terminal.show(present::test::present(&plan, tested, forms));
    });
    let status = terminal.show(present::test::present_totals(&plan, &totals, forms));
    junit.map_or(Ok(()), |(path, junit)| totals.draft(&host, path, &junit.finish(), "--junit")?.keep())?;
    Ok(status)
}
