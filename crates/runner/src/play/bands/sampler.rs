//! Reading one run at fixed times, for the bands of its batch.

use std::ops::Range;

use aggro_rules::director::Phase;
use aggro_rules::units::Ticks;
use aggro_sim::encounter::{ActorId, Encounter, Name};
use aggro_sim::expr::Number;
use aggro_sim::fight::Fight;

use super::Banding;
use super::curve::{MOST_POINTS, Readings};

/// Directors and targets are read about this often in the length of a fight.
const STEPS: u64 = 150;
/// With more members or creatures than these, the copies of each name are counted together.
const MOST_MEMBERS: usize = 8;
const MOST_CREATURES: usize = 12;
/// The creatures of further names are not counted.
const MOST_NAMES: usize = 48;

/// What to read in each run of one variant, and when.
pub(in crate::play) struct Plan<'e> {
    pub(super) encounter: &'e Encounter,
    /// The ticks between two readings of the directors and the targets; `None` if only the plots are wanted.
    pub(super) step: Option<u64>,
    /// The same for a plot against time, which leaves out samples if it would have too many points.
    plot_step: u64,
    pub(super) holders: Pools<'e>,
    pub(super) held: Pools<'e>,
}

/// Some declared actors, each by itself or with the copies of its name.
pub(super) struct Pools<'e> {
    encounter: &'e Encounter,
    /// Each pool's name, and how many actors it has.
    pools: Vec<(Name, u64)>,
    /// Each actor, with the index of its pool.
    actors: Vec<(ActorId, u16)>,
}

impl<'e> Pools<'e> {
    fn of(encounter: &'e Encounter, ids: Range<usize>, most_alone: usize, most_pools: usize) -> Self {
        let (is_crowd, mut pools, mut actors) = (ids.len() > most_alone, Vec::<(Name, u64)>::new(), Vec::new());
        for id in ids.map(ActorId::new) {
            let own = encounter.declared[id].0;
            let name = if is_crowd { Name { number: 0, ..own } } else { own };
            if pools.last().is_none_or(|&(last, _)| last != name) {
                if pools.len() == most_pools {
                    break;
                }
                pools.push((name, 0));
            }
            let place = pools.len() - 1;
            pools[place].1 += 1;
            actors.push((id, place as u16));
        }
        Self { encounter, pools, actors }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = (String, u64)> {
        self.pools.iter().map(|&(name, heads)| (self.encounter.spell(name), heads))
    }

    pub(super) fn only_names(&self) -> Vec<String> {
        self.names().map(|(name, _)| name).collect()
    }
}

impl<'e> Plan<'e> {
    /// `None` if there is nothing to read.
    pub(in crate::play) fn of(encounter: &'e Encounter, banding: Banding) -> Option<Self> {
        if banding == Banding::None || banding == Banding::Plots && encounter.plots.is_empty() {
            return None;
        }
        let (length, sample, members) = (encounter.length.get(), encounter.sample.get(), encounter.members.into());
        let step = (banding == Banding::All).then(|| length.div_ceil(STEPS).max(1));
        let creatures = if step.is_some() { members..encounter.declared.len() } else { 0..0 };
        Some(Self {
            encounter,
            step,
            plot_step: sample * (length / sample + 1).div_ceil(MOST_POINTS as u64),
            holders: Pools::of(encounter, 0..members, MOST_MEMBERS, members),
            held: Pools::of(encounter, creatures, MOST_CREATURES, MOST_NAMES),
        })
    }
}

/// The readings of one run.
#[derive(Clone, Default)]
pub(in crate::play) struct Samples {
    pub(super) plots: Vec<Vec<Readings>>,
    /// For each director: its highest intensity, and its phase at each step.
    pub(super) directors: Vec<(Vec<Readings>, Vec<Phase>)>,
    pub(super) holds: Vec<Hold>,
}

/// At this step, a creature of one pool had a member of another as its target.
#[derive(Clone, Copy)]
pub(super) struct Hold {
    pub(super) step: u16,
    pub(super) held: u16,
    pub(super) holder: u16,
}

pub(in crate::play) struct Sampler<'a> {
    plan: &'a Plan<'a>,
    samples: Samples,
    /// The next tick that it must see.
    pub(in crate::play) due: Ticks,
}

impl<'a> Sampler<'a> {
    pub(in crate::play) fn new(plan: &'a Plan) -> Self {
        let (plots, directors) = (plan.encounter.plots.len(), plan.encounter.directors.len());
        let samples = Samples {
            plots: vec![Vec::new(); plots],
            directors: vec![Default::default(); directors],
            holds: Vec::new(),
        };
        Self { plan, samples, due: Ticks::ZERO }
    }

    pub(in crate::play) fn observe(&mut self, fight: &Fight) {
        if fight.now() < self.due {
            return;
        }
        let (Plan { encounter, step, plot_step, .. }, now) = (self.plan, fight.now().get());
        let (time, mut due) = (Number::seconds(fight.now(), encounter.tick_rate), u64::MAX);
        let mut is_time_for = |step: u64| {
            due = due.min((now + 1).next_multiple_of(step));
            now.is_multiple_of(step)
        };
        for (plot, readings) in encounter.plots.iter().zip(&mut self.samples.plots) {
            if is_time_for(if plot.x.is_some() { encounter.sample.get() } else { *plot_step }) {
                let x = plot.x.as_ref().map_or(Some(time), |x| x.value(fight.scope()));
                readings.extend(x.zip(plot.y.value(fight.scope())).map(|(x, y)| Readings::one(x, y)));
            }
        }
        if let Some(step) = step.filter(|&step| is_time_for(step)) {
            self.read_directors_and_targets(fight, time, (now / step) as u16);
        }
        self.due = Ticks::new(due);
    }

    fn read_directors_and_targets(&mut self, fight: &Fight, time: Number, step: u16) {
        for (director, (readings, phases)) in fight.directors().iter().zip(&mut self.samples.directors) {
            readings.push(Readings::one(time, Number::whole(director.rules.highest().get())));
            phases.push(director.rules.phase());
        }
        for &(id, held) in &self.plan.held.actors {
            let target = fight.actor(id).target.filter(|_| fight.actor(id).stands());
            let holder = target.and_then(|target| self.plan.holders.actors.get(target.index()));
            self.samples.holds.extend(holder.map(|&(_, holder)| Hold { step, held, holder }));
        }
    }

    pub(in crate::play) fn finish(self) -> Samples {
        self.samples
    }
}
