//! `plots.csv`: each of a scenario's plots, as percentiles over the runs.

use crate::halt::Halt;
use crate::play::bands::{Bands, CurvePoint};
use crate::play::load::Variant;
use crate::store::drafts::{CsvDraft, Draft, Written};

const HEADER: [&str; 7] = ["variant", "plot", "x", "runs", "p10", "median", "p90"];

pub(crate) fn write(file: Draft, variants: &[Variant], bands: &[Bands]) -> Result<Written, Halt> {
    let mut file = CsvDraft::new(file, HEADER.map(str::to_owned).into())?;
    for (variant, bands) in variants.iter().zip(bands) {
        for (plot, curve) in variant.encounter.plots.iter().zip(&bands.plots) {
            for CurvePoint { x, runs, y } in curve.points() {
                let first = [variant.name.clone(), plot.name.clone(), x.to_string(), runs.to_string()];
                file.row(first.into_iter().chain(y.map(|value| value.to_string())))?;
            }
        }
    }
    file.finish()
}
