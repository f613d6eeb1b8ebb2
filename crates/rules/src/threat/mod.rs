//! Threat tables: whom a creature that can be tanked attacks.
//!
//! A [`Table`] holds an [`Entry`] for each party member that the creature has noticed. Its *target* is one of them, and
//! a *challenger* is an entry that has cleared the margin over the target. These always hold:
//!
//! - Amounts lie within 0 and [`Threat::MAX`](crate::units::Threat::MAX), and there are at most
//!   [`max_entries`](Profile::max_entries) entries, unless [`everyone_fits`](Profile::everyone_fits). An evading
//!   table is empty.
//! - Only [`Table::decide`] changes the state or picks a target. Removing the target's entry leaves none.
//! - The order of choice is: a fixation, a taunt, the highest entry if there is no target, the highest challenger.
//!   All but a fixation pass over a [last resort](Surroundings::is_last_resort).
//!
//! Each tick, call [`Table::advance`], report what happened, then call [`Table::decide`]. Every method that changes
//! the table tells a closure of each [`Change`].
//!
//! ```
//! use aggro_rules::Member;
//! use aggro_rules::threat::{Profile, Source, Surroundings, Table};
//! use aggro_rules::units::{Distance, Points, TickRate, Ticks};
//!
//! /// The game's side: how far each member stands from the ogre.
//! struct Room([Distance; 2]);
//!
//! impl Surroundings for Room {
//!     fn seen_within(&self, radius: Distance) -> impl Iterator<Item = Member> {
//!         (0..2).map(Member::new).filter(move |&member| self.is_within(member, radius))
//!     }
//!     fn is_within(&self, member: Member, radius: Distance) -> bool {
//!         self.0[member.index()] <= radius
//!     }
//!     fn can_reach(&self, _: Member) -> bool {
//!         true
//!     }
//!     fn is_home_within(&self, _: Distance) -> bool {
//!         true
//!     }
//! }
//!
//! let (tank, mage) = (Member::new(0), Member::new(1));
//! let room = Room([Distance::blocks(1), Distance::blocks(20)]);
//! let profile = Profile::standard(TickRate::default());
//! let mut ogre = Table::new(&profile);
//!
//! // The tank is near enough to pull, which is worth 1000 milli-threat.
//! ogre.decide(&room, |_| {});
//! assert_eq!(ogre.target(), Some(tank));
//!
//! // Two points of damage are 2000, above the 130 % that a ranged challenger needs.
//! ogre.advance(Ticks::ONE, None, |_| {});
//! ogre.gain(mage, profile.threat_of(Points::whole(2)), Source::Damage, |_| {});
//! ogre.decide(&room, |_| {});
//! assert_eq!(ogre.target(), Some(mage));
//! ```

mod choose;
mod decide;
mod gain;
mod profile;
mod table;
mod time;

pub use choose::{Margin, Reason, Verdict};
pub use decide::{Decision, EvadeCause, Surroundings};
pub use profile::{Challengers, Decay, Evade, Leash, Positional, Profile, Switch};
pub use table::{Change, Entry, Removal, Source, State, Table};
