//! Which values meet every expectation.
//!
//! A value *passes* when `aggro run` would pass with it. It is *confirmed* when it also passes on as many runs again
//! that no search has looked at. The confirmed value nearest to the present one is the *edge*, and the answer lies far
//! enough beyond that to be safe (see `margin`). Nothing is assumed about the shape of the curve: the whole range is
//! scanned before any edge is narrowed, and only what lies between two scanned values that agree is taken on trust.

mod ladder;
mod margin;
mod nearest;
mod odds;
mod ranges;
pub mod safe_range;
mod screen;
mod search;
pub mod suggest;
mod suspects;
mod trials;

use aggro_data::{Code, Diagnostic, FileEdit, Override};

use self::search::Search;
pub use self::trials::Point;
use self::trials::Trials;
use super::space::Space;
use crate::halt::Halt;
use crate::host::Host;
use crate::play::Summary;
use crate::play::load::Variant;
use crate::store::destination::{Destination, Placement};
use crate::store::save::save;

const MAX_PATHS: usize = 6;

/// What is to pass.
pub struct Goal {
    pub space: Space,
    /// The space's own variant, or else all of the scenario's.
    pub variants: Vec<String>,
}

impl Goal {
    pub fn new(space: Space, in_all_variants: bool) -> Self {
        let variants = if in_all_variants { space.document.variants().to_vec() } else { vec![space.variant.clone()] };
        Self { space, variants }
    }

    /// Each of the variants with these values for the axes of `space`, and with the warnings of its load.
    fn load(&self, space: &Space, values: &[String]) -> Result<Vec<Variant>, Halt> {
        self.variants.iter().map(|name| space.build(&space.settings_in(name, values))).collect()
    }

    /// Writes these settings, which are each a `PATH=VALUE`, into the files that the scenario was read from.
    pub fn save(&self, settings: Vec<String>) -> Saved {
        let overrides: Vec<_> = settings.iter().map(|text| Override { flag: "--write", text: text.clone() }).collect();
        let edits = match overrides.is_empty() {
            true => Ok(Vec::new()),
            false => self.space.document.edits(&self.variants, &overrides).map_err(Halt::Refused),
        };
        let others =
            self.space.settings.overrides.iter().filter(|it| overrides.iter().all(|saved| saved.path() != it.path()));
        let not_saved = others.map(|other| other.text.clone()).collect();
        Saved { settings, edits: edits.and_then(|edits| save(&edits).map(|()| edits)), not_saved }
    }
}

pub struct Saved {
    pub settings: Vec<String>,
    /// The changes that were made, or why none was.
    pub edits: Result<Vec<FileEdit>, Halt>,
    /// The `--set` values that the search had as well.
    pub not_saved: Vec<String>,
}

pub struct Tuning<'a> {
    pub goal: &'a Goal,
    /// Each path's value as the scenario has it, if that is a number.
    pub present: Vec<Option<String>>,
    /// For one path: the confirmed ends of each range that passes.
    pub ranges: Vec<(String, String)>,
    /// For one path: the widest gap between two values that were tried.
    pub widest_gap: Option<String>,
    pub answer: Option<Answer>,
    /// Every point that was tried, in order of its values.
    pub tried: Vec<Point>,
    /// The index in `tried` of the point that came closest to passing.
    pub closest: Option<usize>,
    /// The goal's variants at the answer, or else at the closest point, with the warnings of their loads.
    pub variants: Vec<Variant>,
    /// The first of those, played with its measures. The search itself takes them only for a report.
    pub measured: Option<Summary>,
    pub left_out: Vec<LeftOut>,
    pub runs_played: u64,
    pub placement: Placement,
}

pub struct Answer {
    /// The recommended values, with the summary of the runs that confirmed them.
    pub point: Point,
    /// The confirmed values that are nearest the present ones, or that agree best with a recording.
    pub edge: Point,
    /// False if no values are safe. `point` is then the edge.
    pub is_safe: bool,
}

/// A variant that was not searched.
pub struct LeftOut {
    pub name: String,
    /// What its runs come to with the answer, or why it cannot be played with it. `None` if there is no answer.
    pub with_answer: Option<Result<Summary, Halt>>,
}

