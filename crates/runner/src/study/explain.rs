//! `aggro explain`: one moment of one run, and who is to be explained at it.

use aggro_rules::units::Ticks;
use aggro_sim::Run;
use aggro_sim::event::Watch;
use aggro_sim::fight::Fight;
use aggro_sim::words::State;

use crate::halt::Halt;
use crate::host::Host;
use crate::observe::explain::{Departure, History, Spawns, Subject, is_called, subjects};
use crate::observe::origins::Origins;
use crate::observe::warnings::Warning;
use crate::play::load::{LoadedScenario, Variant};

/// The most creatures that are explained at once, since a horde would bury the answer.
const MAX_CREATURES: usize = 6;

/// What was asked, as it was typed.
#[derive(Clone, Copy)]
pub struct ExplainRequest<'a> {
    pub at: &'a str,
    pub actor: Option<&'a str>,
}

pub struct ExplainResult<'e> {
    pub question: ExplainRequest<'e>,
    pub variant: &'e Variant,
    pub answer: Result<Moment<'e>, Unanswerable>,
    pub warnings: Vec<Warning>,
}

pub struct Moment<'e> {
    /// The run, stopped after the tick that was asked about.
    pub run: Run<'e>,
    pub history: History,
    pub origins: Origins,
    /// The directors and creatures to explain, each with its name.
    pub subjects: Vec<(String, Subject)>,
    /// If `--actor` means only spawns that are no longer in the fight: those, the latest first.
    pub departures: Vec<Departure>,
    /// How many more creatures there are than are listed here.
    pub left_out: usize,
}

pub enum Unanswerable {
    NotATime,
    /// The run ends on this tick, before the one that was asked about.
    EndsEarlier(Ticks),
    /// The actor is a spawn that first appears on this tick.
    AppearsLater(Ticks),
    /// Nothing has the actor's name. These are the names that would do.
    UnknownActor(Vec<String>),
}

/// Explains the scenario's first variant, in its first run.
pub fn explain<'e>(
    host: &Host,
    scenario: &'e LoadedScenario,
    question: ExplainRequest<'e>,
) -> Result<ExplainResult<'e>, Halt> {
    let variant = &scenario.variants[0];
    let answer = answer(host, scenario, variant, question)?;
    Ok(ExplainResult { question, variant, answer, warnings: Warning::of_load(&scenario.warnings) })
}

fn answer<'e>(
    host: &Host,
    scenario: &LoadedScenario,
    variant: &'e Variant,
    ExplainRequest { at, actor }: ExplainRequest,
) -> Result<Result<Moment<'e>, Unanswerable>, Halt> {
    let (encounter, number) = (&variant.encounter, variant.runs.start);
    let Some(tick) = aggro_data::read_time(at, encounter.tick_rate) else { return Ok(Err(Unanswerable::NotATime)) };
    let (mut run, mut history) = (Run::new(encounter, number, Watch::Everything), History::default());
    let mut spawns = actor.map(Spawns::called);
    for _ in 0..=tick.get() {
        if run.is_over() {
            return Ok(Err(Unanswerable::EndsEarlier(run.fight().now())));
        }
        run.step().map_err(|limit| variant.halted(number, limit))?;
        history.observe(&run);
        if let Some(spawns) = &mut spawns {
            spawns.observe(&run);
        }
    }

    let (mut subjects, mut departures) = (Vec::new(), Vec::new());
    match choose(run.fight(), actor) {
        Some(chosen) => subjects = chosen,
        None => {
            departures = spawns.as_ref().map(Spawns::departures).unwrap_or_default();
            if departures.is_empty() {
                return Ok(Err(why_absent(host, actor.unwrap_or_default(), run)));
            }
        }
    }
    let found = subjects.len() + departures.len();
    let directors = subjects.iter().filter(|(_, subject)| matches!(subject, Subject::Director(_))).count();
    subjects.truncate(directors + MAX_CREATURES);
    departures.truncate(MAX_CREATURES);
    let left_out = found - subjects.len() - departures.len();
    Ok(Ok(Moment { run, history, origins: Origins::of(scenario, variant), subjects, departures, left_out }))
}

/// Finds out why nothing has been called `actor` so far. It plays on, to see whether a spawn of that name is yet to
/// come.
fn why_absent(host: &Host, actor: &str, mut run: Run) -> Unanswerable {
    let present = subjects(run.fight()).into_iter().map(|(name, _)| name).collect();
    let group = actor.split_once('#').map_or(actor, |(family, _)| family);
    let may_come = run.fight().encounter().groups.iter().any(|known| known == group);
    let mut spawns = Spawns::called(actor);
    while may_come && !run.is_over() && !host.is_cancelled() && run.step().is_ok() {
        spawns.observe(&run);
        if spawns.any_appeared() {
            return Unanswerable::AppearsLater(run.fight().now());
        }
    }
    Unanswerable::UnknownActor(present)
}

/// The subjects that `actor` means: directors first, and then engaged creatures before the others. A member's name
/// means the creatures that list it or attack it. Returns `None` if nothing in the fight is called `actor`.
fn choose(fight: &Fight, actor: Option<&str>) -> Option<Vec<(String, Subject)>> {
    let encounter = fight.encounter();
    let member =
        encounter.party().find(|&member| Some(encounter.spell(encounter.member_name(member)).as_str()) == actor);
    let is_meant = |(name, subject): &(String, Subject)| match (actor, *subject, member) {
        (_, Subject::Creature(id), Some(member)) => {
            fight.entry(id, member.into()).is_some() || fight.actor(id).target == Some(member.into())
        }
        (Some(actor), Subject::Creature(id), _) => {
            is_called(actor, fight.actor(id).name, fight.actor(id).kind, encounter)
        }
        (actor, ..) => actor.is_none_or(|actor| name == actor),
    };
    let mut chosen: Vec<_> = subjects(fight).into_iter().filter(is_meant).collect();
    if actor.is_some() && chosen.is_empty() && member.is_none() {
        return None;
    }
    chosen.sort_by_key(
        |(_, subject)| matches!(*subject, Subject::Creature(id) if fight.actor(id).state != State::Engaged),
    );
    Some(chosen)
}
