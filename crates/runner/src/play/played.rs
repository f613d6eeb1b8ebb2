//! Playing one run.

use aggro_sim::Run;
use aggro_sim::event::Watch;
use aggro_sim::expr::Number;
use aggro_sim::fight::{Coverage, Limit, Playback};
use aggro_sim::judge::{Failure, Judgement};

use super::load::Variant;
use super::overview::Overview;
use crate::halt::Halt;
use crate::host::Host;

/// What one run came to.
#[derive(Clone)]
pub struct PlayedRun {
    /// The failure of each expectation, or `None` where it held.
    pub failures: Vec<Option<Failure>>,
    /// The value of each measure. If the run was played with an overview, the value of each of its figures instead.
    pub values: Vec<Option<Number>>,
    pub(super) coverage: Coverage,
    pub(super) playback: Playback,
}

impl PlayedRun {
    /// Plays run `number` a tick at a time, and shows each tick to `observe`.
    pub fn watched<'e>(
        host: &Host,
        variant: &'e Variant,
        number: u64,
        watch: Watch,
        mut observe: impl FnMut(&Run<'e>) -> Result<(), Halt>,
    ) -> Result<Self, Halt> {
        let mut run = Run::new(&variant.encounter, number, watch);
        while !run.is_over() {
            if host.is_cancelled() {
                return Err(Halt::Interrupted);
            }
            run.step().map_err(|limit| variant.halted(number, limit))?;
            observe(&run)?;
        }
        Self::finish(&mut run).map_err(|limit| variant.halted(number, limit))
    }

    /// Plays run `number` with no observer, skipping the ticks on which nothing happens.
    pub(super) fn quickly(
        host: &Host,
        variant: &Variant,
        number: u64,
        overview: Option<&Overview>,
    ) -> Result<Self, Halt> {
        let encounter = &variant.encounter;
        let watch = if overview.is_some() { Watch::Major } else { Watch::Nothing };
        let played = host.lend_fields(&encounter.ground, |fields| {
            let mut run = Run::with_fields(fields, encounter, number, watch);
            let figures = overview.map(|overview| overview.follow(&mut run)).transpose()?;
            let played = Self::finish(&mut run)?;
            Ok(Self { values: figures.unwrap_or(played.values), ..played })
        });
        played.map_err(|limit| variant.halted(number, limit))
    }

    /// Plays what is left of a run, and judges it.
    fn finish(run: &mut Run) -> Result<Self, Limit> {
        let (Judgement { failures, measures }, fight) = (run.finish()?, run.fight());
        Ok(Self { failures, values: measures, playback: *fight.playback(), coverage: fight.coverage().clone() })
    }
}
