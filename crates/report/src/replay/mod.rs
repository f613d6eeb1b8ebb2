//! One run, to scrub through: charts of threat and pacing, and the fight from above.

mod moments;
mod pacing;
mod section;
mod series;
mod stage;
mod threat;

use aggro_rules::director::Phase;
use aggro_runner::internal::explain::Subject;
use aggro_sim::Run;
use aggro_sim::encounter::{DirectorId, Encounter};
use aggro_sim::words::{State, Worded};
use serde::Serialize;

use pacing::Pacing;
pub use section::section;
use stage::Stage;
use threat::Threats;

/// For all the replays on a page. It leaves room for the rest within 10 MB.
const PAGE_BYTES: usize = 8_000_000;

/// What the page's script is given of one run.
#[derive(Serialize)]
pub struct Replay {
    rate: u16,
    end: u64,
    members: Vec<String>,
    phases: Vec<&'static str>,
    states: Vec<&'static str>,
    stage: Stage,
    threat: Threats,
    directors: Vec<Pacing>,
}

pub struct Recorder(Replay);

impl Recorder {
    /// `share` is how many variants split the page's size.
    pub fn new(encounter: &Encounter, share: usize) -> Self {
        let tenth = PAGE_BYTES / share.max(1) / 10;
        let directors = &encounter.directors;
        Self(Replay {
            rate: encounter.tick_rate.get(),
            end: 0,
            members: encounter.party().map(|member| encounter.spell(encounter.member_name(member))).collect(),
            phases: words::<Phase>(),
            states: words::<State>(),
            stage: Stage::new(encounter, 6 * tenth),
            threat: Threats::new(encounter, 3 * tenth),
            directors: directors.iter().map(|setup| Pacing::new(setup, tenth / directors.len())).collect(),
        })
    }

    /// For every tick of a run that watches everything. `explain` is asked about each turning point that is kept.
    pub fn observe(&mut self, run: &Run, explain: &mut dyn FnMut(Subject) -> Vec<String>) {
        let replay = &mut self.0;
        replay.end = run.fight().now().get();
        replay.stage.observe(run);
        replay.threat.observe(run, explain);
        for (index, director) in replay.directors.iter_mut().enumerate() {
            director.observe(DirectorId::new(index), run, explain);
        }
    }

    pub fn finish(self) -> Replay {
        self.0
    }
}

fn words<W: Worded>() -> Vec<&'static str> {
    W::WORDS.iter().map(|&(_, word)| word).collect()
}

fn word_index<W: Worded>(value: W) -> i64 {
    W::WORDS.iter().position(|&(it, _)| it == value).map_or(series::NONE, |index| index as i64)
}
