//! The sources of actions: abilities, script lines and recorded rows.

use aggro_rules::dice::{Between, Label};
use aggro_rules::units::{Distance, Ratio, Ticks};

use super::effect::Effects;
use super::ids::{AbilityName, ActorRef, DirectorId, GroupId, KindId, LineId, PoolId, ReactionId};
use super::selector::Selector;
use super::var::Cost;
use crate::expr::{Cond, Guard};
use crate::ground::Cone;

#[derive(Debug)]
pub struct Ability {
    pub name: AbilityName,
    /// Seeds this ability's dice (N5), together with the number in its actor's name, such as the 2 of `ghoul#2`.
    pub label: Label,
    pub on: Selector,
    /// Its `when` and its `requires` together.
    pub guard: Option<Guard>,
    /// Its `requires` alone, so that an explanation can tell which of the two fails.
    pub requires: Option<Guard>,
    pub lands_if: Option<Cond>,
    pub range: Distance,
    pub arc: Cone,
    pub has_own_timer: bool,
    /// `ground: true`.
    pub marks_ground: bool,
    /// `None` for the usual ability, which has no `first_after` and no `cost`.
    pub limits: Option<Box<Limits>>,
    pub cast: Ticks,
    pub takes: Between<Ticks>,
    pub cooldown: Between<Ticks>,
    pub miss: Ratio,
    pub crit: Ratio,
    pub token: Option<PoolId>,
    pub effects: Effects,
}

impl Ability {
    pub fn costs(&self) -> &[Cost] {
        self.limits.as_ref().map_or(&[], |limits| &limits.costs)
    }
}

/// What can keep an ability from being ready, besides its cooldown.
#[derive(Debug)]
pub struct Limits {
    pub first_after: Option<Between<Ticks>>,
    pub costs: Vec<Cost>,
}

/// The ability, line or reaction that an action comes from. A `then` and a pulse have the cause of their action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Line(LineId),
    /// A recorded row. Its damage and healing are what the real game dealt, so nothing multiplies them.
    Recording,
    /// A kind of actor, and an index into its abilities.
    Ability(KindId, u32),
    Reaction(ReactionId),
}

#[derive(Debug)]
pub struct ScriptLine {
    /// The path by which `--set` reaches the line, such as `script.bolt` or `also.0`.
    pub path: String,
    /// Names this line's streams of dice.
    pub label: Label,
    pub trigger: Trigger,
    /// A `when` beside `at` or `every`, which filters the recipients.
    pub guard: Option<Cond>,
    pub who: Doer,
    pub on: Option<Selector>,
    pub outcome: HitResult,
    pub chance: Ratio,
    pub even_if_stunned: bool,
    pub effects: Effects,
}

/// What makes a script line fire.
#[derive(Debug)]
pub enum Trigger {
    At(Between<Ticks>),
    Every {
        period: Between<Ticks>,
        from: Ticks,
        until: Ticks,
    },
    When {
        condition: Cond,
        once: bool,
        delay: Between<Ticks>,
    },
    /// The line is a pattern of the recording, and fires for each row that uses it.
    Recorded,
}

/// A recording's rows. Rows that differ only in time, amount, outcome and place share one *pattern*, which is a line
/// at the end of the encounter's script.
#[derive(Debug, Default)]
pub struct Recording {
    /// The index in the script of the first pattern.
    pub first_line: usize,
    /// In order of time.
    pub rows: std::sync::Arc<Vec<RecordedRow>>,
}

/// What one row of a recording adds to its pattern.
#[derive(Clone, Copy, Debug)]
pub struct RecordedRow {
    pub time: Ticks,
    /// The row's line in the recording's file.
    pub line: u32,
    /// Counted from the recording's `first_line`.
    pub pattern: u32,
    pub kind: RowKind,
    /// Where the row's `who` is put before it acts, in thousandths of a block.
    pub place: Option<[i32; 2]>,
    pub outcome: HitResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    /// The pattern holds the effect's whole value.
    AsWritten,
    /// The damage, healing or threat, in thousandths.
    Amount(i64),
    /// The point of a `place`, in thousandths of a block.
    Place([i32; 2]),
    /// A `saw_target` row, which says whom a creature was attacking in the real game.
    Sighting,
}

/// The `who` of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doer {
    Environment,
    Actor(ActorRef),
    Group(GroupId),
    Director(DirectorId),
}

/// Whether a hit is avoided, blocked or critical. The default is a plain hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HitResult {
    pub defence: Option<Defence>,
    pub critical: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defence {
    Miss,
    Parry,
    Block,
}
