//! `aggro explain`.

use aggro_data::{BASE, Diagnostic};
use aggro_runner::internal::batch::is_interrupted;
use aggro_runner::internal::explain::{Spawns, Subject, Witness, is_called, rivals, subjects};
use aggro_runner::internal::load::{self, Settings};
use aggro_runner::internal::origins::Origins;
use aggro_sim::Run;
use aggro_sim::event::Watch;
use aggro_sim::fight::Fight;
use aggro_sim::words::{State, Worded};
use serde_json::{Value, json};

use crate::arguments::Explain;
use crate::json;
use crate::terminal::{Finished, HEADING, Status, Terminal};
use crate::words::{self, plural};

/// Without `--actor`, a horde would bury the answer.
const MOST_CREATURES: usize = 6;

pub(crate) fn explain(arguments: &Explain, terminal: &mut Terminal) -> Finished {
    let settings = arguments.loading.apply();
    let settings = Settings { variant: settings.variant.or(Some(BASE.to_owned())), ..settings };
    let Some(variant) = terminal.accept(load::load(&arguments.file, &settings)).and_then(|mut variants| variants.pop())
    else {
        return Ok(Status::Error);
    };
    let (encounter, number) = (&variant.encounter, variant.runs.start);
    let refuse = |message: String| Diagnostic::error("usage", None, message);
    let Some(tick) = aggro_data::read_time(&arguments.at, encounter.tick_rate) else {
        return terminal.refuse(
            refuse(format!("`--at {}` is not a time", arguments.at))
                .help("write seconds, such as 83.5, or minutes and seconds, such as 1:23.5"),
        );
    };

    let (mut run, mut witness) = (Run::new(encounter, number, Watch::Everything), Witness::default());
    let mut spawns = arguments.actor.as_deref().map(Spawns::called);
    for _ in 0..=tick.get() {
        if run.is_over() {
            let end = words::time(run.fight().now(), encounter);
            return terminal.refuse(refuse(format!("run {number} ends at {end} s")).help("choose an earlier time"));
        }
        run.step().map_err(|limit| variant.halted(number, limit))?;
        witness.observe(&run);
        spawns.iter_mut().for_each(|spawns| spawns.observe(&run));
    }
    let fight = run.fight();
    let (chosen, departures, left_out) = match choose(fight, arguments.actor.as_deref()) {
        Some((chosen, left_out)) => (chosen, Vec::new(), left_out),
        None => {
            let mut departures = spawns.as_ref().map(Spawns::departures).unwrap_or_default();
            if departures.is_empty() {
                return terminal.refuse(absent(arguments.actor.as_deref().unwrap_or_default(), run));
            }
            let left_out = departures.split_off(departures.len().min(MOST_CREATURES)).len();
            (Vec::new(), departures, left_out)
        }
    };
    let origins = Origins::of(&arguments.file, &variant.name, &settings);

    terminal.say_styled(
        HEADING,
        &format!("At {} s in run {number} of {}", words::time(tick, encounter), variant.name),
        "",
    );
    let mut documents = Vec::new();
    for (name, subject) in chosen {
        let lines = words::explain::explain(subject, fight, &witness, &origins);
        terminal.say("");
        lines.iter().for_each(|line| terminal.say(line));
        documents.push(json::extend(json!({"name": name, "text": lines}), facts(subject, fight, &witness)));
    }
    for departure in departures {
        let (name, line) = (encounter.spell(departure.name), words::explain::departure(departure, encounter));
        terminal.say("");
        terminal.say(&line);
        documents.push(
            json!({"name": name, "text": [line], "state": departure.state.word(), "target": null, "entries": []}),
        );
    }
    if left_out > 0 || documents.is_empty() {
        terminal.say("");
        terminal.say(if left_out > 0 {
            format!("{} left out; name one with --actor.", plural(left_out as u64, "creature"))
        } else {
            "There is no creature or director to explain.".to_owned()
        });
    }
    terminal.field("time", || json::time(tick, encounter).into());
    terminal.field("subjects", || documents.into());
    Ok(Status::Passed)
}

/// The error for a name that has meant nothing so far. The run goes on, to tell a spawn that is yet to come.
fn absent(actor: &str, mut run: Run) -> Diagnostic {
    let (encounter, everyone) = (run.fight().encounter(), subjects(run.fight()));
    let error = |message| Diagnostic::error("unknown-name", None, message);
    let group = actor.split_once('#').map_or(actor, |(family, _)| family);
    let may_come = encounter.groups.iter().any(|known| known == group);
    let mut spawns = Spawns::called(actor);
    while may_come && !run.is_over() && !is_interrupted() && run.step().is_ok() {
        spawns.observe(&run);
        if spawns.any_appeared() {
            let time = words::time(run.fight().now(), encounter);
            return error(format!("`{actor}` does not appear until {time} s")).help("choose that time or a later one");
        }
    }
    error(format!("nothing is called `{actor}` at that time"))
        .suggest(actor, everyone.iter().map(|(name, _)| name.as_str()))
}

/// A member's name means the creatures that list it or attack it. Also gives how many were left out.
/// `None` if nothing in the fight is called `actor`.
fn choose(fight: &Fight, actor: Option<&str>) -> Option<(Vec<(String, Subject)>, usize)> {
    let (encounter, everyone) = (fight.encounter(), subjects(fight));
    let member =
        encounter.party().find(|&member| Some(encounter.spell(encounter.member_name(member)).as_str()) == actor);
    let is_meant = |(name, subject): &&(String, Subject)| match (actor, *subject, member) {
        (_, Subject::Creature(id), Some(member)) => {
            fight.entry(id, member.into()).is_some() || fight.actor(id).target == Some(member.into())
        }
        (Some(actor), Subject::Creature(id), _) => {
            is_called(actor, fight.actor(id).name, fight.actor(id).kind, encounter)
        }
        (actor, ..) => actor.is_none_or(|actor| name == actor),
    };
    let mut chosen: Vec<_> = everyone.iter().filter(is_meant).cloned().collect();
    if actor.is_some() && chosen.is_empty() && member.is_none() {
        return None;
    }
    chosen.sort_by_key(
        |(_, subject)| matches!(*subject, Subject::Creature(id) if fight.actor(id).state != State::Engaged),
    );
    let directors = chosen.iter().filter(|(_, subject)| matches!(subject, Subject::Director(_))).count();
    let left_out = chosen.split_off(chosen.len().min(directors + MOST_CREATURES)).len();
    Some((chosen, left_out))
}

fn facts(subject: Subject, fight: &Fight, witness: &Witness) -> Value {
    let (encounter, id) = match subject {
        Subject::Director(id) => return json!({"phase": fight.director(id).rules.phase().word()}),
        Subject::Creature(id) => (fight.encounter(), id),
    };
    let (creature, rivals) = (fight.actor(id), rivals(fight, id));
    let ledger = witness.creature(creature.name).ledger;
    let entries = encounter.party().filter_map(|member| {
        let entry = fight.entry(id, member.into())?;
        let sources = ledger.get(&member).into_iter().flatten().map(|(source, amount)| (source.word(), amount.milli()));
        Some(json!({
            "member": encounter.spell(encounter.member_name(member)),
            "threat": entry.threat.milli(),
            "perceived": entry.perceived.milli(),
            "needs": rivals.iter().find(|rival| rival.member == member).and_then(|rival| rival.needs).map(|needs| needs.milli()),
            "sources": sources.collect::<Value>(),
        }))
    });
    json!({"state": creature.state.word(), "target": fight.name_of(creature.target).map(|name| encounter.spell(name)), "entries": entries.collect::<Value>()})
}
