//! The words whose meaning depends on where an expression stands.

use aggro_sim::encounter::Stimulus;
use aggro_sim::words::Worded;

use crate::cast::Sides;

/// `None` is for a word that means nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bindings {
    /// `self`.
    pub(crate) own: Option<Sides>,
    pub(crate) it: Option<Sides>,
    /// The event that gives `other` and `amount` their meaning.
    pub(crate) event: Option<Stimulus>,
    /// Whether there is a `giver`.
    pub(crate) is_in_tag: bool,
    pub(crate) copy: Option<u32>,
}

impl Bindings {
    /// Why one of a reaction's words is always `none` here, if it is.
    pub(crate) fn why_none(self, word: &str) -> Option<String> {
        use Stimulus::{Appeared, CastAt, Downed, Expired, Taunted};
        match (word, self.event) {
            ("giver", _) if !self.is_in_tag => {
                Some("only a tag has a giver, and this is an actor's own reaction".to_owned())
            }
            ("other", Some(Expired)) => {
                Some("`Expired` has no `other`; for who gave the tag, write `giver`".to_owned())
            }
            ("amount", Some(event @ (Appeared | Downed | Taunted | CastAt))) => {
                Some(format!("`{}` has no `amount`", event.word()))
            }
            _ => None,
        }
    }
}
