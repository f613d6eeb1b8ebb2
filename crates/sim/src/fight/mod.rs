//! One fight, as systems that each own their state.
//!
//! | System, highest first | Owns |
//! |---|---|
//! | `tick` | The [`Fight`], and the order of a tick. `view` has the questions that observers ask of a fight. |
//! | `inputs` | The script and the recording. |
//! | `actions` | Abilities, reactions, pulses and tokens. It lands every effect. |
//! | `world` | The four systems below. `evaluate` reads them to give an expression its value. |
//! | `motion` | Walking. It, `minds` and `pacing` do not use one another. |
//! | `minds` | Threat tables, Journey creatures and calls for help. |
//! | `pacing` | Directors. |
//! | `stage` | The actors, their tags, the vars, the agenda and the log of events. |
//!
//! A system uses only those below it. When it needs something done further up, it returns that as a decision, and its
//! caller carries it out at once, because the order of events is part of the output.
//!
//! A tick does only the work that is due. `stage::agenda` explains how that is kept from changing any result.

mod actions;
mod evaluate;
mod inputs;
mod minds;
mod motion;
mod pacing;
mod stage;
mod tick;
mod view;
mod world;

pub use evaluate::Scope;
pub use inputs::{Playback, Skip};
pub use minds::Listing;
pub use pacing::{PhaseHistory, RunningDirector};
pub use stage::{Actor, Coverage, Dropouts, Limit, Origin, Overrun, Reach, Totals};
pub use tick::Fight;
