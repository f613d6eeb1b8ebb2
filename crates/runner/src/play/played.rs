//! Playing one run.

use aggro_rules::units::Ticks;
use aggro_sim::Run;
use aggro_sim::event::Watch;
use aggro_sim::expr::Number;
use aggro_sim::fight::{Coverage, Fight, Overrun, Playback};
use aggro_sim::judge::{Failure, Judgement};

use super::bands::{Plan, Sampler, Samples};
use super::load::Variant;
use super::mishaps::Mishap;
use super::monitor::Monitor;
use super::overview::{Counter, Overview};
use super::rounds::in_rounds;
use crate::halt::Halt;
use crate::host::Host;

/// What one run came to.
#[derive(Clone)]
pub struct PlayedRun {
    /// The failure of each expectation, or `None` where it held.
    pub failures: Vec<Option<Failure>>,
    /// The value of each measure. If the run was played with an overview, the value of each of its figures instead.
    pub values: Vec<Option<Number>>,
    pub mishaps: Vec<Mishap>,
    /// The time of its last tick, in seconds.
    pub(super) length: Number,
    pub(super) coverage: Coverage,
    pub(super) playback: Playback,
    /// Its readings, if it was played for bands.
    pub(super) samples: Option<Box<Samples>>,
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
        host.lend_fields(&variant.encounter.ground, |fields| {
            let (mut run, mut monitor) =
                (Run::with_fields(fields, &variant.encounter, number, watch), Monitor::start(host));
            while !run.is_over() {
                run.step().map_err(|limit| variant.halted(number, limit))?;
                monitor.check_tick(&run)?;
                observe(&run)?;
            }
            Self::finish(&mut run, variant, number)
        })
    }

    /// Plays run `number`, skipping the ticks on which nothing happens, and shows each of the others to `observe`.
    pub(crate) fn skimmed(
        host: &Host,
        variant: &Variant,
        number: u64,
        mut observe: impl FnMut(&Fight),
    ) -> Result<Self, Halt> {
        host.lend_fields(&variant.encounter.ground, |fields| {
            let (mut run, mut monitor) =
                (Run::with_fields(fields, &variant.encounter, number, Watch::Nothing), Monitor::start(host));
            for leaps in 0u32.. {
                run.leap(Ticks::NEVER).map_err(|limit| variant.halted(number, limit))?;
                observe(run.fight());
                if run.is_over() {
                    break;
                } else if leaps.is_multiple_of(Monitor::TICKS) {
                    monitor.check(&run)?;
                }
            }
            Self::finish(&mut run, variant, number)
        })
    }

    /// Plays the runs of these numbers, and gives them in that order.
    pub(crate) fn each(host: &Host, variant: &Variant, numbers: &[u64]) -> Result<Vec<Self>, Halt> {
        let mut all = Vec::new();
        let play = |index: u64| Self::quickly(host, variant, numbers[index as usize], None, None);
        in_rounds(host, 0..numbers.len() as u64, play, |_, played| {
            all.push(played);
            host.progress.advance(1);
            Ok(())
        })?;
        if all.len() == numbers.len() { Ok(all) } else { Err(Halt::Interrupted) }
    }

    /// Plays run `number`, skipping the ticks on which nothing happens and nothing is to be read for the `plan`.
    pub(super) fn quickly(
        host: &Host,
        variant: &Variant,
        number: u64,
        overview: Option<&Overview>,
        plan: Option<&Plan>,
    ) -> Result<Self, Halt> {
        let watch = if overview.is_some() { Watch::Major } else { Watch::Nothing };
        host.lend_fields(&variant.encounter.ground, |fields| {
            let (mut run, mut monitor) =
                (Run::with_fields(fields, &variant.encounter, number, watch), Monitor::start(host));
            let (mut counter, mut sampler) = (overview.map(Counter::new), plan.map(Sampler::new));
            while !run.is_over() {
                let leapt = match (&mut counter, &mut sampler) {
                    (None, None) => run.leap_repeatedly(Monitor::TICKS),
                    (counter, sampler) => follow(&mut run, counter, sampler),
                };
                leapt.map_err(|limit| variant.halted(number, limit))?;
                monitor.check(&run)?;
            }
            let played = Self::finish(&mut run, variant, number)?;
            let values = counter.map_or(played.values, |counter| counter.finish(run.fight()));
            Ok(Self { values, samples: sampler.map(|sampler| sampler.finish().into()), ..played })
        })
    }

    /// Judges a run that is over.
    fn finish(run: &mut Run, variant: &Variant, number: u64) -> Result<Self, Halt> {
        let Judgement { failures, measures } = run.finish().map_err(|limit| variant.halted(number, limit))?;
        let fight = run.fight();
        Ok(Self {
            failures,
            values: measures,
            mishaps: Mishap::all_in(fight, &variant.spawn_sums),
            length: Number::seconds(fight.now(), variant.encounter.tick_rate),
            coverage: fight.coverage().clone(),
            playback: *fight.playback(),
            samples: None,
        })
    }
}

/// Leaps until the monitor is due, and shows each tick that is played to these two.
fn follow(run: &mut Run, counter: &mut Option<Counter>, sampler: &mut Option<Sampler>) -> Result<(), Overrun> {
    for _ in 0..Monitor::TICKS {
        if run.is_over() {
            break;
        }
        let before = run.fight().now();
        run.leap(sampler.as_ref().map_or(Ticks::NEVER, |sampler| sampler.due))?;
        counter.iter_mut().for_each(|counter| counter.observe(run, before));
        sampler.iter_mut().for_each(|sampler| sampler.observe(run.fight()));
    }
    Ok(())
}
