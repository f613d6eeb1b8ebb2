//! The effects of an ability or a line.

use aggro_rules::director::Phase;
use aggro_rules::units::{Ratio, Ticks};
use aggro_sim::encounter::{Effects, Input, KindId, Repeat, Summon};

use super::{Aim, Builder, optional};
use crate::diagnostic::Problem;
use crate::records::{self, Raw, RunningPhase};

impl<'a> Builder<'a, '_> {
    /// `who` and `on` are the kinds of actor that may do and receive them.
    pub(super) fn effects(&mut self, record: &'a records::Effects, who: &[KindId], on: &[KindId]) -> Option<Effects> {
        let (rate, catalog) = (self.encounter.tick_rate, self.context.catalog);
        if record.taunt.is_some() || record.threat.is_some() {
            self.aims.push(Aim { effects: record, involved: [who, on].concat() });
        }
        if let Some(repeat) = record.repeat.as_ref().filter(|_| record.damage.is_none() && record.heal.is_none()) {
            let problem = Problem::error("bad-value", repeat.span, "`repeat` needs `damage` or `heal`");
            self.problems
                .missing::<()>(&["damage", "heal"], problem.help("for other effects, use a line with `every`"));
        }
        if let Some(revive) = record.revive.filter(|_| !self.cast.sides(on).member) {
            let problem =
                Problem::error("bad-value", revive.span, "`revive` is aimed only at creatures, which stay down");
            self.problems.add(problem.help("use `spawn` to bring in another"));
        }
        let place = optional(record.place.as_ref(), |spot| self.footing(spot, on));
        let moves = optional(record.moves.as_ref(), |moves| self.moves(moves, on));
        let spawn = optional(record.spawn, |raw| self.summon(raw, !who.is_empty()));
        let input = optional(record.input.as_ref(), |input| self.input(input));
        Some(Effects {
            revive: record.revive.map(|share| share.get()),
            damage: record.damage.map(|range| range.get()),
            heal: record.heal.map(|range| range.get()),
            threat_mult: record.threat_mult.map_or(Ratio::ONE, |ratio| ratio.get()),
            repeat: record
                .repeat
                .as_ref()
                .map(|repeat| Repeat { times: repeat.times.get(), every: repeat.every.at_rate(rate) }),
            threat: record.threat.map(|range| range.get()),
            scale_threat: record.scale_threat.map(|ratio| ratio.get()),
            drop_threat: record.drop_threat == Some(true),
            taunt: record.taunt.map(|secs| secs.at_rate(rate)),
            fixate: record.fixate.map(|secs| secs.at_rate(rate)),
            fade: record.fade.as_ref().map(|fade| (fade.amount.get(), fade.secs.at_rate(rate))),
            redirect: record.redirect.as_ref().map(|redirect| (redirect.share.get(), redirect.secs.at_rate(rate))),
            tag: optional(record.tag.as_ref(), |tag| {
                Some((catalog.tag_id(&tag.key.0)?, tag.secs.map_or(Ticks::NEVER, |secs| secs.at_rate(rate))))
            })?,
            untag: optional(record.untag.as_ref(), |key| catalog.tag_id(&key.0))?,
            deeds: record.deeds.iter().flatten().map(super::journey::deed).collect(),
            place: place?,
            moves: moves?,
            leave: record.leave == Some(true),
            spawn: spawn?,
            input: input?,
        })
    }

    fn summon(&mut self, raw: Raw, has_actor: bool) -> Option<Summon> {
        let kind = self.cast.summoned(&self.context.decoder.tree(raw))?;
        let record = &self.cast.drafts[kind].record;
        let pos = optional(Some(&record.pos).filter(|pos| !(pos.span.is_built_in() && has_actor)), |pos| {
            self.footing(pos, &[kind])
        })?;
        Some(Summon { kind, count: record.count.map_or(1, |count| count.get()), pos })
    }

    fn input(&mut self, input: &records::Input) -> Option<Input> {
        Some(match input {
            records::Input::Start => Input::Start,
            records::Input::Stop => Input::Stop,
            records::Input::SetPhase(phase) => Input::SetPhase(match phase {
                RunningPhase::BuildUp => Phase::BuildUp,
                RunningPhase::Peak => Phase::Peak,
                RunningPhase::Fade => Phase::Fade,
                RunningPhase::Relax => Phase::Relax,
            }),
            records::Input::TriggerWave(table, count) => Input::TriggerWave(self.wave_table(table)?, count.get()),
            records::Input::Event(tag) => Input::Event(self.signal(tag)),
        })
    }
}
