//! The lines of a run's story.

use aggro_rules::director::Phase;
use aggro_rules::threat::{EvadeCause, Margin, Reason};
use aggro_rules::units::Distance;
use aggro_runner::observe::story::Beat;
use aggro_sim::encounter::Encounter;
use aggro_sim::event::{Event, TargetReason};
use aggro_sim::words::Worded;

use super::{grouped, number};

pub(crate) fn beat(beat: &Beat, encounter: &Encounter) -> String {
    let name = |name| encounter.spell(name);
    let by = |by: Option<_>| by.map(|by| format!(" by {}", name(by))).unwrap_or_default();
    match beat.event {
        Event::Targeted { creature, to, why, .. } if beat.is_pull && !matches!(why, TargetReason::Journey(_)) => {
            format!("{} pulled by {}", name(creature), name(to))
        }
        Event::Targeted { creature, from: Some(from), to, why, distance } => {
            format!("{}: {} → {}   ({})", name(creature), name(from), name(to), reason(why, &name(from), distance))
        }
        Event::Targeted { creature, to, why, distance, .. } => {
            format!("{} turns to {}   ({})", name(creature), name(to), reason(why, "", distance))
        }
        Event::Evaded { creature, cause } => {
            let cause = if cause == EvadeCause::Leash { "beyond its leash" } else { "nobody is left on its table" };
            format!("{} evades   ({cause})", name(creature))
        }
        Event::Downed { actor, by: Some(by) } => format!("{} is downed by {}", name(actor), name(by)),
        Event::Downed { actor, by: None } => format!("{} goes down", name(actor)),
        Event::Revived { actor, by: healer, .. } => format!("{} is revived{}", name(actor), by(healer)),
        Event::Left { actor } => format!("{} leaves", name(actor)),
        Event::Spawned { creature, by: None, .. } => format!("{} appears", name(creature)),
        Event::Spawned { creature, by: Some((director, spawn)), .. } => {
            format!("{} appears at {}", name(creature), encounter.directors[director].spawners[spawn.spawner].name)
        }
        Event::Phase { director, from, to, highest, by_input } => {
            let setup = &encounter.directors[director];
            let why = match to {
                Phase::BuildUp if !from.is_running() => return format!("{} starts, in build_up", setup.name),
                _ if by_input => "by the script".to_owned(),
                Phase::Peak => {
                    format!("intensity is {}; needs {}", highest.get(), setup.definition.peak_threshold.get())
                }
                Phase::Relax => {
                    format!("intensity is {}; needs below {}", highest.get(), setup.definition.fade_threshold.get())
                }
                Phase::Wiped => "nobody stands".to_owned(),
                Phase::Fade => "the peak has run its time".to_owned(),
                _ => "the relaxation is over".to_owned(),
            };
            format!("{}: {} → {}   ({why})", setup.name, from.word(), to.word())
        }
        _ => String::new(),
    }
}

pub(super) fn reason(why: TargetReason, holder: &str, distance: Distance) -> String {
    let blocks = distance.milli() as f64 / 1000.0;
    match why {
        TargetReason::Nearest => format!("the nearest, {blocks:.1} blocks away"),
        TargetReason::Journey(choice) => format!(
            "{} aggro: {}",
            if choice.is_weak() { "weak" } else { "strong" },
            super::journey::grounds(choice.grounds)
        ),
        TargetReason::Table(Reason::Taunt) => "taunted".to_owned(),
        TargetReason::Table(Reason::Fixation) => "fixated".to_owned(),
        TargetReason::Table(Reason::LastResort) => {
            format!("{holder} is a last resort, and this is the highest of the others")
        }
        TargetReason::Table(Reason::Challenge(margin)) => {
            let needed = number(margin.ratio.ten_thousandths() as f64 / 100.0, 2);
            format!("{}, {blocks:.1} blocks away; needs above {needed} %", lead(margin, holder))
        }
        TargetReason::Table(_) => "the highest left on its table".to_owned(),
    }
}

/// With as many decimals as it takes to show that the margin was cleared.
fn lead(margin: Margin, holder: &str) -> String {
    let (offered, held) = (margin.offered.milli(), margin.held.milli());
    let (percent, needed) = (offered as f64 * 100.0 / held as f64, margin.ratio.ten_thousandths() as f64 / 100.0);
    let shown = (0..=2)
        .map(|decimals| number(percent, decimals))
        .find(|shown| shown.parse().is_ok_and(|shown: f64| shown > needed));
    match shown.filter(|_| held > 0) {
        Some(percent) => format!("{percent} % of {holder}"),
        None => format!("{} against {holder}'s {}", grouped(offered), grouped(held)),
    }
}