impl Tuning<'_> {
    /// The answer, as a `PATH=VALUE` for each axis.
    pub fn settings(&self) -> Option<Vec<String>> {
        self.answer.as_ref().map(|answer| self.goal.space.spell(&answer.point.values))
    }
}

pub fn tune<'a>(host: &Host, goal: &'a Goal, out: &Destination, wants_measures: bool) -> Result<Tuning<'a>, Halt> {
    let space = &goal.space;
    if space.axes.len() > MAX_PATHS {
        return Err(Halt::refusal(
            Diagnostic::error(Code::Limit, None, format!("`tune` has a limit of {MAX_PATHS} paths"))
                .help("fix some with --set"),
        ));
    }
    out.spare(&space.document.files(&space.settings.overrides), [])?;
    let _progress = host.show_progress(None);
    let mut search = Search::new(Trials::new(host, space.clone(), &goal.variants, out.wants_report))?;
    let (ranges, mut edge) =
        if space.axes.len() == 1 { ranges::search(&mut search)? } else { (Vec::new(), nearest::search(&mut search)?) };
    if search.is_fitting && edge.is_some() {
        nearest::scan(&mut search)?;
        let best = search.closest().unwrap_or_default();
        edge = search.confirm(&best)?.map(|point| (best, point)).or(edge);
    }
    let answer = edge.map(|edge| answer_beyond(&mut search, edge, &ranges)).transpose()?;
    let tried: Vec<_> = search.points().map(|(_, point)| point.clone()).collect();
    let closest = search.closest().and_then(|closest| search.points().position(|(places, _)| *places == closest));
    let shown = answer.as_ref().map(|answer| &answer.point).or(closest.map(|index| &tried[index]));
    let variants = shown.map_or(Ok(Vec::new()), |point| goal.load(space, &point.values))?;
    let measured =
        shown.zip(variants.first()).filter(|_| wants_measures).map(|(point, variant)| measure(host, variant, point));
    let value = |place| search.values(&[place]).remove(0);
    Ok(Tuning {
        goal,
        present: search.axes.iter().map(|axis| axis.present.map(|value| value.normalize().to_string())).collect(),
        ranges: ranges.into_iter().map(|(low, high)| (value(low), value(high))).collect(),
        widest_gap: search.widest_gap().filter(|_| space.axes.len() == 1),
        measured: measured.transpose()?,
        left_out: left_out(host, goal, space, answer.as_ref().map(|answer| &answer.point.values[..]))?,
        closest,
        variants,
        answer,
        runs_played: search.trials.runs_played,
        tried,
        placement: out.place(&[], &[], true, true),
    })
}

fn answer_beyond(
    search: &mut Search,
    (places, edge): (Vec<u64>, Point),
    ranges: &[(u64, u64)],
) -> Result<Answer, Halt> {
    let candidates = match places[..] {
        [place] => ranges::inward_from(place, ranges, search.axes[0].resolution),
        _ => nearest::beyond(search, &places),
    };
    let safe = margin::search(search, &places, candidates)?.map(|(_, point)| point);
    Ok(Answer { is_safe: safe.is_some(), point: safe.unwrap_or_else(|| edge.clone()), edge })
}

/// Plays the scenario's own runs, though no more of them than `point` has had.
fn measure(host: &Host, variant: &Variant, point: &Point) -> Result<Summary, Halt> {
    let mut summary = Summary::new(variant, None);
    summary.play(host, variant, variant.runs.start..variant.runs.end.min(variant.runs.start + point.summary().runs))?;
    Ok(summary)
}

/// Plays the variants that were not searched with the answer's `values` for the axes of `space`, as `aggro run` would.
fn left_out(host: &Host, goal: &Goal, space: &Space, values: Option<&[String]>) -> Result<Vec<LeftOut>, Halt> {
    let mut all = Vec::new();
    for name in space.document.variants().iter().filter(|name| !goal.variants.contains(name)) {
        let play = |values| {
            let mut variant = space.build(&space.settings_in(name, values))?;
            variant.encounter.is_for_verdicts = true;
            Summary::of(host, &variant)
        };
        match values.map(play) {
            Some(Err(Halt::Interrupted)) => return Err(Halt::Interrupted),
            with_answer => all.push(LeftOut { name: name.clone(), with_answer }),
        }
    }
    Ok(all)
}
