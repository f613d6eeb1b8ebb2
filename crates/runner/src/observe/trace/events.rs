//! The rows of `events.csv`. A `detail` starts with a fixed word, a number or a validated name, so no spreadsheet takes
//! it for a formula.

use std::borrow::Cow;
use std::io::{self, Write};

use aggro_rules::journey::Deed;
use aggro_rules::threat::{Change, EvadeCause, Reason, Removal, Source};
use aggro_rules::units::Threat;
use aggro_sim::encounter::SignalIndex;
use aggro_sim::encounter::{Defence, DirectorId, Encounter, HitResult, Input, Name, TagId};
use aggro_sim::event::Mismatch;
use aggro_sim::event::{Event, TargetReason};
use aggro_sim::expr::Number;
use aggro_sim::ground::Point;
use aggro_sim::reasons::Response;
use aggro_sim::words::Worded;

use super::row::Rows;

#[derive(Default)]
struct Cells<'e> {
    event: &'static str,
    actor: Option<Name>,
    /// If this is set, the director is written in the `actor` column instead of `actor`.
    director: Option<DirectorId>,
    other: Option<Name>,
    amount: Option<Amount>,
    detail: Cow<'e, str>,
}

enum Amount {
    Whole(i64),
    Milli(i64),
    Exact(Number),
}

impl<'e> Cells<'e> {
    fn of(event: &'static str, actor: impl Into<Option<Name>>, other: impl Into<Option<Name>>) -> Self {
        Self { event, actor: actor.into(), other: other.into(), ..Self::default() }
    }

    fn of_director(event: &'static str, director: DirectorId) -> Self {
        Self { event, director: Some(director), ..Self::default() }
    }

    fn amount(self, amount: Amount) -> Self {
        Self { amount: Some(amount), ..self }
    }

    fn detail(self, detail: impl Into<Cow<'e, str>>) -> Self {
        Self { detail: detail.into(), ..self }
    }
}

pub(super) fn write<W: Write>(event: &Event, encounter: &Encounter, rows: &mut Rows<W>) -> io::Result<()> {
    let Some(cells) = cells(event, encounter) else { return Ok(()) };
    let row = rows.begin()?.word(cells.event);
    match cells.director {
        Some(director) => row.word(&encounter.directors[director].name),
        None => row.name(cells.actor, encounter),
    };
    row.name(cells.other, encounter);
    match cells.amount {
        Some(Amount::Whole(amount)) => row.whole(amount),
        Some(Amount::Milli(amount)) => row.milli(amount),
        Some(Amount::Exact(amount)) => row.number(amount),
        None => row.word(""),
    };
    row.text(&cells.detail).end();
    Ok(())
}

fn cells<'e>(event: &Event, encounter: &'e Encounter) -> Option<Cells<'e>> {
    use Amount::{Milli, Whole};
    let tag = |tag: TagId| format!("tag {}", encounter.tags[tag].key.escape_debug());
    Some(match *event {
        Event::Spawned { creature, by: None, .. } => Cells::of("spawn", creature, None),
        Event::Spawned { creature, by: Some((director, spawn)), .. } => {
            let director = &encounter.directors[director];
            Cells::of("spawn", creature, None)
                .detail(format!("by {} at {}", director.name, director.spawners[spawn.spawner].name))
        }
        Event::Engaged { creature } => Cells::of("engage", creature, None),
        Event::Targeted { creature, to, why, .. } => Cells::of("target", creature, to).detail(choice(why)),
        Event::TargetLost { creature, target } => Cells::of("target_lost", creature, target),
        Event::Evaded { creature, cause } => {
            Cells::of("evade", creature, None).detail(if cause == EvadeCause::Leash { "leash" } else { "empty table" })
        }
        Event::Rested { creature } => Cells::of("rest", creature, None),
        Event::Downed { actor, by } => Cells::of("down", actor, by),
        Event::Revived { actor, by, health } => Cells::of("revive", by, actor).amount(Milli(health.milli())),
        Event::Left { actor } => Cells::of("leave", actor, None),
        Event::Phase { director, to, highest, .. } => {
            Cells::of_director("phase", director).amount(Whole(highest.get().into())).detail(to.word())
        }
        Event::Started { actor, ability, on } => Cells::of("use", actor, on).detail(&encounter.ability_names[ability]),
        Event::Cancelled { actor, ability } => {
            Cells::of("cancel", actor, None).detail(&encounter.ability_names[ability])
        }
        Event::AwaitsToken { actor, pool } => {
            Cells::of("wait", actor, None).detail(format!("for {}", encounter.pools[pool].key.escape_debug()))
        }
        Event::Called { creature, by } => Cells::of("call", by, creature),
        Event::Earned { gain: Threat::ZERO, .. }
        | Event::Perceived { .. }
        | Event::Ranked { .. }
        | Event::Splashed { .. }
        | Event::Marked { .. } => {
            return None;
        }
        Event::Earned { member, deed, gain } => {
            Cells::of("earn", member, None).amount(Whole(gain.milli())).detail(deed_word(deed))
        }
        Event::Table { creature, change } => table_cells(creature, change, encounter)?,
        Event::Damaged { by, actor, lost, outcome } => {
            Cells::of("damage", by, actor).amount(Milli(lost.milli())).detail(outcome_words(outcome))
        }
        Event::Avoided { by, actor, outcome } => {
            Cells::of(if outcome.defence == Some(Defence::Miss) { "miss" } else { "parry" }, by, actor)
        }
        Event::Healed { by, actor, restored } => Cells::of("heal", by, actor).amount(Milli(restored.milli())),
        Event::Tagged { actor, tag: id, stacks } => {
            Cells::of("tag", actor, None).amount(Whole(stacks.into())).detail(tag(id))
        }
        Event::Untagged { actor, tag: id, left } => Cells {
            amount: (left > 0).then_some(Whole(left.into())),
            ..Cells::of("untag", actor, None).detail(tag(id))
        },
        Event::TagRefused { actor, tag: id, immune } => {
            Cells::of(if immune { "immune" } else { "diminished" }, actor, None).detail(tag(id))
        }
        Event::Shielded { actor, amount } => Cells::of("shield", actor, None).amount(Milli(amount.milli())),
        Event::Absorbed { by, actor, amount } => Cells::of("absorb", by, actor).amount(Milli(amount.milli())),
        Event::HealthSet { by, actor, health } => Cells::of("set_health", by, actor).amount(Milli(health.milli())),
        Event::VarChanged { owner, var, to, .. } => {
            Cells::of("var", owner, None).amount(Amount::Exact(to)).detail(&encounter.var_names[var])
        }
        Event::Reacted { owner, reaction, other, response } => {
            let event = match response {
                Response::Fired => "react",
                Response::Delayed { .. } => "react_later",
                Response::Dropped => "react_dropped",
                _ => return None,
            };
            Cells::of(event, owner, other).detail(&encounter.reactions[reaction].name)
        }
        Event::Placed { actor, at } => Cells::of("place", actor, None).detail(at_point(at)),
        Event::Detoured { actor, to } => Cells::of("detour", actor, None).detail(at_point(to)),
        Event::Mismatched(Mismatch { creature, theirs, ours, .. }) => Cells::of("mismatch", creature, theirs)
            .detail(format!("ours is {}", ours.map_or("nobody".to_owned(), |ours| encounter.spell(ours)))),
        Event::Skipped { line, who } => Cells::of("skip", who, None).detail(encounter.script[line].path.clone()),
        Event::Input { director, input } => {
            Cells::of_director("input", director).detail(input_words(input, director, encounter))
        }
        Event::IntensityGained { director, participant, gain } => {
            Cells { other: Some(participant), ..Cells::of_director("intensity", director) }
                .amount(Whole(gain.get().into()))
        }
    })
}

