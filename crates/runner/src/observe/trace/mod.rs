//! The CSV traces of a run. Their columns are promised: a later release may only append to them.

mod events;
mod row;

use std::io::{self, Write};

use aggro_rules::director::Phase;
use aggro_rules::units::Angle;
use aggro_sim::Run;
use aggro_sim::encounter::{ActorId, Encounter, GroupId, IdVec, Name};
use aggro_sim::fight::{Fight, RunningDirector};
use aggro_sim::words::{State, Worded};

use row::Rows;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trace {
    Threat,
    Intensity,
    Actors,
    Events,
    Vars,
}

impl Trace {
    pub const ALL: [Self; 5] = [Self::Threat, Self::Intensity, Self::Actors, Self::Events, Self::Vars];

    /// Those that a run of this encounter writes.
    pub fn of(encounter: &Encounter) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&trace| trace != Self::Vars || !encounter.var_names.is_empty())
    }

    pub fn name(self) -> &'static str {
        ["threat", "intensity", "actors", "events", "vars"][self as usize]
    }

    pub fn header(self) -> &'static str {
        match self {
            Self::Threat => "tick,time,creature,state,target,aggro,actor,threat,perceived",
            Self::Intensity => "tick,time,director,phase,highest,alive,wanted,budget,waiting_for,participant,intensity",
            Self::Actors => "tick,time,actor,state,target,x,y,facing,health",
            Self::Events => "tick,time,event,actor,other,amount,detail",
            Self::Vars => "tick,time,actor,var,value",
        }
    }
}

/// Writes one trace as a run goes. For the events trace, the run must be made with at least `Watch::Details`.
pub struct Tracer<W: Write> {
    trace: Trace,
    rows: Rows<W>,
    /// Each actor's name, state and target on the tick before.
    actors: IdVec<ActorId, Option<(Name, State, Option<Name>)>>,
    phases: Vec<Phase>,
}

impl Tracer<Vec<u8>> {
    /// The header, and the rows of the tick just played.
    pub fn moment(trace: Trace, run: &Run) -> String {
        let mut tracer = Self::new(trace, Vec::new());
        let written = tracer.write(run, true).and_then(|()| tracer.finish());
        // Writing text to memory does not fail.
        String::from_utf8(written.unwrap_or_default()).unwrap_or_default()
    }
}

impl<W: Write> Tracer<W> {
    pub fn new(trace: Trace, out: W) -> Self {
        Self { trace, rows: Rows::new(out, trace.header()), actors: IdVec::new(), phases: Vec::new() }
    }

    pub fn observe(&mut self, run: &Run) -> io::Result<()> {
        let fight = run.fight();
        let sampled = run.is_over() || fight.now().get().is_multiple_of(fight.encounter().sample.get());
        self.write(run, sampled)
    }

    fn write(&mut self, run: &Run, sampled: bool) -> io::Result<()> {
        let fight = run.fight();
        self.rows.set_tick(fight);
        match self.trace {
            Trace::Threat => self.each_due(fight, fight.creatures(), sampled, Self::threat_rows),
            Trace::Actors => {
                self.each_due(fight, fight.group(GroupId::PARTY), sampled, Self::actor_row)?;
                self.each_due(fight, fight.creatures(), sampled, Self::actor_row)
            }
            Trace::Intensity => {
                self.phases.resize(fight.directors().len(), Phase::Waiting);
                for (index, director) in fight.directors().iter().enumerate() {
                    let phase = director.rules.phase();
                    if std::mem::replace(&mut self.phases[index], phase) != phase || sampled {
                        self.intensity_rows(fight, director)?;
                    }
                }
                Ok(())
            }
            Trace::Vars if !sampled => Ok(()),
            Trace::Vars => {
                let creatures = fight.creatures().iter().filter(|&&id| fight.actor(id).stands());
                let actors = fight.group(GroupId::PARTY).iter().chain(creatures).map(|&id| Some(id));
                [None].into_iter().chain(actors).try_for_each(|owner| self.var_rows(fight, owner))
            }
            Trace::Events => {
                run.events().iter().try_for_each(|event| events::write(event, fight.encounter(), &mut self.rows))
            }
        }
    }

    pub fn finish(self) -> io::Result<W> {
        self.rows.finish()
    }

    /// Calls `write` for each actor that needs a row on this tick, because its state or target changed or because the
    /// tick is `sampled`. A creature that no longer stands is not sampled.
    fn each_due(
        &mut self,
        fight: &Fight,
        ids: &[ActorId],
        sampled: bool,
        write: fn(&mut Self, &Fight, ActorId) -> io::Result<()>,
    ) -> io::Result<()> {
        for &id in ids {
            let actor = fight.actor(id);
            let now = Some((actor.name, actor.state, fight.name_of(actor.target)));
            if self.actors.len() <= id.index() {
                self.actors.resize(id.index() + 1, None);
            }
            let before = std::mem::replace(&mut self.actors[id], now);
            // A creature's rows end where it goes down, even if it leaves later.
            let was_down = before.is_some_and(|(name, state, _)| name == actor.name && state == State::Down);
            let is_member = fight.as_member(id).is_some();
            if (before != now && (is_member || !was_down)) || (sampled && (actor.stands() || is_member)) {
                write(self, fight, id)?;
            }
        }
        Ok(())
    }

    fn threat_rows(&mut self, fight: &Fight, id: ActorId) -> io::Result<()> {
        let (creature, encounter) = (fight.actor(id), fight.encounter());
        let row = self.rows.begin()?.name(creature.name, encounter).word(creature.state.word());
        let opening =
            row.name(fight.name_of(creature.target), encounter).word(creature.aggro.map_or("", Worded::word)).opening();
        if fight.entry_count(id) == 0 {
            row.word("").word("").word("").end();
            return Ok(());
        }
        for member in encounter.party() {
            if let Some(entry) = fight.entry(id, member.into()) {
                row.begin_with(&opening).name(encounter.member_name(member), encounter);
                row.whole(entry.threat.milli()).whole(entry.perceived.milli()).end();
            }
        }
        Ok(())
    }

    fn actor_row(&mut self, fight: &Fight, id: ActorId) -> io::Result<()> {
        let (actor, encounter, facing) = (fight.actor(id), fight.encounter(), fight.facing(id));
        let row = self.rows.begin()?.name(actor.name, encounter).word(actor.state.word());
        row.name(fight.name_of(actor.target), encounter).milli(actor.pos.x).milli(actor.pos.y);
        row.milli(Angle::of_vector(facing.x, facing.y).milli()).milli(actor.health.milli()).end();
        Ok(())
    }

    /// `owner` is `None` for the scenario.
    fn var_rows(&mut self, fight: &Fight, owner: Option<ActorId>) -> io::Result<()> {
        for (name, value) in fight.vars(owner) {
            self.rows.begin()?.name(fight.name_of(owner), fight.encounter()).word(name).number(value).end();
        }
        Ok(())
    }

    fn intensity_rows(
        &mut self,
        fight: &Fight,
        RunningDirector { setup, rules, alive, .. }: &RunningDirector,
    ) -> io::Result<()> {
        let (encounter, highest, wanted) = (fight.encounter(), rules.highest(), rules.wanted());
        for member in rules.participants() {
            let row = self.rows.begin()?.word(&setup.name).word(rules.phase().word()).whole(highest.get());
            row.whole(*alive).whole(wanted).milli(rules.budget().milli());
            row.word(rules.waiting_for().map_or("", Worded::word));
            row.name(encounter.member_name(member), encounter).whole(rules.intensity(member).get()).end();
        }
        Ok(())
    }
}
