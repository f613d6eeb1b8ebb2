//! Which values meet every expectation.
//!
//! A value *passes* when `aggro run` would pass with it. It is *confirmed* when it also passes on as many runs again
//! that no search has looked at. The confirmed value nearest to the present one is the *edge*, and the answer lies far
//! enough beyond that to be safe (see `margin`). Nothing is assumed about the shape of the curve: the whole range is
//! scanned before any edge is narrowed, and only what lies between two scanned values that agree is taken on trust.

mod margin;
mod nearest;
mod odds;
mod ranges;
mod search;

use aggro_data::{Code, Diagnostic};

pub use search::Point;
use search::Search;

use super::space::Space;
use crate::halt::Halt;
use crate::host::Host;
use crate::play::Summary;
use crate::play::load::Variant;
use crate::store::destination::{Destination, Placement};

const MAX_PATHS: usize = 6;

pub struct Tuning<'a> {
    /// What was searched.
    pub space: &'a Space,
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
    /// The variant at the answer, or else at the closest point, with the warnings of its load.
    pub variant: Option<Variant>,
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

pub fn tune<'a>(host: &Host, space: &'a Space, out: &Destination) -> Result<Tuning<'a>, Halt> {
    if space.axes.len() > MAX_PATHS {
        return Err(Halt::refusal(
            Diagnostic::error(Code::Limit, None, format!("`tune` has a limit of {MAX_PATHS} paths"))
                .help("fix some with --set"),
        ));
    }
    out.spare(&space.document.files(&space.settings.overrides), [])?;
    let _progress = host.show_progress(None);
    let mut search = Search::new(host, space)?;
    let (ranges, mut edge) =
        if space.axes.len() == 1 { ranges::search(&mut search)? } else { (Vec::new(), nearest::search(&mut search)?) };
    if search.is_fitting && edge.is_some() {
        nearest::scan(&mut search)?;
        let best = search.closest().unwrap_or_default();
        edge = search.confirm(&best)?.map(|summary| (best, summary)).or(edge);
    }
    let answer = edge.map(|edge| answer_beyond(&mut search, edge, &ranges)).transpose()?;
    let (closest, values) = (search.closest(), answer.as_ref().map(|answer| &answer.point.values[..]));
    let shown = values.map(<[_]>::to_vec).or_else(|| closest.as_ref().map(|places| search.values(places)));
    let value = |place| search.values(&[place]).remove(0);
    Ok(Tuning {
        space,
        present: search.axes.iter().map(|axis| axis.present.map(|value| value.normalize().to_string())).collect(),
        ranges: ranges.into_iter().map(|(low, high)| (value(low), value(high))).collect(),
        widest_gap: search.widest_gap().filter(|_| space.axes.len() == 1),
        closest: closest.and_then(|closest| search.points.keys().position(|places| *places == closest)),
        variant: shown.map(|values| space.at(&values)).transpose()?,
        left_out: left_out(host, space, values)?,
        answer,
        runs_played: search.runs_played,
        tried: search.points.into_values().collect(),
        placement: out.place(&[], &[], true, true),
    })
}

fn answer_beyond(
    search: &mut Search,
    (edge, summary): (Vec<u64>, Summary),
    ranges: &[(u64, u64)],
) -> Result<Answer, Halt> {
    let candidates = match edge[..] {
        [place] => ranges::inward_from(place, ranges, search.axes[0].resolution),
        _ => nearest::beyond(search, &edge),
    };
    let safe = margin::search(search, &edge, candidates)?;
    let edge = Point { values: search.values(&edge), summary };
    let point = safe.map(|(places, summary)| Point { values: search.values(&places), summary });
    Ok(Answer { is_safe: point.is_some(), point: point.unwrap_or_else(|| edge.clone()), edge })
}

/// Plays the variants that were not searched with the answer's `values`, as `aggro run` would.
fn left_out(host: &Host, space: &Space, values: Option<&[String]>) -> Result<Vec<LeftOut>, Halt> {
    let mut all = Vec::new();
    for name in space.document.variants().iter().filter(|name| **name != space.variant) {
        let play = |values| Summary::of(host, &space.build(name, &space.settings_at(values))?);
        match values.map(play) {
            Some(Err(Halt::Interrupted)) => return Err(Halt::Interrupted),
            with_answer => all.push(LeftOut { name: name.clone(), with_answer }),
        }
    }
    Ok(all)
}
