//! A detour that is under way (W4).

use aggro_rules::units::Ticks;

use crate::ground::Point;

#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub(super) progress: Progress,
    /// Where the actor walks back to; `None` for a detour without `back`.
    pub(super) origin: Option<Point>,
}

#[derive(Clone, Copy)]
pub(super) enum Progress {
    Going { to: Point, wait: Ticks },
    Waiting { until: Ticks },
    Returning { to: Point },
}

impl Errand {
    /// Whether its wait has ended, and there is nowhere to go back to.
    #[inline]
    pub(super) fn is_over(&self, now: Ticks) -> bool {
        matches!(self.progress, Progress::Waiting { until } if now >= until) && self.origin.is_none()
    }

    /// What is left of it once the actor has got to where it was going, or has waited there.
    pub(super) fn advanced(self, now: Ticks) -> Option<Self> {
        let progress = match self.progress {
            Progress::Going { wait, .. } => Progress::Waiting { until: now + wait },
            Progress::Waiting { .. } => Progress::Returning { to: self.origin? },
            Progress::Returning { .. } => return None,
        };
        Some(Self { progress, ..self })
    }
}
