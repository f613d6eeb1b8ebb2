//! Why each of an actor's reactions did or did not fire.

use aggro_runner::observe::explain::{Answers, Doings};
use aggro_sim::encounter::{ActorId, Encounter, ReactionId, ReactionSource};
use aggro_sim::fight::Fight;
use aggro_sim::reasons::Response;
use aggro_sim::words::Worded;

use super::{duration, titled};
use crate::words::plural;

/// How one reaction stands at the end of a tick.
pub(crate) struct Standing<'e> {
    pub(crate) name: &'e str,
    /// The key of the tag that has it; `None` for the actor's own.
    pub(crate) tag: Option<&'e str>,
    pub(crate) times_fired: u64,
    /// A word for programs, which is promised.
    pub(crate) status: &'static str,
    pub(crate) text: String,
}

/// The actor's own, those of the tags that it wears, and those of the tags that it wore when they had an event.
pub(crate) fn standings<'e>(id: ActorId, fight: &Fight<'e>, doings: &Doings) -> Vec<Standing<'e>> {
    let (actor, encounter) = (fight.actor(id), fight.encounter());
    let mut all: Vec<_> =
        actor.kind.upon.all().chain(actor.worn_tags().flat_map(|(tag, _)| encounter.tags[tag].upon.all())).collect();
    let past: Vec<_> = doings.reactions.keys().filter(|reaction| !all.contains(reaction)).collect();
    all.extend(past);
    all.into_iter().map(|reaction| standing(reaction, doings.reactions.get(&reaction), encounter)).collect()
}

fn standing<'e>(id: ReactionId, answers: Option<&Answers>, encounter: &'e Encounter) -> Standing<'e> {
    let reaction = &encounter.reactions[id];
    let event = reaction.event.word();
    let (status, text) = answers.map_or(
        ("no_event", format!("there has been no `{event}` event")),
        |&Answers { at, other, response, .. }| {
            let other = other.map(|other| format!(", with {}", encounter.spell(other))).unwrap_or_default();
            let (status, outcome) = outcome(response, encounter);
            let is_late = reaction.delay.max().get() > 0
                && matches!(response, Response::Fired | Response::PickedNobody | Response::Dropped);
            let moment = if is_late {
                format!("after its `delay`, at {}", duration(at, encounter))
            } else {
                format!("at the latest `{event}`, at {}", duration(at, encounter))
            };
            (status, format!("{moment}{other}: {outcome}"))
        },
    );
    let tag =
        if let ReactionSource::Tag(tag) = reaction.source { Some(encounter.tags[tag].key.as_str()) } else { None };
    Standing { name: &reaction.name, tag, times_fired: answers.map_or(0, |answers| answers.times_fired), status, text }
}

fn outcome(response: Response, encounter: &Encounter) -> (&'static str, String) {
    let (status, text) = match response {
        Response::Delayed { until } => {
            return ("delayed", format!("it fired, and lands at {}", duration(until, encounter)));
        }
        Response::OnCooldown { until } => {
            return ("cooldown", format!("it was on cooldown until {}", duration(until, encounter)));
        }
        Response::Fired => ("fired", "it landed"),
        Response::PickedNobody => ("no_recipient", "it fired, but its `on` picked nobody"),
        Response::Dropped => ("dropped", "it was dropped, because its owner had fallen"),
        Response::WhenFailed => ("when", "its `when` did not hold"),
        Response::ChanceFailed => ("chance", "its `chance` did not come up"),
        Response::OwnerGone => ("gone", "its owner had left"),
        Response::CausedByReaction => {
            ("caused_by_reaction", "another reaction was the cause, and that raises no such event")
        }
    };
    (status, text.to_owned())
}

pub(super) fn table(id: ActorId, fight: &Fight, doings: &Doings) -> Vec<String> {
    let row = |Standing { name, tag, times_fired, text, .. }| {
        let name = tag.map_or(name.to_owned(), |tag| format!("{name} ({tag})"));
        vec![
            name,
            if times_fired == 0 {
                "never landed".to_owned()
            } else {
                format!("landed {}", plural(times_fired, "time"))
            },
            text,
        ]
    };
    titled("Its reactions:", standings(id, fight, doings).into_iter().map(row).collect())
}
