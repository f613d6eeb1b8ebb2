//! The effects of an ability, a line, a reaction or a `then`.

use aggro_rules::dice::Label;
use aggro_rules::director::Phase;
use aggro_rules::units::Ticks;
use aggro_sim::encounter::{
    Amount, Detour, Effect, Effects, Identity, Input, KindId, Performers, Redirect, Repeat, Summon, Summoned, TagGrant,
    Then,
};
use aggro_sim::expr::Num;

use super::stance::Stance;
use super::{Builder, every, journey, optional};
use crate::diagnostic::{Code, Problem};
use crate::expr::Bindings;
use crate::lints::AimedEffects;
use crate::names::Meaning;
use crate::schema::{self, Aim, At, Ends, LiveNum, LiveRange, Raw, RunningPhase, Text, Unit, WrittenEffect};

impl<'a> Builder<'a, '_> {
    /// For the effects of an action that has this name and these dice.
    pub(super) fn identity(&self, name: Option<&Text>, label: Label) -> Identity {
        Identity { name: name.and_then(|name| self.cast.action_names.get(&name.value).copied()), label, depth: 0 }
    }

    /// `on` are the kinds of actor that may receive the effects.
    pub(super) fn effects(
        &mut self,
        record: &'a schema::Effects,
        stance: &Stance,
        on: &[KindId],
        identity: Identity,
    ) -> Option<Effects> {
        if record.taunt.is_some() || record.threat.is_some() || record.tag.is_some() || record.moves.is_some() {
            self.aims.push(AimedEffects {
                effects: record,
                doers: stance.doers.clone().unwrap_or_default(),
                recipients: on.to_vec(),
            });
        }
        let effects = every(record.written().map(|written| self.effect(written, record, stance, on)));
        let then = optional(record.then.as_ref(), |then| self.then(then, stance, on, identity));
        let mut effects = Effects::new(effects?.into_iter().flatten().collect(), then?, identity);
        effects.threat_mult = record.threat_mult.map_or(effects.threat_mult, |ratio| ratio.get());
        effects.splash = record.splash.map(|radius| radius.get());
        Some(effects)
    }

    /// The aims of the effects that land anything.
    pub(super) fn aims_of(&self, record: &schema::Effects) -> Vec<Aim> {
        let is_the_scenarios =
            |(name, _): &(Text, _)| self.cast.vars.find(name).is_some_and(|var| self.cast.vars.is_the_scenarios(var));
        let aim = |written| match written {
            WrittenEffect::Set(vars) | WrittenEffect::Add(vars) if vars.iter().all(is_the_scenarios) => Aim::Nobody,
            _ => written.aim(),
        };
        record.written().filter(|written| !is_switched_off(*written)).map(aim).collect()
    }

    /// Most written effects are one. `set` and `add` are one for each var, and `leave: false` or the like is none.
    fn effect(
        &mut self,
        written: WrittenEffect,
        all: &schema::Effects,
        stance: &Stance,
        on: &[KindId],
    ) -> Option<Vec<Effect>> {
        let (catalog, rate) = (self.context.catalog, self.encounter.tick_rate);
        Some(vec![match written {
            _ if is_switched_off(written) => return Some(Vec::new()),
            WrittenEffect::ThreatMult(_) | WrittenEffect::Splash(_) | WrittenEffect::Then(_) => return Some(Vec::new()),
            WrittenEffect::Revive(share) => {
                if !self.cast.sides(on).member {
                    let message = "`revive` is aimed only at creatures, which stay down";
                    let problem = Problem::error(Code::BadValue, share.span, message);
                    self.problems.add(problem.help("use `spawn` to bring in another"));
                }
                if let Some(splash) = all.splash {
                    let problem = Problem::warning(
                        Code::NoEffect,
                        splash.span,
                        "`splash` reaches only those who stand, so it revives nobody",
                    );
                    self.problems.add(problem.help("to raise several, write `on: \"all allies\"`"));
                }
                Effect::Revive(share.get())
            }
            WrittenEffect::Damage(range) => Effect::Damage(self.amount(range, stance, on)?),
            WrittenEffect::Heal(range) => Effect::Heal(self.amount(range, stance, on)?),
            WrittenEffect::Repeat(repeat) => {
                if all.damage.is_none() && all.heal.is_none() {
                    let problem = Problem::error(Code::BadValue, repeat.span, "`repeat` needs `damage` or `heal`");
                    let help = "for other effects, use a line with `every`";
                    self.problems.missing::<()>(&["damage", "heal"], problem.help(help));
                }
                Effect::Repeat(Repeat { times: repeat.times.get(), every: self.ticks(repeat.every) })
            }
            WrittenEffect::Shield(shield) => {
                Effect::Shield(self.amount(&shield.amount, stance, on)?, self.lifetime("shield", shield.secs))
            }
            WrittenEffect::Threat(range) => Effect::Threat(self.amount(range, stance, on)?),
            WrittenEffect::ScaleThreat(ratio) => Effect::ScaleThreat(ratio.get()),
            WrittenEffect::DropThreat(_) => Effect::DropThreat,
            WrittenEffect::Taunt(secs) => Effect::Taunt(self.ticks(*secs)),
            WrittenEffect::Fixate(secs) => Effect::Fixate(self.ticks(*secs)),
            WrittenEffect::Fade(fade) => Effect::Fade(fade.amount.get(), self.ticks(fade.secs)),
            WrittenEffect::Redirect(redirect) => Effect::Redirect(Redirect {
                share: redirect.share.get(),
                lasts: self.ticks(redirect.secs),
                hits: redirect.hits.map(|hits| hits.get()),
            }),
            WrittenEffect::GiveThreat(share) => Effect::GiveThreat(share.get()),
            WrittenEffect::Interrupt(_) => Effect::Interrupt,
            WrittenEffect::Tag(tag) => Effect::Tag(TagGrant {
                tag: catalog.tag_id(&tag.key.0)?,
                lasts: self.lifetime("tag", tag.secs),
                stacks: tag.stacks.map_or(1, |stacks| stacks.get()),
            }),
            WrittenEffect::Untag(tag) => {
                Effect::Untag(catalog.tag_id(&tag.key.0)?, tag.stacks.map_or(u32::MAX, |stacks| stacks.get()))
            }
            WrittenEffect::Set(vars) => return self.var_changes(vars, false, stance, on),
            WrittenEffect::Add(vars) => return self.var_changes(vars, true, stance, on),
            WrittenEffect::Deeds(deeds) => Effect::Deeds(deeds.iter().map(journey::deed).collect()),
            WrittenEffect::Place(place) => Effect::Place(self.place(place, stance, on)?.into()),
            WrittenEffect::SwapPlaces(_) => Effect::SwapPlaces,
            WrittenEffect::Moves(moves) => Effect::Moves(self.moves(moves, on)?),
            WrittenEffect::Detour(detour) => {
                let to = self.goal(&detour.to, stance)?;
                Effect::Detour(Detour { to, wait: detour.wait.at_rate(rate), goes_back: detour.back }.into())
            }
            WrittenEffect::Leave(_) => Effect::Leave,
            WrittenEffect::Spawn(raw) => Effect::Spawn(self.summon(*raw, stance)?),
            WrittenEffect::Input(input) => self.input(input, stance)?,
        }])
    }

    /// How long a tag or a shield lasts. Some games write 0 for "no end", so that is warned of.
    fn lifetime(&mut self, what: &str, secs: Option<schema::Num<schema::unit::Seconds>>) -> Ticks {
        let Some(secs) = secs else { return Ticks::NEVER };
        let ticks = self.ticks(secs);
        if ticks == Ticks::ZERO {
            let problem = Problem::warning(Code::NoEffect, secs.span, format!("a {what} that lasts 0 s is not given"));
            self.problems.add(problem.help("for one with no end, leave `secs` out"));
        }
        ticks
    }

    fn amount<U: Unit + Copy>(
        &mut self,
        written: &LiveRange<U>,
        stance: &Stance,
        on: &[KindId],
    ) -> Option<Amount<U::Out>> {
        let (one, other) = match written {
            LiveRange::Fixed(range) => return Some(Amount::Rolled(range.get())),
            LiveRange::Live(Ends::One(one)) => (one, None),
            LiveRange::Live(Ends::Pair((one, other))) => (one, Some(other)),
        };
        let (one, other) = (
            self.live_number(one, stance, Some(on)),
            optional(other, |other| self.live_number(other, stance, Some(on))),
        );
        Some(Amount::Live((one?, other?).into()))
    }

    /// `it` are the kinds of the recipient; `None` where there is none.
    pub(super) fn live_number<U: Unit + Copy>(
        &mut self,
        written: &LiveNum<U>,
        stance: &Stance,
        it: Option<&[KindId]>,
    ) -> Option<Num> {
        match written {
            LiveNum::Fixed(number) => Some(Num::Const(Some(number.rounded()))),
            LiveNum::Live(text) => {
                self.checker(text, Bindings { copy: stance.copy, ..stance.bindings(self.cast, it) }).number()
            }
        }
    }

    /// `first` is the stance of the effects that it follows, and `landed` the kinds that those may have landed on.
    fn then(
        &mut self,
        record: &'a At<schema::Then>,
        first: &Stance,
        landed: &[KindId],
        identity: Identity,
    ) -> Option<Then> {
        let who = optional(record.who.as_ref(), |name| self.performers(name))?;
        let stance = match who {
            None => first.clone(),
            Some((_, ref kinds)) => {
                Stance { doers: Some(kinds.clone()), own: Some(kinds.clone()), director: None, ..first.clone() }
            }
        };
        let on = optional(record.on.as_ref(), |on| self.selector(on, &stance))?;
        let recipients = on.as_ref().map_or_else(|| landed.to_vec(), |on| self.kinds_selected(on, stance.own_kinds()));
        let bindings = stance.bindings(self.cast, Some(&recipients));
        let when = optional(record.when.as_ref(), |text| self.checker(text, bindings).condition());
        let identity = Identity {
            label: identity.label.with_part(Label::of(&["then"])),
            depth: identity.depth.saturating_add(1),
            ..identity
        };
        let effects = self.effects(&record.effects, &stance, &recipients, identity)?;
        let idle = |why| Problem::warning(Code::NoEffect, record.span, why);
        if effects.is_empty() {
            self.problems.add(idle("this `then` has no effect").help("give it one, such as `damage: 10`"));
        } else if stance.doers.is_none() && self.aims_of(&record.effects).iter().any(|aim| aim.needs_actor()) {
            self.problems.add(
                idle("an effect of this `then` does nothing without a `who` that is an actor")
                    .help("give it or its line a `who`"),
            );
        } else if on.is_none() && effects.revives() {
            self.problems.add(
                idle("without an `on`, a `then` goes only to those who stand, so it revives nobody")
                    .help("give it an `on`"),
            );
        }
        Some(Then { who: who.map(|(who, _)| who), on, when: when?, chance: record.chance.get(), effects })
    }

    fn performers(&mut self, name: &Text) -> Option<(Performers, Vec<KindId>)> {
        let help = "leave `who` out for whoever did the first effects, or write the name of an actor or a group";
        let refusal = |what| {
            Problem::error(Code::WrongType, name.span, format!("the `who` of a `then` cannot be {what}")).help(help)
        };
        if ["self", "other", "giver", "target"].contains(&name.as_str()) && !self.cast.knows(name) {
            return self.problems.fail(refusal(format!("`{}`", name.value)));
        }
        match self.cast.resolve(name, name.span, self.problems)? {
            Meaning::Actor(actor) => Some((Performers::Actor(actor), self.cast.kinds_of_actor(actor))),
            Meaning::Group(group) => Some((Performers::Group(group), self.cast.kinds_in(group))),
            other => self.problems.fail(refusal(other.describe().to_owned())),
        }
    }

    fn summon(&mut self, raw: Raw, stance: &Stance) -> Option<Summon> {
        let (cast, first) = (self.cast, self.cast.summoned(&self.context.decoder.tree(raw))?);
        let copies = every(cast.copies_of(first).map(|kind| {
            let pos =
                Some(&cast.drafts[kind].record.pos).filter(|pos| !(pos.span.is_built_in() && stance.own.is_some()));
            Some(Summoned { kind, pos: optional(pos, |pos| self.place(pos, stance, &[kind]))? })
        }));
        Some(Summon { copies: copies?, count: cast.drafts[first].record.count.map_or(1, |count| count.get()) })
    }

    fn input(&mut self, input: &At<schema::Input>, stance: &Stance) -> Option<Effect> {
        let Some(director) = stance.director else {
            let problem = Problem::error(
                Code::BadValue,
                input.span,
                "`input` is only for a script line whose `who` is a director",
            );
            return self.problems.fail(problem.help("use a line with `when`, such as `uses(ogre, 'roar') > 0`"));
        };
        let input = match &input.value {
            schema::Input::Start => Input::Start,
            schema::Input::Stop => Input::Stop,
            schema::Input::SetPhase(phase) => Input::SetPhase(match phase {
                RunningPhase::BuildUp => Phase::BuildUp,
                RunningPhase::Peak => Phase::Peak,
                RunningPhase::Fade => Phase::Fade,
                RunningPhase::Relax => Phase::Relax,
            }),
            schema::Input::TriggerWave(table, count, spawner) => {
                let (name, used) = &self.record.directors[director.index()];
                self.context.catalog.check_affordable(&table.0, self.definition_record(used)?, self.problems);
                let spawner = optional(spawner.as_ref(), |spawner| {
                    let known = || used.spawners.iter().map(|(known, _)| known.as_str());
                    known().position(|known| known == spawner.value).or_else(|| {
                        let problem = Problem::error(
                            Code::UnknownName,
                            spawner.span,
                            format!("`{}` has no spawner `{}`", name.value, spawner.value),
                        );
                        self.problems.unknown(spawner, problem.suggest(spawner, known()))
                    })
                });
                Input::TriggerWave(self.wave_table(table)?, count.get(), spawner?)
            }
            schema::Input::Event(tag) => Input::Event(self.signal(tag)),
        };
        Some(Effect::Input(director, input))
    }
}

/// Whether an effect is written so that it lands nothing, as a variant may do to one that it inherits.
fn is_switched_off(written: WrittenEffect) -> bool {
    match written {
        WrittenEffect::DropThreat(is_on)
        | WrittenEffect::Interrupt(is_on)
        | WrittenEffect::SwapPlaces(is_on)
        | WrittenEffect::Leave(is_on) => !is_on,
        WrittenEffect::Deeds(deeds) => deeds.is_empty(),
        _ => false,
    }
}
