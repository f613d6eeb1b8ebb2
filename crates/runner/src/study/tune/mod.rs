//! Which values meet every expectation.
//!
//! A value *passes* when `aggro run` would pass with it. It is *confirmed* when it also passes on as many runs again
//! that no search has looked at. Nothing is assumed about the shape of the curve: the whole range is scanned before any
//! edge is narrowed, and only what lies between two scanned values that agree is taken on trust.

mod nearest;
mod ranges;
mod search;

use aggro_data::{Code, Diagnostic};

pub use search::Point;
use search::Search;

use super::space::Space;
use crate::halt::Halt;
use crate::host::Host;
use crate::play::Summary;

const MAX_PATHS: usize = 6;

pub struct Tuning<'a> {
    /// What was searched. It holds the warnings too.
    pub space: &'a Space,
    /// Each path's value as the scenario has it, if that is a number.
    pub present: Vec<Option<String>>,
    /// For one path: the confirmed ends of each range that passes.
    pub ranges: Vec<(String, String)>,
    /// For one path: the widest gap between two values that were tried.
    pub widest_gap: Option<String>,
    /// The confirmed values nearest the present ones, or those that agree best with a recording, and the summary of the
    /// runs that confirmed them.
    pub answer: Option<(Vec<String>, Summary)>,
    /// Every point that was tried, in order of its values.
    pub tried: Vec<Point>,
    /// The index in `tried` of the point that came closest to passing.
    pub closest: Option<usize>,
    pub runs_played: u64,
}

pub fn tune<'a>(host: &Host, space: &'a Space) -> Result<Tuning<'a>, Halt> {
    if space.axes.len() > MAX_PATHS {
        return Err(Halt::refusal(
            Diagnostic::error(Code::Limit, None, format!("`tune` has a limit of {MAX_PATHS} paths"))
                .help("fix some with --set"),
        ));
    }
    let _progress = host.show_progress(None);
    let mut search = Search::new(host, space)?;
    let (ranges, mut answer) =
        if space.axes.len() == 1 { ranges::search(&mut search)? } else { (Vec::new(), nearest::search(&mut search)?) };
    if search.is_fitting && answer.is_some() {
        nearest::scan(&mut search)?;
        let best = search.closest().unwrap_or_default();
        answer = search.confirm(&best)?.map(|summary| (best, summary)).or(answer);
    }
    let value = |place| search.values(&[place]).remove(0);
    Ok(Tuning {
        space,
        present: search.axes.iter().map(|axis| axis.present.map(|value| value.normalize().to_string())).collect(),
        ranges: ranges.into_iter().map(|(low, high)| (value(low), value(high))).collect(),
        widest_gap: search.widest_gap().filter(|_| space.axes.len() == 1),
        answer: answer.map(|(places, summary)| (search.values(&places), summary)),
        closest: search.closest().and_then(|closest| search.points.keys().position(|places| *places == closest)),
        runs_played: search.runs_played,
        tried: search.points.into_values().collect(),
    })
}
