//! When a question is worth evaluating again.

use aggro_rules::units::Ticks;

use crate::encounter::Window;
use crate::expr::Reads;
use crate::fight::Fight;

/// What a question is waiting for: a change in what it `reads`, or the tick `until`, whichever comes first.
#[derive(Clone, Copy)]
pub(super) struct Interest {
    pub(super) reads: Reads,
    pub(super) until: Ticks,
}

impl Interest {
    /// Waits for no tick, and for the rarest kind of change. [`Reads`] has no level for reading nothing.
    pub(super) const NONE: Self = Self { reads: Reads::States, until: Ticks::NEVER };
    pub(super) const AT_ONCE: Self = Self { until: Ticks::ZERO, ..Self::NONE };

    #[inline]
    pub(super) fn is_due(self, fight: &Fight) -> bool {
        fight.now() >= self.until || fight.may_have_changed(self.reads)
    }

    /// The interest of a question with a window. It waits for the window to open, and then for what it reads or for the
    /// window to close. Returns `None` once the window has closed.
    #[inline]
    pub(super) fn during(window: Window, now: Ticks, reads: Reads) -> Option<Self> {
        if now < window.from {
            Some(Self { until: window.from, ..Self::NONE })
        } else {
            (now <= window.until).then(|| Self { reads, until: Ticks::new(window.until.get().saturating_add(1)) })
        }
    }

    /// Waits for whatever either of the two waits for.
    #[inline]
    pub(super) fn or(self, other: Self) -> Self {
        Self { reads: self.reads.max(other.reads), until: self.until.min(other.until) }
    }
}
