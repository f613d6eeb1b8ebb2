//! What a director's present phase has been like.

use aggro_rules::director::Shortage;
use aggro_rules::units::Ticks;
use aggro_sim::Run;
use aggro_sim::encounter::DirectorId;
use aggro_sim::event::Event;

#[derive(Clone, Debug, Default)]
pub struct PhaseHistory {
    pub since: Ticks,
    /// The longest stretch of this phase in which none of the encounter's creatures was engaged.
    pub longest_quiet: Ticks,
    quiet: Ticks,
    /// The shortage that keeps the director from spawning, and the tick since which it has done so without a break.
    pub(crate) shortage: Option<(Shortage, Ticks)>,
}

impl PhaseHistory {
    pub(crate) fn observe(&mut self, run: &Run, id: DirectorId) {
        let (fight, now) = (run.fight(), run.fight().now());
        if run.events().iter().any(|event| matches!(event, Event::Phase { director, .. } if *director == id)) {
            *self = Self { since: now, shortage: self.shortage, ..Self::default() };
        }
        self.quiet = if fight.engaged_enemies(id).next().is_none() { self.quiet + Ticks::ONE } else { Ticks::ZERO };
        self.longest_quiet = self.longest_quiet.max(self.quiet);
        let waiting_for = fight.director(id).rules.waiting_for();
        self.shortage =
            waiting_for.map(|cause| self.shortage.filter(|&(earlier, _)| earlier == cause).unwrap_or((cause, now)));
    }
}
