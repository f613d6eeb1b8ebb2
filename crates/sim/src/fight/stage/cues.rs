//! The events that wait for reactions (R2, R3). The code calls one a *cue*.

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::SmallVec;

use super::handle::Handle;
use super::log::EventLog;
use crate::encounter::{ReactionId, Stimulus};
use crate::event::Event;
use crate::expr::Number;
use crate::ground::Point;
use crate::reasons::Response;

#[derive(Clone, Default)]
pub(super) struct Cues {
    waiting: VecDeque<Cue>,
    /// Whether a reaction's effects are landing just now.
    pub(super) is_reacting: bool,
}

#[derive(Clone)]
pub(in crate::fight) struct Cue {
    pub(in crate::fight) owner: Handle,
    /// Its `giver` is left out, since each of the reactions has its own.
    pub(in crate::fight) occasion: Occasion,
    /// The reactions that answer it, in their order, each with the giver of its tag.
    pub(in crate::fight) reactions: SmallVec<[(ReactionId, Option<Handle>); 1]>,
}

/// What the words `other`, `giver`, `amount` and `"spot"` mean.
#[derive(Clone, Default)]
pub(in crate::fight) struct Occasion {
    pub(in crate::fight) other: Option<Handle>,
    pub(in crate::fight) giver: Option<Handle>,
    pub(in crate::fight) amount: Option<Number>,
    pub(in crate::fight) spots: Option<Arc<[Spot]>>,
}

impl Occasion {
    pub(in crate::fight) const NONE: &'static Self = &Self { other: None, giver: None, amount: None, spots: None };
}

/// The centre of a splash, which reaches only the side of the actor that stood there.
#[derive(Clone, Copy)]
pub(in crate::fight) struct Spot {
    pub(in crate::fight) at: Point,
    pub(in crate::fight) is_a_members: bool,
}

impl Cues {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub(super) fn next(&mut self) -> Option<Cue> {
        self.waiting.pop_front()
    }

    /// A reaction's effects raise only `Downed` and `Appeared`, so that two reactions cannot answer each other for ever.
    pub(super) fn raise(&mut self, stimulus: Stimulus, cue: Cue, log: &mut EventLog) {
        if !self.is_reacting || matches!(stimulus, Stimulus::Downed | Stimulus::Appeared) {
            self.waiting.push_back(cue);
        } else if log.wants_details() {
            let (owner, other) = (cue.owner.name, cue.occasion.other.map(|other| other.name));
            for (reaction, _) in cue.reactions {
                log.push(Event::Reacted { owner, reaction, other, response: Response::CausedByReaction });
            }
        }
    }
}
