//! What each director saw and did.

use aggro_runner::observe::explain::Subject;
use aggro_sim::Run;
use aggro_sim::encounter::{DirectorId, DirectorSetup};
use aggro_sim::event::Event;
use aggro_sim::words::Worded;
use serde::Serialize;

use super::moments::Moments;
use super::series::{NONE, Series};

#[derive(Serialize)]
pub(super) struct Pacing {
    name: String,
    peak: i64,
    fade: i64,
    /// The phase, alive, wanted and budget, then each member's intensity.
    series: Series,
    moments: Moments,
    #[serde(skip)]
    moment_room: usize,
}

impl Pacing {
    pub(super) fn new(setup: &DirectorSetup, bytes: usize) -> Self {
        Self {
            name: setup.name.clone(),
            peak: setup.definition.peak_threshold.get().into(),
            fade: setup.definition.fade_threshold.get().into(),
            series: Series::new(bytes * 2 / 3),
            moments: Moments::new(),
            moment_room: bytes / 3,
        }
    }

    pub(super) fn observe(&mut self, id: DirectorId, run: &Run, explain: &mut dyn FnMut(Subject) -> Vec<String>) {
        let fight = run.fight();
        let (tick, director) = (fight.now().get(), fight.director(id));
        let columns = usize::from(fight.encounter().members) + 5;
        let mut pinned = run.is_over();
        for event in run.events() {
            if let Event::Phase { director, from, to, .. } = *event
                && director == id
            {
                let label = format!("{}: {} → {}", self.name, from.word(), to.word());
                pinned |=
                    self.moments.add(tick, label, &mut self.moment_room, columns, || explain(Subject::Director(id)));
            }
        }
        self.series.offer(tick, pinned, |row| {
            let rules = &director.rules;
            row.extend([super::word_index(rules.phase()), director.alive.into(), rules.wanted().into()]);
            row.push(rules.budget().milli());
            let first = row.len();
            row.resize(columns, NONE);
            for member in rules.participants() {
                row[first + member.index()] = rules.intensity(member).get().into();
            }
        });
    }
}
