//! One run, to scrub through: charts of threat and pacing, and the fight from above.
//!
//! A run is played twice. The first time finds its turning points, so that the second can spend the page's room on them.

mod areas;
mod moments;
mod pacing;
mod section;
mod series;
mod stage;
mod survey;
mod threat;

use aggro_rules::director::Phase;
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::observe::explain::History;
use aggro_runner::observe::origins::Origins;
use aggro_runner::play::PlayedRun;
use aggro_runner::play::load::Variant;
use aggro_sim::encounter::DirectorId;
use aggro_sim::event::Watch;
use aggro_sim::words::{Aggro, State, Worded};
use serde::Serialize;

use self::areas::Areas;
use self::moments::Moment;
use self::pacing::Pacing;
pub(crate) use self::section::{player, replayable, section};
use self::series::Room;
use self::stage::Stage;
use self::survey::Survey;
use self::threat::Threats;
use super::colours;
use crate::words::explain::explain_named;

/// For all the replays of a report. It leaves room for the rest within 10 MB.
const REPORT_BYTES: usize = 8_000_000;

/// How much of a run a replay keeps.
#[derive(Clone, Copy)]
pub(crate) struct Fidelity {
    bytes: usize,
    most_samples: u64,
    /// Whether each turning point carries its explanation.
    explains: bool,
}

impl Fidelity {
    /// The workbench needs a new replay at each move of a slider, and asks for explanations as it needs them.
    pub(crate) const WORKBENCH: Self = Self { bytes: 2_500_000, most_samples: 1500, explains: false };

    fn of_report(replays: usize) -> Self {
        Self { bytes: REPORT_BYTES / replays.max(1), most_samples: u64::MAX, explains: true }
    }
}

/// What the page's script is given of one run. `assets/views/types.js` describes it from that side.
#[derive(Serialize)]
pub(crate) struct Replay {
    variant: String,
    run: u64,
    rate: u16,
    end: u64,
    members: Vec<Member>,
    phases: Vec<&'static str>,
    states: Vec<&'static str>,
    grounds: Vec<&'static str>,
    stage: Stage,
    areas: Areas,
    creatures: Threats,
    directors: Vec<Pacing>,
    moments: Vec<Moment>,
    /// How many turning points did not fit.
    dropped: usize,
}

#[derive(Serialize)]
struct Member {
    name: String,
    colour: String,
}

/// A run for a report to hold, and the name under which its variant is offered there.
pub(crate) struct Wanted<'a> {
    pub name: String,
    pub variant: &'a Variant,
    pub run: u64,
}

pub(crate) fn record_all(host: &Host, wanted: &[Wanted]) -> Result<Vec<Replay>, Halt> {
    let _progress = host.show_progress(Some(wanted.len() as u64));
    let record = |Wanted { name, variant, run }: &Wanted| {
        let replay = record(host, variant, *run, Fidelity::of_report(wanted.len()))?;
        host.progress.advance(1);
        Ok(Replay { variant: name.clone(), ..replay })
    };
    wanted.iter().map(record).collect()
}

pub(crate) fn record(host: &Host, variant: &Variant, number: u64, fidelity: Fidelity) -> Result<Replay, Halt> {
    let (encounter, origins) = (&variant.encounter, Origins::of(variant));
    let survey = Survey::of(host, variant, number, &origins)?;
    let (end, directors) = (survey.end.get(), encounter.directors.len());
    let stride = (end / fidelity.most_samples).max(1).next_power_of_two();
    let room = |percent: usize| Room { bytes: fidelity.bytes / 100 * percent, stride };
    let mut chosen = survey.choose(room(35).bytes, fidelity.explains);

    let (mut stage, mut areas) = (Stage::new(encounter, room(35)), Areas::new(room(3).bytes));
    let mut creatures = Threats::new(encounter, &chosen.creatures, room(20));
    let mut directors: Vec<_> =
        encounter.directors.iter().map(|it| Pacing::new(it, room(7).divided(directors))).collect();
    let (mut history, mut coming) = (History::default(), &mut chosen.moments[..]);
    let watch = if fidelity.explains { Watch::Everything } else { Watch::Details };
    PlayedRun::watched(host, variant, number, watch, |run| {
        let (fight, due) = (run.fight(), coming.partition_point(|it| it.tick <= run.fight().now().get()));
        let now = coming.split_off_mut(..due).unwrap_or_default();
        if fidelity.explains {
            history.observe(run);
            now.iter_mut().for_each(|moment| moment.explain(|name| explain_named(name, fight, &history, &origins)));
        }
        stage.observe(run, !now.is_empty());
        areas.observe(run);
        creatures.observe(run, now);
        for (index, director) in directors.iter_mut().enumerate() {
            director.observe(DirectorId::new(index), run, now);
        }
        Ok(())
    })?;
    let member = |member: aggro_rules::Member| Member {
        name: encounter.spell(encounter.member_name(member)),
        colour: colours::of_member(member.index()),
    };
    Ok(Replay {
        variant: variant.name.clone(),
        run: number,
        rate: encounter.tick_rate.get(),
        end,
        members: encounter.party().map(member).collect(),
        phases: words::<Phase>(),
        states: words::<State>(),
        grounds: words::<Aggro>(),
        stage,
        areas,
        creatures,
        directors,
        moments: chosen.moments,
        dropped: chosen.dropped,
    })
}

fn words<W: Worded>() -> Vec<&'static str> {
    W::WORDS.iter().map(|&(_, word)| word).collect()
}

fn word_index<W: Worded>(value: W) -> i64 {
    W::WORDS.iter().position(|&(it, _)| it == value).map_or(series::NONE, |index| index as i64)
}
