//! What each director saw and did.

use aggro_sim::Run;
use aggro_sim::encounter::{DirectorId, DirectorSetup};
use serde::Serialize;

use super::moments::Moment;
use super::series::{NONE, Room, Series};

#[derive(Serialize)]
pub(super) struct Pacing {
    name: String,
    peak: i64,
    fade: i64,
    /// The phase, alive, wanted and budget, then each member's intensity.
    series: Series,
}

impl Pacing {
    pub(super) fn new(setup: &DirectorSetup, room: Room) -> Self {
        Self {
            name: setup.name.clone(),
            peak: setup.definition.peak_threshold.get().into(),
            fade: setup.definition.fade_threshold.get().into(),
            series: Series::new(room),
        }
    }

    /// `moments` are those of this tick.
    pub(super) fn observe(&mut self, id: DirectorId, run: &Run, moments: &[Moment]) {
        let (fight, is_pinned) = (run.fight(), run.is_over() || moments.iter().any(|it| it.is_about(&self.name)));
        let director = fight.director(id);
        self.series.offer(fight.now().get(), is_pinned, |row| {
            let rules = &director.rules;
            row.extend([super::word_index(rules.phase()), director.alive.into(), rules.wanted().into()]);
            row.push(rules.budget().milli());
            let first = row.len();
            row.resize(first + usize::from(fight.encounter().members), NONE);
            for member in rules.participants() {
                row[first + member.index()] = rules.intensity(member).get().into();
            }
        });
    }
}
