//! `aggro explain`.

use aggro_data::{Code, Diagnostic};
use aggro_runner::observe::explain::{Choice, Doings, History, Subject, rivals};
use aggro_runner::play::as_float;
use aggro_runner::study::explain::{ExplainResult, Moment, Unanswerable};
use aggro_sim::encounter::{ActorId, Cause, Encounter};
use aggro_sim::expr::Number;
use aggro_sim::fight::Fight;
use aggro_sim::reasons::Candidate;
use aggro_sim::words::Worded;
use serde_json::{Value, json};

use crate::json;
use crate::output::{Forms, Output, Tone};
use crate::words::explain::{abilities, doings, rankings, reactions};
use crate::words::{self, plural};

pub fn present(explained: &ExplainResult, forms: Forms) -> Output {
    let mut output = Output::new(forms);
    output.report(words::warnings(&explained.warnings));
    let Moment { run, history, origins, subjects, members, departures, left_out } = match &explained.answer {
        Ok(moment) => moment,
        Err(why) => return output.refuse(refusal(explained, why)),
    };
    let (fight, variant) = (run.fight(), explained.variant);
    let (encounter, now) = (fight.encounter(), fight.now());
    let heading = format!("At {} s in run {} of {}", words::time(now, encounter), variant.runs.start, variant.name);
    output.say_with_lead(Tone::Heading, &heading, "");
    doings::of_scenario(fight, history).iter().for_each(|line| output.say(line));

    let mut of_members = Vec::new();
    for &id in members {
        let (member, lines) = (fight.actor(id), doings::member(id, fight, history));
        output.say("");
        lines.iter().for_each(|line| output.say(line));
        let own = json!({"name": encounter.spell(member.name), "text": lines});
        of_members.push(json::extend(own, actor_facts(id, fight, history)));
    }
    let mut documents = Vec::new();
    for &(ref name, subject) in subjects {
        let mut lines = words::explain::explain(subject, members, fight, history, origins);
        if let Subject::Creature(id) = subject {
            lines.extend(doings::of_anyone(id, fight, history));
        }
        output.say("");
        lines.iter().for_each(|line| output.say(line));
        documents.push(json::extend(json!({"name": name, "text": lines}), facts(subject, fight, history)));
    }
    for &departure in departures {
        let (name, line) = (encounter.spell(departure.name), words::explain::departure(departure, encounter));
        output.say("");
        output.say(&line);
        documents.push(
            json!({"name": name, "text": [line], "state": departure.state.word(), "target": null, "entries": [], "walking": false, "abilities": [], "vars": {}, "shield": 0, "reactions": [], "rankings": []}),
        );
    }
    if *left_out > 0 {
        let noun = if members.is_empty() { "creature" } else { "actor" };
        output.say("");
        output.say(format!("{} left out; name one with --actor.", plural(*left_out as u64, noun)));
    } else if documents.is_empty() && members.is_empty() {
        output.say("");
        output.say("There is no creature or director to explain. To explain a party member, name it with --actor.");
    }
    output.field("time", || json::time(now, encounter).into());
    output.field("vars", || vars(None, fight));
    output.field("rankings", || choices(&history.doings(None), encounter));
    output.field("subjects", || documents.into());
    output.field("members", || of_members.into());
    output
}

fn refusal(ExplainResult { question, variant, .. }: &ExplainResult, why: &Unanswerable) -> Diagnostic {
    let (time, actor) = (|tick| words::time(tick, &variant.encounter), question.actor.unwrap_or_default());
    match why {
        Unanswerable::NotATime => Diagnostic::error(Code::Usage, None, format!("`--at {}` is not a time", question.at))
            .help("write seconds, such as 83.5, or minutes and seconds, such as 1:23.5"),
        Unanswerable::EndsEarlier(end) => {
            let message = format!("run {} ends at {} s", variant.runs.start, time(*end));
            Diagnostic::error(Code::Usage, None, message).help("choose an earlier time")
        }
        Unanswerable::AppearsLater(tick) => {
            let message = format!("`{actor}` does not appear until {} s", time(*tick));
            Diagnostic::error(Code::UnknownName, None, message).help("choose that time or a later one")
        }
        Unanswerable::UnknownActor(names) => {
            let message = format!("nothing is called `{actor}` at that time");
            Diagnostic::error(Code::UnknownName, None, message).suggest(actor, names.iter().map(String::as_str))
        }
    }
}

/// The JSON fields of a subject, beside its words.
fn facts(subject: Subject, fight: &Fight, history: &History) -> Value {
    let (encounter, id) = match subject {
        Subject::Director(id) => return json!({"phase": fight.director(id).rules.phase().word()}),
        Subject::Creature(id) => (fight.encounter(), id),
    };
    let (creature, rivals) = (fight.actor(id), rivals(fight, id));
    let shared = actor_facts(id, fight, history);
    let history = history.creature(creature.name);
    let entries = encounter.party().filter_map(|member| {
        let entry = fight.entry(id, member.into())?;
        let sources = history.sources.get(&member).into_iter().flatten().map(|(source, amount)| (source.word(), amount.milli()));
        Some(json!({
            "member": encounter.spell(encounter.member_name(member)),
            "threat": entry.threat.milli(),
            "perceived": entry.perceived.milli(),
            "needs": rivals.iter().find(|rival| rival.member == member).and_then(|rival| rival.needs).map(|needs| needs.milli()),
            "sources": sources.collect::<Value>(),
        }))
    });
    json::extend(shared, json!({"entries": entries.collect::<Value>()}))
}

/// The JSON fields that members and creatures share.
fn actor_facts(id: ActorId, fight: &Fight, history: &History) -> Value {
    let (actor, doings) = (fight.actor(id), history.doings(Some(fight.actor(id).name)));
    let reaction = |it: reactions::Standing| json!({"name": it.name, "tag": it.tag, "landed": it.times_fired, "status": it.status, "text": it.text});
    let standings = if actor.stands() { abilities::standings(id, fight) } else { Vec::new() };
    let ability =
        |it: abilities::Standing| json!({"name": it.name, "uses": it.uses, "status": it.status, "text": it.text});
    json!({
        "state": actor.state.word(),
        "target": fight.name_of(actor.target).map(|name| fight.encounter().spell(name)),
        "walking": actor.stands() && fight.heading(id).is_ok(),
        "abilities": standings.into_iter().map(ability).collect::<Value>(),
        "vars": vars(Some(id), fight),
        "shield": as_float(Number::from_milli(actor.shield.milli())),
        "reactions": reactions::standings(id, fight, &doings).into_iter().map(reaction).collect::<Value>(),
        "rankings": choices(&doings, fight.encounter()),
    })
}

fn vars(owner: Option<ActorId>, fight: &Fight) -> Value {
    fight.vars(owner).map(|(name, value)| (name, as_float(value))).collect()
}

/// The latest choice of each ranked selector.
fn choices(doings: &Doings, encounter: &Encounter) -> Value {
    let candidate = |Candidate { name, is_picked, standing }: &Candidate| {
        let status = standing.map_or_else(abilities::status_of, |_| if *is_picked { "picked" } else { "outranked" });
        json!({"name": encounter.spell(*name), "status": status, "by": standing.ok().flatten().map(as_float)})
    };
    let choice = |(&cause, Choice { at, candidates }): (&Option<Cause>, &Choice)| json!({"of": rankings::selector_of(cause, encounter), "time": json::time(*at, encounter), "candidates": candidates.iter().map(candidate).collect::<Value>()});
    doings.rankings.iter().map(choice).collect()
}
