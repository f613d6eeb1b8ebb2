//! The ways in which an actor can be told to move.

use super::numbers::Num;
use super::numbers::unit::Blocks;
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
        /// It walks to each point in turn, and stops at the last.
        Route(Vec<At<Spot>>) => r#"[(5, 0), "door"]"#,
        /// It walks to each point in turn, and starts again after the last.
        Loop(Vec<At<Spot>>) => "[(5, 0), (5, 5)]",
        /// It follows a route, but breaks off to chase its target. A member does so while its target is engaged. A
        /// creature does so while it is engaged itself.
        Advance(Vec<At<Spot>>) => r#"["hall", "door"]"#,
    }
}
