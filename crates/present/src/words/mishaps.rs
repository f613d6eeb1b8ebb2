//! What went wrong in a variant's runs, and what happened in none of them.

use std::cell::LazyCell;

use aggro_data::{Code, SLOW_WALK_ADVICE};
use aggro_rules::units::Ticks;
use aggro_runner::observe::omissions::{Omission, omissions};
use aggro_runner::observe::origins::Origins;
use aggro_runner::play::Summary;
use aggro_runner::play::load::Variant;
use aggro_runner::play::mishaps::{Incidence, Mishap, code_of};
use aggro_runner::play::spawn_sums::{Reader, SpawnSum};
use aggro_sim::encounter::{Encounter, LineId};
use aggro_sim::expr::Total;
use aggro_sim::fight::{Reach, Skip};
use aggro_sim::finding::{Finding, Sufferer};
use aggro_sim::reasons::Hindrance;
use aggro_sim::words::Worded;

use super::caveat::Caveat;
use super::explain::{duration, kind_name};
use super::findings::{WordedFinding, finding};
use super::{explain_command, percent, plural};

/// Those of the variant's load, and those of its runs.
pub(crate) fn all_caveats(variant: &Variant, summary: &Summary) -> Vec<Caveat> {
    variant.warnings.iter().map(Caveat::of).chain(caveats(variant, summary)).collect()
}

pub(crate) fn caveats(variant: &Variant, summary: &Summary) -> Vec<Caveat> {
    // Looking up the origins goes through the records, and most variants have no finding to cite them in.
    let origins = LazyCell::new(|| Origins::of(variant));
    let encounter = &variant.encounter;
    let caveat = |&Incidence { runs, first_run, ref first }: &Incidence| {
        let (code, subject, message, help) = match *first {
            Mishap::Finding(ref found) => of_finding(found, first_run, variant, &origins),
            Mishap::SkippedLine(line, skip) => of_skip(line, skip, first_run, variant),
            Mishap::DroppedTotal(sum) => of_sum(&variant.spawn_sums[sum], encounter),
            // The warning of the load says as much, and points at the speed.
            Mishap::SlowWalk(..) if variant.warnings.iter().any(|known| known.code == Code::SlowWalk) => return None,
            Mishap::SlowWalk(kind, loss) => {
                let (name, loss) = (kind_name(kind, encounter), percent(loss.ten_thousandths() as f64 / 10_000.0));
                let message = format!("{name} lost {loss} of its speed to rounding, while its steps were short");
                (Code::SlowWalk, name.to_owned(), message, SLOW_WALK_ADVICE.to_owned())
            }
            Mishap::SkippedRows { count, first_line } => (
                Code::SkippedRows,
                "skipped".to_owned(),
                format!("{} did nothing, the first on line {first_line} of the recording", plural(count, "recorded row")),
                "a row is skipped when its `who` is down, gone, evading or stunned, or its `on` is not standing; look at `health` and the leash".to_owned(),
            ),
            Mishap::LateRows { count, first_line } => (
                Code::SkippedRows,
                "late".to_owned(),
                format!("{} came after the end of the run, from line {first_line} of the recording", plural(count, "recorded row")),
                "raise `length` to play them".to_owned(),
            ),
        };
        Some(Caveat::new(code, &subject, message, help, Some(runs)))
    };
    let mut caveats: Vec<_> = summary.mishaps.iter().filter_map(caveat).collect();
    // A line that was skipped has a warning that says why it reached nobody.
    let was_skipped = |path: &str| {
        summary
            .mishaps
            .iter()
            .any(|it| matches!(it.first, Mishap::SkippedLine(line, _) if encounter.script[line].path == path))
    };
    let omissions = omissions(variant, summary).into_iter();
    caveats.extend(
        omissions.filter(|it| !matches!(it, Omission::NeverReached(line) if was_skipped(line))).map(never_happened),
    );
    caveats
}

/// A code, what it is about, a message and a help.
type Parts = (Code, String, String, String);

fn of_finding(Finding { at, symptom }: &Finding, run: u64, variant: &Variant, origins: &Origins) -> Parts {
    let encounter = &variant.encounter;
    let WordedFinding { subject, what, advice } = finding(symptom, encounter, origins);
    let sufferer = match symptom.sufferer() {
        Sufferer::Family(family) => &encounter.families[family].name,
        Sufferer::Party => "party",
        Sufferer::Director(director) => &encounter.directors[director].name,
    };
    let help = format!("{advice}{}", how_to_see(variant, run, *at, Some(&subject)));
    (code_of(symptom), sufferer.to_owned(), what.trim_end_matches('.').to_owned(), help.trim_start().to_owned())
}

