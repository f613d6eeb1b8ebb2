//! Honest play: the scenario as it is written. It sets the win, the signs' limits and the ground that tactics may use.

use std::ops::Range;

use aggro_data::{Amendment, Document};
use aggro_sim::ground::Point;

use super::anatomy::Anatomy;
use super::area::{BLOCK, Fence, distance};
use super::foes;
use super::gauges::Instruments;
use super::rehearsal::{Course, Rehearsal};
use super::search::USUAL_WORK;
use super::signs::{Sign, Win, WinChoices};
use super::tally::Tally;
use crate::halt::Halt;
use crate::host::Host;
use crate::play::load::Variant;
use crate::play::{Summary, in_rounds};

/// Honest play and each exploit get this many runs, or the scenario's own `runs` if those are more. A costly fight gets
/// fewer, so that one batch takes no more than this part of the work.
const USUAL_RUNS: u64 = 100;
const FEWEST_RUNS: u64 = 10;
const BATCHES_IN_THE_WORK: u64 = 25;
/// Honest play that ends this far from where it began is a journey.
const JOURNEY: i64 = 10 * BLOCK;

pub struct Honest {
    pub runs: Range<u64>,
    pub tally: Tally,
    /// These two are for the warnings of the runs. Their expectations and measures are not the designer's.
    pub variant: Variant,
    pub summary: Summary,
    pub anatomy: Anatomy,
    pub win: Win,
    /// All the signs that can be judged, allowed or not.
    pub signs: Vec<Sign>,
    pub(super) course: Course,
    pub(super) has_dice: bool,
    pub(super) work_of_a_run: u64,
}

impl Honest {
    /// `document` has the variant's changes in it already.
    pub(super) fn play(host: &Host, variant: &Variant, document: &Document) -> Result<Self, Halt> {
        let (encounter, rules, settings) = (&variant.encounter, &variant.probe, &variant.settings);
        let anatomy = Anatomy::of(host, variant, variant.runs.start)?;
        let (course, creatures) = (course_of(variant, &anatomy), foes::subjects(encounter));
        let choices = WinChoices::of(encounter, rules, document.written("stop_when").and_then(|stop| stop.text));
        let instruments = Instruments::new(choices.gauges().chain(Sign::gauges(encounter, rules, &creatures)));
        let rehearsal = Rehearsal::new(host, document, settings, instruments, course);
        let gauged = rehearsal.build(&Amendment::default())?;

        let work_of_a_run = rehearsal.play(&gauged, variant.runs.start)?.0.work;
        let affordable = (USUAL_WORK / BATCHES_IN_THE_WORK / work_of_a_run.max(1)).max(FEWEST_RUNS);
        let runs = match settings.runs.or(settings.only_run) {
            Some(_) => variant.runs.clone(),
            None => 0..encounter.runs.max(USUAL_RUNS).min(affordable),
        };
        let (mut outcomes, mut summary) = (Vec::new(), Summary::new(&gauged, None));
        let _progress = host.show_progress(Some(runs.end - runs.start));
        in_rounds(
            host,
            runs.clone(),
            |number| rehearsal.play(&gauged, number),
            |number, (outcome, played)| {
                outcomes.push(outcome);
                summary.add(number, &played);
                host.progress.advance(1);
                Ok(())
            },
        )?;
        if host.is_cancelled() {
            return Err(Halt::Interrupted);
        }
        let (win, mut tally) = (choices.choose(&outcomes), Tally::default());
        outcomes.iter().for_each(|outcome| win.score(outcome, &mut tally));
        let has_dice = outcomes.iter().any(|outcome| *outcome != outcomes[0]);
        let signs = Sign::all(encounter, rules, &creatures, &tally);
        let (name, settings, warnings) = (variant.name.clone(), settings.clone(), variant.warnings.clone());
        let variant = Variant { name, settings, warnings, ..gauged };
        Ok(Self { runs, tally, variant, summary, anatomy, win, signs, course, has_dice, work_of_a_run })
    }
}

/// Where the members walk in honest play, and where the creatures and the spawners are.
pub(super) fn landmarks(variant: &Variant, anatomy: &Anatomy) -> Vec<Point> {
    let encounter = &variant.encounter;
    let walked = anatomy.trails.iter().take(encounter.members.into()).flat_map(|trail| trail.points.iter().copied());
    let homes = encounter.declared.iter().map(|&(_, kind)| encounter.kinds[kind].pos);
    let spawners = encounter.directors.iter().flat_map(|director| &director.spawners).map(|spawner| spawner.pos);
    walked.chain(homes).chain(spawners).collect()
}

fn course_of(variant: &Variant, anatomy: &Anatomy) -> Course {
    let trails = anatomy.trails.iter().take(variant.encounter.members.into());
    let journeys = trails.filter_map(|trail| Some((*trail.points.first()?, *trail.points.last()?)));
    Course {
        fence: variant.encounter.ground.map().is_none().then(|| Fence::round(&landmarks(variant, anatomy))),
        journey: journeys
            .filter(|&(from, to)| distance(from, to) > JOURNEY)
            .max_by_key(|&(from, to)| distance(from, to)),
    }
}
