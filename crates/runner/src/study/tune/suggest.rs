//! `aggro tune` without `--vary`: the single changes that would meet every expectation, or else break one.
//!
//! Each knob is first screened with a few runs for each value. The stretches in which that finds something are then
//! narrowed, always the one that may still hold the smallest change, so that no work goes to those that are not listed.

use aggro_data::order::Order;
use aggro_data::{Code, Decimal, Diagnostic, Knob};

use super::ladder::Ladder;
use super::screen::{Aim, Bracket, Screen, Symptom, faults_of};
use super::search::{is_whole_only, nothing_to_meet};
use super::trials::{FIRST_RUNS, Point, Trials};
use super::{Goal, LeftOut, left_out};
use crate::halt::Halt;
use crate::host::Host;
use crate::play::load::Variant;
use crate::play::{Summary, in_rounds};
use crate::store::destination::{Destination, Placement};

const MOST_LISTED: usize = 10;
/// How many of the runs that go wrong each value is screened with.
const SCREENING_RUNS: usize = 12;
/// How many of the values that came nearest are played further, to tell which really did, and how often.
const RUNNERS_UP: usize = 3;
const RUNNERS_UP_RUNS: u64 = 200;

pub struct Suggestions<'a> {
    pub goal: &'a Goal,
    /// The goal's variants as they stand, and what their runs come to.
    pub variants: Vec<Variant>,
    pub present: Point,
    /// Fixes if the scenario fails, and otherwise risks. The smallest relative change is first.
    pub changes: Vec<Change>,
    /// How many knobs were tried, and for how many of them no value was found.
    pub knobs: usize,
    pub without_value: usize,
    /// The paths of the knobs that are 0 and may have a value, but that found no room among the `changes`.
    pub unlisted_zeros: Vec<String>,
    /// Of the knobs with no fix, the value that came nearest to being one.
    pub nearest: Option<Change>,
    /// The other variants, with the first fix.
    pub left_out: Vec<LeftOut>,
    pub placement: Placement,
}

pub struct Change {
    pub knob: Knob,
    pub after: Decimal,
    /// The runs that confirmed it.
    pub point: Point,
    /// False for a fix that passes, but might not on other dice.
    pub is_safe: bool,
    /// The goal's variants with this change, and with the warnings of their loads.
    pub variants: Vec<Variant>,
}

impl Suggestions<'_> {
    /// The first fix, as a `PATH=VALUE`.
    pub fn first_fix(&self) -> Option<String> {
        self.changes.first().filter(|_| !self.present.passed()).map(Change::setting)
    }
}

impl Change {
    /// As `PATH=VALUE`.
    pub fn setting(&self) -> String {
        format!("{}={}", self.knob.path, self.after)
    }
}

