//! A pacing director: it watches how hard pressed the party is, and sends or withholds creatures.
//!
//! A *participant* is a party member that has not left. Each has an intensity, and the highest drives the cycle
//! build-up → peak → fade → relax → build-up. These always hold:
//!
//! - Intensity lies within 0 and 10000, and the budget within 0 and its maximum. Neither changes unless it runs.
//! - A decision is the wipe, or else at most one change of phase. Inputs take effect at once.
//! - A drawn wave entry is kept until it can be paid for and placed, so that dear entries keep their share.
//!
//! Each tick, call [`Director::advance`], report what happened, call [`Director::decide`], and then
//! [`Director::next_spawn`] until it gives `None`.
//!
//! ```
//! use aggro_rules::Member;
//! use aggro_rules::dice::Seed;
//! use aggro_rules::director::{Definition, Director, Gain, Phase, Trigger};
//! use aggro_rules::units::{Intensity, Points, TickRate};
//!
//! let rate = TickRate::default();
//! let mut definition = Definition::standard(rate);
//! definition.sources.push((Trigger::DamageTaken, Gain::PerFractionOfMaxHealth(Intensity::new(10_000))));
//!
//! let mut director = Director::new(&definition, 4, Seed::new(1, 0), "crypt");
//! director.start();
//!
//! // A member loses 90 % of its health, which is past the threshold of 8500.
//! director.damaged(Member::new(2), Points::whole(90), Points::whole(100));
//! assert_eq!(director.decide(), Some(Phase::Peak));
//!
//! // The peak lasts 3 to 5 seconds. With an enemy engaged, intensity stays up and holds the fade.
//! director.advance(rate.seconds(5), true);
//! assert_eq!(director.decide(), Some(Phase::Fade));
//! director.advance(rate.seconds(60), true);
//! assert_eq!(director.decide(), None);
//! ```

mod definition;
mod intensity;
mod pacing;
mod placement;
mod spawning;

use std::borrow::Borrow;
use std::collections::VecDeque;

pub use definition::{
    Budget, DecayWhen, Definition, Gain, Placement, Population, Signal, TargetAlive, Trigger, WaveEntry, WaveTableId,
};
pub use pacing::Phase;
pub use placement::{Arena, Refusal};
pub use spawning::{Draw, Shortage, Spawn};

use crate::Member;
use crate::dice::{Dice, Label, Purpose, Seed};
use crate::units::{Carry, Intensity, Points, Ticks};

/// One director's state. `D` is a [`Definition`] or anything that lends one.
#[derive(Clone, Debug)]
pub struct Director<D = Definition> {
    definition: D,
    phase: Phase,
    /// What is left of the time drawn for a peak or a relaxation.
    remaining: Ticks,
    set_by_input: bool,
    progressed: bool,
    party: Vec<(Presence, Intensity)>,
    decay: Carry,
    budget: Points,
    refill: Carry,
    queue: VecDeque<spawning::QueuedWave>,
    draw: Option<Draw>,
    shortage: Option<Shortage>,
    duration_dice: Dice,
    entry_dice: Dice,
    spawner_dice: Dice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Presence {
    Standing,
    Down,
    Gone,
}

impl<D: Borrow<Definition>> Director<D> {
    /// A waiting director over a standing party of `members`. Its dice follow from `seed` and `name`.
    pub fn new(definition: D, members: u16, seed: Seed, name: &str) -> Self {
        Self {
            phase: Phase::Waiting,
            remaining: Ticks::ZERO,
            set_by_input: false,
            progressed: false,
            party: vec![(Presence::Standing, Intensity::ZERO); members.into()],
            decay: Carry::default(),
            budget: definition.borrow().budget.initial,
            refill: Carry::default(),
            queue: VecDeque::new(),
            draw: None,
            shortage: None,
            duration_dice: Dice::new(seed, Label::of(&["director", name]), Purpose::Duration),
            entry_dice: Dice::new(seed, Label::of(&["director", name, "entry"]), Purpose::Pick),
            spawner_dice: Dice::new(seed, Label::of(&["director", name, "spawner"]), Purpose::Pick),
            definition,
        }
    }

    /// The numbers it follows.
    #[inline]
    pub fn definition(&self) -> &Definition {
        self.definition.borrow()
    }

    /// Lets time pass: intensity decays, the budget refills and the phase's timer runs. `enemy_engaged` says whether
    /// one of the encounter's creatures is engaged throughout.
    pub fn advance(&mut self, ticks: Ticks, enemy_engaged: bool) {
        if self.phase.is_running() {
            self.decay_intensity(ticks, enemy_engaged);
            self.refill_budget(ticks);
            self.remaining -= ticks;
        }
    }

    /// How long until time alone could change the phase or pay for the draw; [`Ticks::NEVER`] if it cannot.
    pub fn next_change(&self, enemy_engaged: bool) -> Ticks {
        self.time_to_next_phase(enemy_engaged).min(self.time_to_afford()).max(Ticks::ONE)
    }

    /// The members that have not left, in party order.
    pub fn participants(&self) -> impl Iterator<Item = Member> {
        self.members(|presence| presence != Presence::Gone)
    }

    fn standing(&self) -> impl Iterator<Item = Member> {
        self.members(|presence| presence == Presence::Standing)
    }

    fn members(&self, wanted: impl Fn(Presence) -> bool) -> impl Iterator<Item = Member> {
        self.party.iter().zip(0..).filter(move |((presence, _), _)| wanted(*presence)).map(|(_, i)| Member::new(i))
    }
}