fn of_skip(line: LineId, Skip { at, who }: Skip, run: u64, variant: &Variant) -> Parts {
    let encounter = &variant.encounter;
    let (path, actor) = (&encounter.script[line].path, who.map(|(name, _)| encounter.spell(name)));
    let cause = match actor.as_ref().zip(who) {
        Some((actor, (_, Hindrance::Stunned(tag)))) => format!("{actor} was stunned by {}", encounter.tags[tag].key),
        Some((actor, (_, Hindrance::Evading))) => format!("{actor} was evading"),
        Some((actor, _)) => format!("{actor} was down or gone"),
        None => "its `who` was not in the fight".to_owned(),
    };
    let message = format!("`{path}` was skipped at {}, because {cause}", duration(at, encounter));
    let advice = "a skipped line is not tried again; if it must happen anyway, add `even_if_stunned: true` for a stun, or leave out `who` and name the actor in `on`";
    // A spawn that is not in the fight cannot be explained.
    let subject =
        actor.filter(|_| who.is_some_and(|(name, why)| why != Hindrance::Fallen || !encounter.is_spawned(name)));
    let help = format!("{advice}.{}", how_to_see(variant, run, at, subject.as_deref()));
    (Code::SkippedLine, path.clone(), message, help)
}

/// A sentence to end a help with. It is empty for a scenario that no command can load.
fn how_to_see(variant: &Variant, run: u64, at: Ticks, subject: Option<&str>) -> String {
    if !variant.is_in_a_file() {
        return String::new();
    }
    format!(" To see it: {}", explain_command(variant, run, at, subject))
}

fn of_sum(sum: &SpawnSum, encounter: &Encounter) -> Parts {
    let reader = match sum.reader {
        Reader::Expectation(index) => format!("the expectation `{}`", encounter.expectations[index].name),
        Reader::Measure(index) => format!("the measure `{}`", encounter.measures[index].name),
        Reader::Plot(index) => format!("the plot `{}`", encounter.plots[index].name),
        Reader::StopWhen => "`stop_when`".to_owned(),
        Reader::Action(cause) => encounter.spell_cause(cause),
        Reader::LastsWhile(tag) => format!("the `lasts_while` of {}", encounter.tags[tag].key),
    };
    let (total, instead) = match sum.total {
        Total::DamageDealt => ("`damage_dealt`", "; `damage(group, party)` keeps it all"),
        Total::DamageTaken => ("`damage_taken`", "; `damage(party, group)` keeps it all"),
        Total::Downs => ("downs", "; `falls(group)` counts all the fallen"),
        Total::HealingDone => ("`healing_done`", "; `healing(group, creatures)` keeps it all"),
        Total::Evades => ("`evades`", ""),
        Total::Evictions => ("`evictions`", ""),
        Total::Switches => ("`switches`", ""),
        Total::Mismatches => ("`mismatches`", ""),
        Total::Uses => ("`uses`", ""),
    };
    let message =
        format!("{reader} misses the {total} of spawns that have dropped out of `{}`", encounter.groups[sum.group]);
    let help =
        format!("a spawned creature leaves its groups on the tick after it falls, and takes its totals along{instead}");
    (Code::DroppedTotal, message.clone(), message, help)
}

fn never_happened(omission: Omission) -> Caveat {
    let (what, help) = match omission {
        Omission::NeverEngaged(creature) => {
            (format!("{creature} never engaged"), "bring the party nearer, or aim something at it")
        }
        Omission::NeverUsed(actor, ability) => (
            format!("{actor} never used `{ability}`"),
            "look at its `range`, `on`, `when` and `cost`, and at the abilities before it",
        ),
        Omission::NeverFired(reaction, event, reach) => match reach {
            Reach::NoEvent => (
                format!("{reaction} never fired, because its owner had no `{}` event", event.word()),
                "look at its `event`; a tag must be worn when the event comes, and what another reaction does raises only `Downed` and `Appeared`",
            ),
            Reach::OwnerGone => (
                format!("{reaction} never fired, because its owner had always left by then"),
                "one who is gone does not react",
            ),
            Reach::WhenFailed => (
                format!("{reaction} never fired, because its `when` never held"),
                "it is read when the reaction's turn comes, after the whole action",
            ),
            Reach::ChanceFailed => (
                format!("{reaction} never fired, because its `chance` never came up"),
                "raise its `chance`, or the number of `runs`",
            ),
            Reach::Delayed => (
                format!("{reaction} never landed"),
                "its owner always fell, or the run ended, before its `delay` was over",
            ),
            Reach::PickedNobody | Reach::Landed => {
                (format!("{reaction} never reached a recipient"), "look at its `on`")
            }
        },
        Omission::NeverReached(line) => {
            (format!("`{line}` never reached a recipient"), "look at its time, its `who` and its `on`")
        }
        Omission::NeverStoppedCasting(actor) => (
            format!("{actor} had somewhere to go, but never stopped casting"),
            "give its casts `when: \"not self.moving\"`",
        ),
    };
    Caveat::new(Code::NeverHappened, &what.clone(), what, help, None)
}
