//! What an actor's reactions and ranked selectors have lately done.

use std::collections::BTreeMap;

use aggro_rules::units::Ticks;
use aggro_sim::encounter::{Cause, Name, ReactionId};
use aggro_sim::reasons::{Candidate, Response};

#[derive(Clone, Default)]
pub struct Doings {
    pub reactions: BTreeMap<ReactionId, Answers>,
    /// The latest choice of each ranked selector, by its action. `None` stands for a member's `focus`.
    pub rankings: BTreeMap<Option<Cause>, Choice>,
}

/// How one reaction has answered its events.
#[derive(Clone, Copy)]
pub struct Answers {
    pub times_fired: u64,
    /// The latest event, or the end of the latest delay.
    pub at: Ticks,
    pub other: Option<Name>,
    pub response: Response,
}

#[derive(Clone)]
pub struct Choice {
    pub at: Ticks,
    pub candidates: Vec<Candidate>,
}

impl Doings {
    pub(super) fn note_response(&mut self, reaction: ReactionId, other: Option<Name>, response: Response, now: Ticks) {
        let before = self.reactions.get(&reaction).map_or(0, |answers| answers.times_fired);
        let times_fired = before + u64::from(response == Response::Fired);
        self.reactions.insert(reaction, Answers { times_fired, at: now, other, response });
    }
}
