//! `aggro explain`: one moment of one run, and who is to be explained at it.

use aggro_data::order::Order;
use aggro_rules::units::Ticks;
use aggro_sim::Run;
use aggro_sim::encounter::ActorId;
use aggro_sim::event::Watch;
use aggro_sim::fight::Fight;
use aggro_sim::ground::DistanceFields;
use aggro_sim::words::State;

use crate::halt::Halt;
use crate::host::Host;
use crate::observe::explain::{Departure, History, Spawns, Subject, is_called, subjects};
use crate::observe::origins::Origins;
use crate::observe::warnings::Warning;
use crate::play::Monitor;
use crate::play::load::{LoadedScenario, Variant};

/// The most creatures that are explained at once, and the most members, since a horde would bury the answer.
const MAX_ACTORS: usize = 6;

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
    /// The party members to explain, which are those that `--actor` names.
    pub members: Vec<ActorId>,
    /// If `--actor` means only spawns that are no longer in the fight: those, the latest first.
    pub departures: Vec<Departure>,
    /// How many more members and creatures there are than are listed here.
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
    let _progress = host.show_progress(Some(1));
    let answer = host.lend_fields(&variant.encounter.ground, |fields| answer(host, fields, variant, question))?;
    Ok(ExplainResult { question, variant, answer, warnings: Warning::of_load(&scenario.warnings) })
}

fn answer<'e>(
    host: &Host,
    fields: DistanceFields,
    variant: &'e Variant,
    ExplainRequest { at, actor }: ExplainRequest,
) -> Result<Result<Moment<'e>, Unanswerable>, Halt> {
    let (encounter, number) = (&variant.encounter, variant.runs.start);
    let Some(tick) = aggro_data::read_time(at, encounter.tick_rate) else { return Ok(Err(Unanswerable::NotATime)) };
    let (mut run, mut history) = (Run::with_fields(fields, encounter, number, Watch::Everything), History::default());
    let mut monitor = Monitor::start(host);
    let mut spawns = actor.map(Spawns::called);
    for _ in 0..=tick.get() {
        if run.is_over() {
            return Ok(Err(Unanswerable::EndsEarlier(run.fight().now())));
        }
        run.step().map_err(|limit| variant.halted(number, limit))?;
        monitor.check_tick(&run)?;
        history.observe(&run);
        if let Some(spawns) = &mut spawns {
            spawns.observe(&run);
        }
    }

    let (mut subjects, mut departures, mut members) = (Vec::new(), Vec::new(), members_called(run.fight(), actor));
    match choose(run.fight(), actor) {
        Some(chosen) => subjects = chosen,
        None => {
            departures = spawns.as_ref().map(Spawns::departures).unwrap_or_default();
            if departures.is_empty() && members.is_empty() {
                return why_absent(monitor, variant, actor.unwrap_or_default(), run).map(Err);
            }
        }
    }
    let found = subjects.len() + departures.len() + members.len();
    let directors = subjects.iter().filter(|(_, subject)| matches!(subject, Subject::Director(_))).count();
    subjects.truncate(directors + MAX_ACTORS);
    departures.truncate(MAX_ACTORS);
    members.truncate(MAX_ACTORS);
    let left_out = found - subjects.len() - departures.len() - members.len();
    Ok(Ok(Moment { run, history, origins: Origins::of(variant), subjects, members, departures, left_out }))
}

/// Finds out why nothing has been called `actor` so far. It plays on, to see whether a spawn of that name is yet to
/// come.
fn why_absent(mut monitor: Monitor, variant: &Variant, actor: &str, mut run: Run) -> Result<Unanswerable, Halt> {
    let encounter = &variant.encounter;
    let members = encounter.party().map(|member| encounter.spell(encounter.member_name(member)));
    let present = subjects(run.fight()).into_iter().map(|(name, _)| name).chain(members).collect();
    let group = actor.split_once('#').map_or(actor, |(family, _)| family);
    let may_come = encounter.groups.iter().any(|known| known == group);
    let mut spawns = Spawns::called(actor);
    while may_come && !run.is_over() {
        run.step().map_err(|limit| variant.halted(variant.runs.start, limit))?;
        monitor.check_tick(&run)?;
        spawns.observe(&run);
        if spawns.any_appeared() {
            return Ok(Unanswerable::AppearsLater(run.fight().now()));
        }
    }
    Ok(Unanswerable::UnknownActor(present))
}

/// The members whose name or group is `actor`.
fn members_called(fight: &Fight, actor: Option<&str>) -> Vec<ActorId> {
    let is_meant = |&id: &ActorId| {
        actor.is_some_and(|actor| is_called(actor, fight.actor(id).name, fight.actor(id).kind, fight.encounter()))
    };
    fight.encounter().party().map(ActorId::from).filter(is_meant).collect()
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
    chosen.order_by_key(
        |(_, subject)| matches!(*subject, Subject::Creature(id) if fight.actor(id).state != State::Engaged),
    );
    Some(chosen)
}
