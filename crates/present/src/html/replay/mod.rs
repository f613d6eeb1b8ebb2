//! One run, to scrub through: charts of threat and pacing, and the fight from above.

mod areas;
mod moments;
mod pacing;
mod section;
mod series;
mod stage;
mod threat;

use aggro_rules::director::Phase;
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::observe::explain::{History, Subject};
use aggro_runner::observe::origins::Origins;
use aggro_runner::play::PlayedRun;
use aggro_runner::play::load::{LoadedScenario, Variant};
use aggro_sim::Run;
use aggro_sim::encounter::{DirectorId, Encounter};
use aggro_sim::event::Watch;
use aggro_sim::words::{State, Worded};
use serde::Serialize;

use areas::Areas;
use pacing::Pacing;
pub(crate) use section::section;
use stage::Stage;
use threat::Threats;

use crate::words::explain::explain;

/// For all the replays on a page. It leaves room for the rest within 10 MB.
const PAGE_BYTES: usize = 8_000_000;

/// What the page's script is given of one run.
#[derive(Serialize)]
pub(crate) struct Replay {
    rate: u16,
    end: u64,
    members: Vec<String>,
    phases: Vec<&'static str>,
    states: Vec<&'static str>,
    stage: Stage,
    areas: Areas,
    threat: Threats,
    directors: Vec<Pacing>,
}

/// Plays a variant's first run again, and keeps what the page needs to replay it.
pub(crate) fn record(host: &Host, scenario: &LoadedScenario, variant: &Variant) -> Result<Replay, Halt> {
    let (origins, mut history) = (Origins::of(variant), History::default());
    let mut replay = Replay::new(&variant.encounter, scenario.variants.len());
    PlayedRun::watched(host, variant, variant.runs.start, Watch::Everything, |run| {
        history.observe(run);
        replay.observe(run, &mut |subject| explain(subject, &[], run.fight(), &history, &origins));
        Ok(())
    })?;
    Ok(replay)
}

impl Replay {
    /// `share` is how many variants split the page's size between them.
    fn new(encounter: &Encounter, share: usize) -> Self {
        let tenth = PAGE_BYTES / share.max(1) / 10;
        let directors = &encounter.directors;
        Self {
            rate: encounter.tick_rate.get(),
            end: 0,
            members: encounter.party().map(|member| encounter.spell(encounter.member_name(member))).collect(),
            phases: words::<Phase>(),
            states: words::<State>(),
            stage: Stage::new(encounter, 6 * tenth - tenth / 2),
            areas: Areas::new(tenth / 2),
            threat: Threats::new(encounter, 3 * tenth),
            directors: directors.iter().map(|setup| Pacing::new(setup, tenth / directors.len())).collect(),
        }
    }

    /// For every tick of a run that watches everything. `explain` is asked about each turning point that is kept.
    fn observe(&mut self, run: &Run, explain: &mut dyn FnMut(Subject) -> Vec<String>) {
        self.end = run.fight().now().get();
        self.stage.observe(run);
        self.areas.observe(run);
        self.threat.observe(run, explain);
        for (index, director) in self.directors.iter_mut().enumerate() {
            director.observe(DirectorId::new(index), run, explain);
        }
    }
}

fn words<W: Worded>() -> Vec<&'static str> {
    W::WORDS.iter().map(|&(_, word)| word).collect()
}

fn word_index<W: Worded>(value: W) -> i64 {
    W::WORDS.iter().position(|&(it, _)| it == value).map_or(series::NONE, |index| index as i64)
}