/// With any prefixes in `among`, only the paths that start with one of them are tried.
pub fn suggest<'a>(host: &Host, goal: &'a Goal, among: &[String], out: &Destination) -> Result<Suggestions<'a>, Halt> {
    out.spare(&goal.space.document.files(&goal.space.settings.overrides), [])?;
    let variants = goal.load(&goal.space, &[])?;
    if variants.iter().all(|variant| variant.encounter.expectations.is_empty()) {
        return Err(nothing_to_meet());
    }
    let knobs = knobs_among(goal, among)?;
    let (present, aim) = play_as_it_stands(host, goal)?;
    let mut screens = screen_all(host, goal, &variants, &aim, &knobs)?;
    let nearest = if present.passed() { None } else { nearest_miss(&mut screens, &present)? };
    let mut without_value = screens.iter().filter(|(_, brackets)| brackets.is_empty()).count();

    let mut changes = Vec::new();
    let progress = host.show_steps(MOST_LISTED.min(knobs.len() - without_value) as u64, "changes confirmed");
    while changes.len() < MOST_LISTED
        && let Some((screen, brackets)) = most_promising(&mut screens)
    {
        if screen.narrow(&mut brackets[0])? {
            continue;
        }
        match screen.confirm(brackets.remove(0))? {
            Some((after, point, is_safe)) => {
                let variants = goal.load(&screen.trials.space, &point.values)?;
                changes.push(Change { knob: screen.ladder.knob.clone(), after, point, is_safe, variants });
                brackets.clear();
                host.progress.step();
            }
            None => without_value += usize::from(brackets.is_empty()),
        }
    }
    drop(progress);
    let unlisted = screens.iter().filter(|(_, brackets)| !brackets.is_empty()).map(|(screen, _)| &screen.ladder.knob);
    let unlisted_zeros = unlisted.filter(|knob| knob.value.is_zero()).map(|knob| knob.path.clone()).collect();
    // No change from 0 is a share of it, so those go last.
    changes.order_by_key(|Change { knob, after, .. }| {
        (knob.value.is_zero(), (after - knob.value).checked_div(knob.value).unwrap_or_default().abs())
    });

    let first = changes.first().filter(|_| !present.passed());
    let space = first.map_or_else(|| goal.space.clone(), |fix| goal.space.along(&fix.knob.path));
    let left_out = left_out(host, goal, &space, first.map(|fix| &fix.point.values[..]))?;
    let placement = out.place(&[], &[], true, true);
    Ok(Suggestions {
        goal,
        variants,
        present,
        changes,
        knobs: knobs.len(),
        without_value,
        unlisted_zeros,
        nearest,
        left_out,
        placement,
    })
}

fn knobs_among(Goal { space, variants }: &Goal, among: &[String]) -> Result<Vec<Knob>, Halt> {
    let mut knobs = space.document.knobs(&variants[0], &space.settings.overrides);
    if let Some(prefix) = among.iter().find(|&prefix| knobs.iter().all(|knob| !knob.path.starts_with(prefix))) {
        let mut starts: Vec<_> = knobs.iter().map(|knob| start_like(&knob.path, prefix)).collect();
        starts.dedup();
        let message = format!("no number that the fight reads has a path that starts with `{prefix}`");
        return Err(Halt::refusal(Diagnostic::error(Code::BadPath, None, message).suggest(prefix, starts)));
    }
    knobs.retain(|knob| among.is_empty() || among.iter().any(|prefix| knob.path.starts_with(prefix)));
    Ok(knobs)
}

/// As many steps of `path` as `prefix` has.
fn start_like<'a>(path: &'a str, prefix: &str) -> &'a str {
    path.match_indices('.').nth(prefix.trim_end_matches('.').matches('.').count()).map_or(path, |(end, _)| &path[..end])
}

fn play_as_it_stands(host: &Host, goal: &Goal) -> Result<(Point, Aim), Halt> {
    let variants = Trials::new(host, goal.space.clone(), &goal.variants, false).load(&[])?;
    let _progress = host.show_progress(Some(variants.iter().map(Variant::run_count).sum()));
    // For each variant and expectation, the first runs in which it failed, and the first in which it held.
    let (mut summaries, mut examples) = (Vec::new(), Vec::new());
    for variant in &variants {
        let (mut summary, mut own) =
            (Summary::new(variant, None), vec![[Vec::new(), Vec::new()]; variant.encounter.expectations.len()]);
        summary.play_noting(host, variant, variant.runs.clone(), |number, played| {
            let lists =
                own.iter_mut().zip(&played.failures).map(|(lists, failure)| &mut lists[usize::from(failure.is_none())]);
            lists.filter(|runs| runs.len() < SCREENING_RUNS).for_each(|runs| runs.push(number));
        })?;
        summaries.push(summary);
        examples.push(own);
    }
    let present = Point::new(&[], summaries);
    let (faults, verdict_of) =
        (faults_of(&present), |variant: usize, place: usize| &present.summaries[variant].expectations[place]);
    let worst = faults
        .iter()
        .copied()
        .max_by(|one, other| verdict_of(one.0, one.1).shortfall().total_cmp(&verdict_of(other.0, other.1).shortfall()));
    let Some(fault @ (variant, place, is_too_often)) = worst else { return Ok((present, Aim::Break)) };
    let verdict = verdict_of(variant, place);
    let share_to_turn = verdict.shortfall() / if is_too_often { verdict.rate() } else { 1.0 - verdict.rate() };
    // A small batch is no more work than its screening would be.
    let runs = if verdict.runs > FIRST_RUNS / 4 {
        examples[variant][place][usize::from(is_too_often)].clone()
    } else {
        Vec::new()
    };
    Ok((present, Aim::Mend(Symptom { fault, faults, runs, share_to_turn })))
}

