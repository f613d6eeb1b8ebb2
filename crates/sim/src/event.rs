//! What happens in a run. The story, the traces and the statistics are all made from these.

use aggro_rules::Member;
use aggro_rules::director::{Phase, Spawn};
use aggro_rules::journey::{self, Deed, Facts};
use aggro_rules::threat::{Change, EvadeCause, Reason};
use aggro_rules::units::{Distance, Intensity, Points, Threat};

use crate::encounter::{AbilityName, DirectorId, Input, KindId, LineId, Name, Outcome, PoolId, TagId};
use crate::fight::Mismatch;
use crate::world::Point;

/// How much of a run is reported. It never changes the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Watch {
    Nothing,
    /// The turning points: changes of state, target and phase.
    Turns,
    /// All but positional threat, whose gain on every tick would leave no table at rest.
    Details,
    Everything,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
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
        why: Choice,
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
    /// It is home again, or has nobody left to fight.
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

    /// `on` is `None` when there are several recipients.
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
    /// A Journey creature's decision, with all that it went by.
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
        outcome: Outcome,
    },
    /// A creature lost health to a member that it cannot reach.
    StruckFromAfar {
        creature: Name,
        by: Name,
    },
    /// A miss or a parry.
    Avoided {
        by: Option<Name>,
        actor: Name,
        outcome: Outcome,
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
    },
    Placed {
        actor: Name,
        at: Point,
    },
    Mismatched(Mismatch),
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
pub enum Choice {
    Table(Reason),
    /// It cannot be tanked.
    Nearest,
    Journey(journey::Choice),
}

/// The events of the current tick.
#[derive(Clone)]
pub(crate) struct Log {
    watch: Watch,
    pub(crate) events: Vec<Event>,
}

impl Log {
    pub(crate) fn new(watch: Watch) -> Self {
        Self { watch, events: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn turn(&mut self, event: impl FnOnce() -> Event) {
        if self.watch >= Watch::Turns {
            self.push(event());
        }
    }

    #[inline(always)]
    pub(crate) fn detail(&mut self, event: impl FnOnce() -> Event) {
        if self.wants_details() {
            self.push(event());
        }
    }

    #[cold]
    #[inline(never)]
    fn push(&mut self, event: Event) {
        self.events.push(event);
    }

    #[inline]
    pub(crate) fn wants_details(&self) -> bool {
        self.watch >= Watch::Details
    }

    #[inline]
    pub(crate) fn wants_positional_threat(&self) -> bool {
        self.watch == Watch::Everything
    }
}