fn at_point(Point { x, y }: Point) -> String {
    format!("at {} {}", Number::from_milli(x), Number::from_milli(y))
}

fn table_cells(creature: Name, change: Change, encounter: &Encounter) -> Option<Cells<'static>> {
    let of = |event, member| Cells::of(event, creature, encounter.member_name(member));
    Some(match change {
        Change::Listed(member) => of("list", member),
        Change::Gained(member, amount, source) if source != Source::Position => {
            of("threat", member).amount(Amount::Whole(amount.milli())).detail(source.word())
        }
        Change::Refused(member, amount) => {
            of("refuse", member).amount(Amount::Whole(amount.milli())).detail("table full")
        }
        Change::Removed(member, why) => of("unlist", member).detail(match why {
            Removal::Evicted => "evicted",
            Removal::Decayed => "decayed",
            Removal::Unreachable => "unreachable",
            Removal::Cleared => "table cleared",
            _ => "dropped",
        }),
        _ => return None,
    })
}

fn choice(why: TargetReason) -> String {
    match why {
        TargetReason::Nearest => "nearest".to_owned(),
        TargetReason::Journey(choice) => if choice.is_weak() { "weak" } else { "strong" }.to_owned(),
        TargetReason::Table(Reason::Fixation) => "fixation".to_owned(),
        TargetReason::Table(Reason::Taunt) => "taunt".to_owned(),
        TargetReason::Table(Reason::LastResort) => "last resort left".to_owned(),
        TargetReason::Table(Reason::Challenge(margin)) => {
            format!("{} is above {}", margin.offered.milli(), margin.threshold().milli())
        }
        TargetReason::Table(_) => "highest".to_owned(),
    }
}

/// Returns the name of a deed, spelt as in a scenario file.
fn deed_word(deed: Deed) -> &'static str {
    match deed {
        Deed::Damage(_) => "Damage",
        Deed::Heal(_) => "Heal",
        Deed::Revive => "Revive",
        Deed::Attack(_) => "Attack",
        Deed::Wound => "Wound",
        Deed::Trauma(_) => "Trauma",
        Deed::HealWound(_) => "HealWound",
        Deed::HealTrauma(_) => "HealTrauma",
        Deed::Break(_) => "Break",
        Deed::Special(_) => "Special",
        Deed::Move(_) => "Move",
        Deed::Buff(_) => "Buff",
        Deed::Debuff(_) => "Debuff",
        Deed::Retrieve => "Retrieve",
        Deed::Armor(_) => "Armor",
        Deed::Weapon(_) => "Weapon",
        _ => "Other",
    }
}

fn outcome_words(outcome: HitResult) -> &'static str {
    match (outcome.critical, outcome.defence.is_some()) {
        (true, true) => "critical and blocked",
        (true, false) => "critical",
        (false, true) => "blocked",
        (false, false) => "",
    }
}

fn input_words(input: Input, director: DirectorId, encounter: &Encounter) -> String {
    match input {
        Input::Start => "start".to_owned(),
        Input::Stop => "stop".to_owned(),
        Input::SetPhase(phase) => format!("set phase {}", phase.word()),
        Input::TriggerWave(table, count, spawner) => {
            let at = spawner.map(|index| format!(" at {}", encounter.directors[director].spawners[index].name));
            format!("wave of {count} from {}{}", encounter.wave_table(table).key.escape_debug(), at.unwrap_or_default())
        }
        Input::Event(signal) => format!("event {}", encounter.signals[SignalIndex::from(signal)].escape_debug()),
    }
}