type Screened<'a> = (Screen<'a>, Vec<Bracket>);

fn screen_all<'a>(
    host: &'a Host,
    goal: &'a Goal,
    variants: &[Variant],
    aim: &'a Aim,
    knobs: &[Knob],
) -> Result<Vec<Screened<'a>>, Halt> {
    let encounter = &variants[0].encounter;
    let length = Decimal::from(encounter.millis(encounter.length).div_ceil(1000));
    let is_noisy = variants.iter().any(|variant| variant.run_count() > 1);
    let screen = |index: u64| {
        let mut knob = knobs[index as usize].clone();
        let trials = Trials::new(host, goal.space.along(&knob.path), &goal.variants, false);
        if knob.path.starts_with("params.")
            && is_whole_only(|value| trials.load(&[value.to_string()]).is_ok(), knob.value)
        {
            knob.grain = Decimal::ONE;
        }
        let mut screen = Screen { ladder: Ladder::new(knob, length, is_noisy), trials, aim };
        let brackets = screen.brackets()?;
        host.progress.step();
        Ok((screen, brackets))
    };
    let (_progress, mut all) = (host.show_steps(knobs.len() as u64, "numbers tried"), Vec::new());
    in_rounds(host, 0..knobs.len() as u64, screen, |_, screened| {
        all.push(screened);
        Ok(())
    })?;
    if host.is_cancelled() { Err(Halt::Interrupted) } else { Ok(all) }
}

/// The knob that may still have the smallest change, with the bracket of that change first.
fn most_promising<'s, 'a>(screens: &'s mut [Screened<'a>]) -> Option<&'s mut Screened<'a>> {
    for (screen, brackets) in screens.iter_mut() {
        brackets.order_by_key(|bracket| screen.ladder.change_to(bracket.near));
    }
    screens
        .iter_mut()
        .filter(|(_, brackets)| !brackets.is_empty())
        .min_by_key(|(screen, brackets)| screen.ladder.change_to(brackets[0].near))
}

/// `None` if no value did better than the scenario does as it stands.
fn nearest_miss(screens: &mut [Screened], present: &Point) -> Result<Option<Change>, Halt> {
    let mut misses = Vec::new();
    for (index, (screen, _)) in screens.iter().enumerate().filter(|(_, (_, brackets))| brackets.is_empty()) {
        let values = screen
            .trials
            .points()
            .filter_map(|point| Some((point.shortfall(), point.values[0].parse::<Decimal>().ok()?)));
        let best = values.min_by(|one, other| {
            one.0.total_cmp(&other.0).then(screen.ladder.change_to(one.1).cmp(&screen.ladder.change_to(other.1)))
        });
        misses.extend(best.map(|(shortfall, value)| (shortfall, value, index)));
    }
    misses.order_by(|one, other| one.0.total_cmp(&other.0));
    let mut nearest: Option<Change> = None;
    for (_, after, index) in misses.into_iter().take(RUNNERS_UP) {
        let Screen { ladder, trials, .. } = &mut screens[index].0;
        let values = [after.to_string()];
        let variants = trials.load(&values)?;
        let mut point = Trials::unplayed(&values, &variants);
        for (variant, summary) in variants.iter().zip(&mut point.summaries) {
            trials.play(
                variant,
                summary,
                variant.runs.start..variant.runs.end.min(variant.runs.start + RUNNERS_UP_RUNS),
            )?;
        }
        if !point.passed() && point.shortfall() < nearest.as_ref().map_or(present, |it| &it.point).shortfall() {
            nearest = Some(Change { knob: ladder.knob.clone(), after, point, is_safe: false, variants });
        }
    }
    Ok(nearest)
}
