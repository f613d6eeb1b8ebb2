//! Which values meet every expectation.
//!
//! A value *passes* when `aggro run` would pass with it. It is *confirmed* when it also passes on as many runs again
//! that no search has looked at. Nothing is assumed about the shape of the curve: the whole range is scanned before any
//! edge is narrowed, and only what lies between two scanned values that agree is taken on trust.

mod lab;
mod nearest;
mod ranges;

use aggro_data::{Code, Diagnostic};

use lab::Lab;
pub use lab::Point;

use super::space::Space;
use crate::halt::Halt;
use crate::host::Host;
use crate::play::Summary;

const MOST_PATHS: usize = 6;

pub struct Tuning<'a> {
    /// What was searched. It holds the warnings too.
    pub space: &'a Space,
    /// Each path's value as the scenario has it, if that is a number.
    pub present: Vec<Option<String>>,
    /// For one path: the confirmed ends of each range that passes.
    pub ranges: Vec<(String, String)>,
    /// For one path: the widest gap between two values that were tried.
    pub widest_gap: Option<String>,
    /// The confirmed values nearest the present ones, or those that agree best with a recording, with the runs that confirmed them.
    pub answer: Option<(Vec<String>, Summary)>,
    /// In order of their values.
    pub tried: Vec<Point>,
    /// The index of the one that came closest.
    pub closest: Option<usize>,
    pub runs_played: u64,
}

pub fn tune<'a>(host: &Host, space: &'a Space) -> Result<Tuning<'a>, Halt> {
    if space.axes.len() > MOST_PATHS {
        return Err(Halt::refusal(
            Diagnostic::error(Code::Limit, None, format!("`tune` has a limit of {MOST_PATHS} paths"))
                .help("fix some with --set"),
        ));
    }
    let _progress = host.show_progress(None);
    let mut lab = Lab::new(host, space)?;
    let (ranges, mut answer) =
        if space.axes.len() == 1 { ranges::search(&mut lab)? } else { (Vec::new(), nearest::search(&mut lab)?) };
    if lab.is_fitting && answer.is_some() {
        nearest::scan(&mut lab)?;
        let best = lab.closest().unwrap_or_default();
        answer = lab.confirm(&best)?.map(|summary| (best, summary)).or(answer);
    }
    let value = |place| lab.values(&[place]).remove(0);
    Ok(Tuning {
        space,
        present: lab.knobs.iter().map(|knob| knob.present.map(|value| value.normalize().to_string())).collect(),
        ranges: ranges.into_iter().map(|(low, high)| (value(low), value(high))).collect(),
        widest_gap: lab.widest_gap().filter(|_| space.axes.len() == 1),
        answer: answer.map(|(places, summary)| (lab.values(&places), summary)),
        closest: lab.closest().and_then(|closest| lab.points.keys().position(|places| *places == closest)),
        runs_played: lab.runs_played,
        tried: lab.points.into_values().collect(),
    })
}
