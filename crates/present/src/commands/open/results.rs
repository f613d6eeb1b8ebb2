//! A replay and a batch, in the same views as a report has.

use aggro_data::CodeGroup;
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::play::Batch;
use aggro_runner::play::load::Variant;
use aggro_runner::store::outline::Legend;
use serde::Serialize;
use serde_json::{Value, json};

use crate::html::figures::comparison::{Column, Showing, comparison};
use crate::html::figures::verdicts::{Verdicts, headline};
use crate::html::figures::{bands, findings};
use crate::html::link::Replayable;
use crate::html::played::Played;
use crate::html::replay::{self, Fidelity};
use crate::html::warnings;
use crate::json;
use crate::words::caveats::Caveats;
use crate::words::command_for;

pub fn replay(host: &Host, variant: &Variant, run: u64) -> Result<impl Serialize + use<>, Halt> {
    replay::record(host, variant, run, Fidelity::WORKBENCH)
}

/// The batch's last variant is `variant`, which has the knobs' values. If there are two, the first has the saved values.
pub fn so_far(variant: &Variant, batch: &Batch) -> Value {
    figures(variant, batch, false)
}

/// As [`so_far`], once all the runs are in. An exploit is in no file, and so has no command that gives the same figures.
pub fn whole(variant: &Variant, batch: &Batch, has_command: bool) -> Value {
    let (summary, own_bands) = (&batch.summaries[batch.contrasts.len()], &batch.bands[batch.contrasts.len()]);
    let mut caveats = Caveats::of_variant(variant, summary);
    // Those have a list of their own, with links.
    caveats.retain(|caveat| caveat.code.group() != CodeGroup::Finding);
    let findings = findings::list([(variant, summary)].into_iter(), &Replayable::Any);
    let plots = bands::figures(&variant.encounter, own_bands, (!batch.contrasts.is_empty()).then(|| &batch.bands[0]));
    let key = if plots.0.is_empty() || summary.runs == 1 { String::new() } else { bands::key().0 };
    let rest = json!({
        "headline": headline([summary]).0,
        "cautions": caveats.len() + findings::of(summary).count(),
        "warnings": warnings::list(&caveats).0 + &findings.0,
        "bands": key + &plots.0,
        "played": has_command.then(|| Played::of([variant]).markup().0),
        "command": has_command.then(|| command_for("run", variant)),
    });
    json::extend(figures(variant, batch, true), rest)
}

/// A change is not marked before the batch is whole, since one looks at it again and again while it fills.
fn figures(variant: &Variant, Batch { summaries, contrasts, .. }: &Batch, is_whole: bool) -> Value {
    let (summary, saved) = (&summaries[contrasts.len()], (!contrasts.is_empty()).then(|| &summaries[0]));
    let now = Column { name: "now", summary, contrast: contrasts.first().filter(|_| is_whole) };
    let columns: Vec<_> =
        saved.map(|summary| Column { name: "saved", summary, contrast: None }).into_iter().chain([now]).collect();
    json!({
        "isWhole": is_whole,
        "runs": summary.runs,
        "allRuns": variant.run_count(),
        "verdicts": Verdicts { variant, summary, saved, replayable: Some(&Replayable::Any) }.markup().0,
        "measures": comparison(&columns, &Legend::of(&variant.encounter), Showing::Measures).0,
    })
}
