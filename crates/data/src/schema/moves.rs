//! The ways in which an actor can be told to move.

use serde::Deserialize;

use super::describe::{Described, Shape};
use super::numbers::Num;
use super::numbers::unit::{Blocks, Seconds};
use super::spanned::At;
use super::values::{Spot, Text};

choice! {
    enum Moves {
        /// It stays where it is.
        Stay,
        /// It walks toward its target until that is in sight and within its `range`.
        Chase,
        /// It walks to a spot behind its target. While that target is attacking it, it moves as with `Chase`.
        Behind,
        /// It chases, but backs away from a target that is nearer than this. The distance may not be above its `range`.
        KeepAway(Num<Blocks>) => "8",
        /// It stays within this distance of that actor.
        Follow(Text, Num<Blocks>) => r#""tank", 3"#,
        /// It walks to each point in turn, and stops at the last. `Wait(20)` makes it wait 20 s, here and in the routes below.
        Route(Vec<At<Leg>>) => r#"[(5, 0), Wait(20), "door"]"#,
        /// It walks to each point in turn, and starts again after the last.
        Loop(Vec<At<Leg>>) => "[(5, 0), (5, 5)]",
        /// It follows a route, but breaks off to chase its target. A member does so while its target is engaged. A
        /// creature does so while it is engaged itself.
        Advance(Vec<At<Leg>>) => r#"["hall", "door"]"#,
        /// As `Advance`, but it starts again after the last point. A creature's home is where it last engaged.
        Patrol(Vec<At<Leg>>) => r#"["hall", "door"]"#,
        /// As `Loop`, but it walks only while an opponent whose target it is stands within this distance.
        Kite(Vec<At<Leg>>, Num<Blocks>) => "[(0, 0), (20, 0), (20, 20)], 8",
    }

    enum Pause {
        /// It stands still for this long.
        Wait(Num<Seconds>) => "20",
    }
}

/// One item of a route.
#[derive(Deserialize)]
#[serde(rename = "$forms")]
pub(crate) enum Leg {
    To(Spot),
    Call(Pause),
}

impl Described for Leg {
    fn shape() -> Shape {
        Shape::OneOf(&[Spot::shape, Pause::shape])
    }
}

impl Moves {
    pub(crate) fn legs(&self) -> &[At<Leg>] {
        match self {
            Self::Route(legs) | Self::Loop(legs) | Self::Advance(legs) | Self::Patrol(legs) | Self::Kite(legs, _) => {
                legs
            }
            Self::Stay | Self::Chase | Self::Behind | Self::KeepAway(_) | Self::Follow(..) => &[],
        }
    }
}
