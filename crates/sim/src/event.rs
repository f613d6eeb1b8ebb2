//! What happens in a run. The story, the traces and the statistics are all made from these.

use aggro_rules::Member;
use aggro_rules::director::{Phase, Spawn};
use aggro_rules::journey::{self, Deed, Facts};
use aggro_rules::threat::{Change, EvadeCause, Reason};
use aggro_rules::units::{Distance, Intensity, Points, Threat, Ticks};

use crate::encounter::{
    AbilityName, Cause, DirectorId, HitResult, Input, KindId, LineId, Name, PoolId, ReactionId, TagId, VarId,
};
use crate::expr::Number;
use crate::ground::Point;
use crate::reasons::{Candidate, Response};

/// How much of a run is reported. It never changes the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Watch {
    Nothing,
    /// Only the major events: changes of state, target and phase. These are not the actors' turns.
    Major,
    /// Every event but gains of positional threat. Those come on every tick, so reporting them makes a run slow.
    Details,
    Everything,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    // These events are reported from `Watch::Major` on.
    Spawned {
        creature: Name,
        kind: KindId,
        by: Option<(DirectorId, Spawn)>,
    },
    Engaged {
        creature: Name,
    },
    /// A creature has a new target. `from` is `None` if it had none at that moment.
    Targeted {
        creature: Name,
        from: Option<Name>,
        to: Name,
        why: TargetReason,
        distance: Distance,
    },
    TargetLost {
        creature: Name,
        target: Name,
    },
    Evaded {
        creature: Name,
        cause: EvadeCause,
    },
    /// A creature is home again after evading, or has nobody left to fight.
    Rested {
        creature: Name,
    },
    Downed {
        actor: Name,
        by: Option<Name>,
    },
    Revived {
        actor: Name,
        by: Option<Name>,
        health: Points,
    },
    Left {
        actor: Name,
    },
    Phase {
        director: DirectorId,
        from: Phase,
        to: Phase,
        highest: Intensity,
        by_input: bool,
    },

    // The remaining events are reported from `Watch::Details` on.
    /// An actor starts an ability. `on` is `None` when there are several recipients.
    Started {
        actor: Name,
        ability: AbilityName,
        on: Option<Name>,
    },
    Cancelled {
        actor: Name,
        ability: AbilityName,
    },
    AwaitsToken {
        actor: Name,
        pool: PoolId,
    },
    /// A creature answers a call for help.
    Called {
        creature: Name,
        by: Name,
    },
    /// A change to a member's Journey number, other than by walking.
    Earned {
        member: Name,
        deed: Deed,
        gain: Threat,
    },
    /// A Journey creature's decision, with the facts that it was based on.
    Perceived {
        creature: Name,
        facts: Vec<Facts>,
        current: Option<Member>,
        choice: Option<journey::Choice>,
    },
    Table {
        creature: Name,
        change: Change,
    },
    Damaged {
        by: Option<Name>,
        actor: Name,
        lost: Points,
        outcome: HitResult,
    },
    /// A miss or a parry.
    Avoided {
        by: Option<Name>,
        actor: Name,
        outcome: HitResult,
    },
    Healed {
        by: Option<Name>,
        actor: Name,
        restored: Points,
    },
    Tagged {
        actor: Name,
        tag: TagId,
        stacks: u32,
    },
    Untagged {
        actor: Name,
        tag: TagId,
        /// How many stacks it still wears.
        left: u32,
    },
    /// A tag was not given, because the actor is `immune` to it or else because it has diminished to nothing.
    TagRefused {
        actor: Name,
        tag: TagId,
        immune: bool,
    },
    /// An actor has a new shield, or with an `amount` of 0 has lost what was left of one.
    Shielded {
        actor: Name,
        amount: Points,
    },
    Absorbed {
        by: Option<Name>,
        actor: Name,
        amount: Points,
    },
    HealthSet {
        by: Option<Name>,
        actor: Name,
        health: Points,
    },
    /// A var has changed other than by its `per_sec`. `owner` is `None` for the scenario's.
    VarChanged {
        owner: Option<Name>,
        var: VarId,
        to: Number,
    },
    Reacted {
        owner: Name,
        reaction: ReactionId,
        other: Option<Name>,
        response: Response,
    },
    /// A ranked selector has picked for an action, or with no `cause` for a member's `focus`.
    Ranked {
        chooser: Option<Name>,
        cause: Option<Cause>,
        candidates: Vec<Candidate>,
    },
    /// A splash lands around these points.
    Splashed {
        centres: Vec<Point>,
        radius: Distance,
    },
    /// A ground cast has started, and marks these spots.
    Marked {
        caster: Name,
        spots: Vec<Point>,
        radius: Distance,
        lands: Ticks,
    },
    Detoured {
        actor: Name,
        to: Point,
    },
    Placed {
        actor: Name,
        at: Point,
    },
    Mismatched(Mismatch),
    /// A line was due, but its `who` could not act.
    Skipped {
        line: LineId,
        who: Name,
    },
    Input {
        director: DirectorId,
        input: Input,
    },
    IntensityGained {
        director: DirectorId,
        participant: Name,
        gain: Intensity,
    },
}

/// Why a creature took a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetReason {
    Table(Reason),
    /// The creature cannot be tanked.
    Nearest,
    Journey(journey::Choice),
}

/// A moment at which a creature's target is not the one that a recording saw in the real game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub at: Ticks,
    /// `None` if that creature is not in our fight.
    pub creature: Option<Name>,
    pub theirs: Option<Name>,
    pub ours: Option<Name>,
}
