//! The numbers that a director follows.

use super::Phase;
use crate::dice::Between;
use crate::units::{Distance, Intensity, Points, TickRate, Ticks};

/// How an encounter is paced. Start from [`Definition::standard`], and give it sources and a population.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Definition {
    /// The rate that every duration here is counted in.
    pub tick_rate: TickRate,
    /// What raises intensity, and by how much. Every match adds.
    pub sources: Vec<(Trigger, Gain)>,
    /// How fast intensity falls.
    pub decay_per_sec: Intensity,
    /// When it falls.
    pub decay_when: DecayWhen,
    /// The build-up ends when the highest intensity is at least this.
    pub peak_threshold: Intensity,
    /// The fade ends when the highest intensity is below this.
    pub fade_threshold: Intensity,
    /// Whether downed participants count toward the highest.
    pub downed_count: bool,
    /// How long a peak lasts.
    pub sustain_peak: Between<Ticks>,
    /// How long a relaxation lasts.
    pub relax: Between<Ticks>,
    /// The signal that cuts a relaxation short.
    pub relax_ends_on: Option<Signal>,
    /// What each phase keeps alive. A phase that is not here keeps nothing.
    pub population: Vec<(Phase, Population)>,
    /// What it may spend.
    pub budget: Budget,
    /// Where it may spawn.
    pub placement: Placement,
    /// Whether it stops when no participant stands.
    pub wipes: bool,
}

impl Definition {
    /// The definition with every default, which has no sources and no population.
    pub fn standard(tick_rate: TickRate) -> Self {
        let seconds = |min, max| Between::new(tick_rate.seconds(min), tick_rate.seconds(max));
        Self {
            tick_rate,
            sources: Vec::new(),
            decay_per_sec: Intensity::new(400),
            decay_when: DecayWhen::NoEngagedEnemies,
            peak_threshold: Intensity::new(8500),
            fade_threshold: Intensity::new(5000),
            downed_count: true,
            sustain_peak: seconds(3, 5),
            relax: seconds(30, 45),
            relax_ends_on: None,
            population: Vec::new(),
            budget: Budget {
                initial: Points::whole(40),
                refill_per_sec: Points::from_milli(1500),
                max: Points::whole(60),
            },
            placement: Placement {
                min_distance: Distance::blocks(16),
                active_radius: Distance::blocks(64),
                prefer_behind: true,
            },
            wipes: true,
        }
    }
}

/// Something that can raise a participant's intensity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// It was hurt.
    DamageTaken,
    /// It went down.
    Downed,
    /// One of the encounter's creatures died within this distance of it.
    EnemyDiedNear(Distance),
    /// The game sent this signal.
    Tagged(Signal),
}

/// How much a trigger adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gain {
    /// This much.
    Fixed(Intensity),
    /// This much for damage equal to the participant's maximum health, and nothing for other triggers.
    PerFractionOfMaxHealth(Intensity),
}

/// When intensity falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecayWhen {
    /// Only while none of the encounter's creatures is engaged.
    NoEngagedEnemies,
    /// All the time.
    Always,
}

macro_rules! number {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(u32);

        impl $name {
            /// The one at `index` of the game's own list, counted from 0.
            pub const fn new(index: u32) -> Self {
                Self(index)
            }

            /// Its place in that list.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

number!(
    /// One kind of the game's events.
    Signal
);
number!(
    /// One of the game's wave tables.
    WaveTableId
);

/// What one phase keeps alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Population {
    /// How many.
    pub target_alive: TargetAlive,
    /// What they are drawn from. Without a table nothing spawns.
    pub wave_table: Option<WaveTableId>,
}

impl Population {
    /// A population of `target_alive`, drawn from `wave_table`.
    pub fn new(target_alive: TargetAlive, wave_table: Option<WaveTableId>) -> Self {
        Self { target_alive, wave_table }
    }
}

/// A number of creatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TargetAlive {
    /// So many.
    Fixed(u16),
    /// So many for each standing participant.
    PerParticipant(u16),
}

/// One kind of creature in a wave table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WaveEntry {
    /// What spawning one takes from the budget.
    pub cost: Points,
    /// Its share of the draws, relative to the other entries.
    pub weight: u64,
}

impl WaveEntry {
    /// An entry of this cost and weight.
    pub fn new(cost: Points, weight: u64) -> Self {
        Self { cost, weight }
    }
}

/// The points that spawns are paid from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// What a start sets it to.
    pub initial: Points,
    /// How fast it comes back.
    pub refill_per_sec: Points,
    /// Where the refill stops.
    pub max: Points,
}

/// Which spawners are used (D6).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// No participant may be nearer than this.
    pub min_distance: Distance,
    /// Some participant must be within this.
    pub active_radius: Distance,
    /// Whether the rearmost valid spawner is used, rather than a random one.
    pub prefer_behind: bool,
}
