//! The effects of an ability or a line.

use aggro_rules::director::Phase;
use aggro_rules::units::{Ratio, Ticks};
use aggro_sim::encounter::{Effect, Effects, Input, KindId, Repeat, Summon};

use super::{Builder, every, journey, optional};
use crate::diagnostic::{Code, Problem};
use crate::lints::AimedEffects;
use crate::schema::{self, Aim, Raw, RunningPhase, WrittenEffect};

impl<'a> Builder<'a, '_> {
    /// `who` and `on` are the kinds of actor that may do and receive the effects. Also returns the aim of each.
    pub(super) fn effects(
        &mut self,
        record: &'a schema::Effects,
        who: &[KindId],
        on: &[KindId],
    ) -> Option<(Effects, Vec<Aim>)> {
        if record.taunt.is_some() || record.threat.is_some() || record.tag.is_some() || record.moves.is_some() {
            self.aims.push(AimedEffects { effects: record, doers: who.to_vec(), recipients: on.to_vec() });
        }
        let built = every(record.written().map(|written| self.effect(written, record, who, on)))?;
        let aimed =
            built.into_iter().zip(record.written()).filter_map(|(effect, written)| Some((effect?, written.aim())));
        let (effects, aims) = aimed.unzip();
        let threat_mult = record.written().find_map(|written| match written {
            WrittenEffect::ThreatMult(ratio) => Some(ratio.get()),
            _ => None,
        });
        Some((Effects::new(effects, threat_mult.unwrap_or(Ratio::ONE)), aims))
    }

    /// `Some(None)` for something that is written but lands nothing, such as `leave: false`.
    fn effect(
        &mut self,
        written: WrittenEffect,
        all: &schema::Effects,
        who: &[KindId],
        on: &[KindId],
    ) -> Option<Option<Effect>> {
        let catalog = self.context.catalog;
        Some(Some(match written {
            WrittenEffect::Revive(share) => {
                if !self.cast.sides(on).member {
                    let message = "`revive` is aimed only at creatures, which stay down";
                    let problem = Problem::error(Code::BadValue, share.span, message);
                    self.problems.add(problem.help("use `spawn` to bring in another"));
                }
                Effect::Revive(share.get())
            }
            WrittenEffect::Damage(range) => Effect::Damage(range.get()),
            WrittenEffect::Heal(range) => Effect::Heal(range.get()),
            WrittenEffect::Repeat(repeat) => {
                if all.damage.is_none() && all.heal.is_none() {
                    let problem = Problem::error(Code::BadValue, repeat.span, "`repeat` needs `damage` or `heal`");
                    let help = "for other effects, use a line with `every`";
                    self.problems.missing::<()>(&["damage", "heal"], problem.help(help));
                }
                Effect::Repeat(Repeat { times: repeat.times.get(), every: self.ticks(repeat.every) })
            }
            WrittenEffect::Threat(range) => Effect::Threat(range.get()),
            WrittenEffect::ScaleThreat(ratio) => Effect::ScaleThreat(ratio.get()),
            WrittenEffect::DropThreat(true) => Effect::DropThreat,
            WrittenEffect::Taunt(secs) => Effect::Taunt(self.ticks(*secs)),
            WrittenEffect::Fixate(secs) => Effect::Fixate(self.ticks(*secs)),
            WrittenEffect::Fade(fade) => Effect::Fade(fade.amount.get(), self.ticks(fade.secs)),
            WrittenEffect::Redirect(redirect) => Effect::Redirect(redirect.share.get(), self.ticks(redirect.secs)),
            WrittenEffect::Tag(tag) => {
                Effect::Tag(catalog.tag_id(&tag.key.0)?, tag.secs.map_or(Ticks::NEVER, |secs| self.ticks(secs)))
            }
            WrittenEffect::Untag(key) => Effect::Untag(catalog.tag_id(&key.0)?),
            WrittenEffect::Deeds(deeds) if deeds.is_empty() => return Some(None),
            WrittenEffect::Deeds(deeds) => Effect::Deeds(deeds.iter().map(journey::deed).collect()),
            WrittenEffect::Place(spot) => Effect::Place(self.standing_point(spot, on)?),
            WrittenEffect::Moves(moves) => Effect::Moves(self.moves(moves, on)?),
            WrittenEffect::Leave(true) => Effect::Leave,
            WrittenEffect::Spawn(raw) => Effect::Spawn(self.summon(*raw, !who.is_empty())?),
            WrittenEffect::Input(input) => Effect::Input(self.input(input)?),
            WrittenEffect::ThreatMult(_) | WrittenEffect::DropThreat(false) | WrittenEffect::Leave(false) => {
                return Some(None);
            }
        }))
    }

    fn summon(&mut self, raw: Raw, has_actor: bool) -> Option<Summon> {
        let kind = self.cast.summoned(&self.context.decoder.tree(raw))?;
        let record = &self.cast.drafts[kind].record;
        let pos = optional(Some(&record.pos).filter(|pos| !(pos.span.is_built_in() && has_actor)), |pos| {
            self.standing_point(pos, &[kind])
        })?;
        Some(Summon { kind, count: record.count.map_or(1, |count| count.get()), pos })
    }

    fn input(&mut self, input: &schema::Input) -> Option<Input> {
        Some(match input {
            schema::Input::Start => Input::Start,
            schema::Input::Stop => Input::Stop,
            schema::Input::SetPhase(phase) => Input::SetPhase(match phase {
                RunningPhase::BuildUp => Phase::BuildUp,
                RunningPhase::Peak => Phase::Peak,
                RunningPhase::Fade => Phase::Fade,
                RunningPhase::Relax => Phase::Relax,
            }),
            schema::Input::TriggerWave(table, count) => Input::TriggerWave(self.wave_table(table)?, count.get()),
            schema::Input::Event(tag) => Input::Event(self.signal(tag)),
        })
    }
}
