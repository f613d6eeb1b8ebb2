//! Journey's threat perception: one number for each member, seen differently by each creature.
//!
//! A member's [`Tally`] is its base threat and what its deeds have earned. A creature's [`Perception`] filters the
//! standing members into its *hate table*, multiplies their numbers, and chooses. These always hold:
//!
//! - A tally falls only by a change of gear, or when combat ends.
//! - The target is on the hate table, unless the creature is focused.
//! - Ties go to the current target, then to the nearest, then to party order.
//!
//! ```
//! use aggro_rules::Member;
//! use aggro_rules::journey::{Deed, Facts, Perception, Tally};
//! use aggro_rules::units::{Points, Threat};
//!
//! let mut dale = Tally::new(Points::whole(6), Points::whole(4));
//! dale.record(Deed::Attack(Points::whole(14)));
//! assert_eq!(dale.total(), Threat::from_milli(24_000));
//!
//! let mut wolf = Perception::default();
//! (wolf.animalistic, wolf.bloodthirsty) = (true, true);
//!
//! // Wounded and in melee range, Dale counts triple, which beats an archer at 60.
//! let mut near = Facts::new(Member::new(0), dale.total());
//! (near.in_melee, near.wounded) = (true, true);
//! let archer = Facts::new(Member::new(1), Threat::from_milli(60_000));
//! assert_eq!(wolf.perceived(&near), Threat::from_milli(72_000));
//! assert_eq!(wolf.choose(None, &[near, archer]).map(|choice| choice.target), Some(Member::new(0)));
//! ```

mod perception;
mod tally;

pub use perception::{Choice, Facts, Filter, Grounds, Multiplier, Perception};
pub use tally::{Deed, Tally};
