//! When a question is worth evaluating again.

use aggro_rules::units::Ticks;

use crate::encounter::Window;
use crate::expr::Reads;
use crate::fight::Fight;

/// What a question is waiting for: a change in what it `reads`, or the tick `until`, whichever comes first.
#[derive(Clone, Copy)]
pub(super) struct Interest {
    pub(super) reads: Option<Reads>,
    pub(super) until: Ticks,
}

impl Interest {
    pub(super) const NONE: Self = Self::at(Ticks::NEVER);
    pub(super) const AT_ONCE: Self = Self::at(Ticks::ZERO);

    /// Waits for nothing but that tick.
    #[inline]
    pub(super) const fn at(until: Ticks) -> Self {
        Self { reads: None, until }
    }

    #[inline]
    pub(super) fn in_change_of(reads: Reads, until: Ticks) -> Self {
        Self { reads: Some(reads), until }
    }

    #[inline(always)]
    pub(super) fn is_due(self, fight: &Fight) -> bool {
        fight.now() >= self.until || self.reads.is_some_and(|reads| fight.may_have_changed(reads))
    }

    /// The interest of a question with a window. It waits for the window to open, and then for what it reads or for the
    /// window to close. Returns `None` once the window has closed.
    #[inline]
    pub(super) fn during(window: Window, now: Ticks, reads: Reads) -> Option<Self> {
        if now < window.from {
            Some(Self::at(window.from))
        } else {
            (now <= window.until).then(|| Self::in_change_of(reads, window.until + Ticks::ONE))
        }
    }

    /// Waits for whatever either of the two waits for.
    #[inline]
    pub(super) fn or(self, other: Self) -> Self {
        Self { reads: self.reads.max(other.reads), until: self.until.min(other.until) }
    }
}
