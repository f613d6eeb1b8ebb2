//! Steps that are so short that rounding takes a good part of each (G3).

use std::collections::BTreeSet;

use aggro_rules::units::{Distance, Ratio};
use aggro_sim::encounter::{Encounter, Kind, KindId, Moves};
use aggro_sim::expr::Number;
use aggro_sim::ground::{Point, Shortfall};

use super::{ScenarioView, Subject};
use crate::diagnostic::{Code, Problem, Problems};
use crate::location::Span;
use crate::order::Gather;

/// The direction of half the steps of a path round walls. It stands for any slant where the way is not known.
const DIAGONAL: Point = Point { x: 1000, y: 1000 };

/// What to do about it. The warning that is found by playing says the same.
pub const SLOW_WALK_ADVICE: &str =
    "positions are kept in thousandths of a block; lower `tick_rate`, or raise the speed";

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let Some(scenario @ ScenarioView { encounter, aims, .. }) = &subject.scenario else { return };
    let redirected: BTreeSet<KindId> =
        aims.iter().filter(|aim| aim.effects.moves.is_some()).flat_map(|aim| aim.recipients.iter().copied()).gather();
    let mut check = |kind: &Kind, slowing: Ratio, span: Span| {
        let directions = if redirected.contains(&kind.id) { vec![DIAGONAL] } else { directions(kind, encounter) };
        warn(kind, encounter, kind.speed * slowing, &directions, span, problems)
    };
    let mut warned = BTreeSet::new();
    for (kind, draft) in encounter.kinds.iter().zip(&scenario.cast.drafts) {
        let speed = draft.record.speed.span;
        if check(kind, Ratio::ONE, if speed.is_built_in() { scenario.record.tick_rate.span } else { speed }) {
            warned.insert(kind.id);
        }
    }
    for aim in *aims {
        let Some(tag) = aim.effects.tag.as_ref().and_then(|tag| subject.catalog.tags.get(tag.key.0.as_str())) else {
            continue;
        };
        for &kind in aim.recipients.iter().filter(|_| tag.speed.get() < Ratio::ONE) {
            if !warned.contains(&kind) && check(&encounter.kinds[kind], tag.speed.get(), tag.speed.span) {
                warned.insert(kind);
            }
        }
    }
}

/// The directions in which a kind walks. They are known only for a route over open ground.
fn directions(kind: &Kind, encounter: &Encounter) -> Vec<Point> {
    match &kind.moves.waypoints().collect::<Vec<_>>()[..] {
        _ if kind.moves == Moves::Stay => Vec::new(),
        points @ [first, ..] if encounter.ground.map().is_none() => {
            points.windows(2).map(|leg| leg[1] - leg[0]).chain([*first - kind.pos]).collect()
        }
        _ => vec![DIAGONAL],
    }
}

/// Returns whether there was anything to warn of.
fn warn(
    kind: &Kind,
    encounter: &Encounter,
    speed: Distance,
    ways: &[Point],
    span: Span,
    problems: &mut Problems,
) -> bool {
    let losses = ways.iter().filter_map(|&way| Shortfall::of_walking(speed, encounter.tick_rate, way).excessive_loss());
    let Some(loss) = losses.max() else { return false };
    let message = format!(
        "at {} blocks a second and {} ticks a second, {} loses {} % of its speed to rounding when it walks on a slant",
        Number::from_milli(speed.milli()),
        encounter.tick_rate.get(),
        encounter.families[kind.family].name,
        Number::from_milli((loss.ten_thousandths() + 5) / 10 * 100),
    );
    problems.add(Problem::warning(Code::SlowWalk, span, message).help(SLOW_WALK_ADVICE));
    true
}
