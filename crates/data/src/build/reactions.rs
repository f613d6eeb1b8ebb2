//! Reactions (R1).

use aggro_rules::dice::Label;
use aggro_rules::units::Ticks;
use aggro_sim::encounter::{Reaction, ReactionSource, Selector, Stimulus, Upon};

use super::stance::Stance;
use super::{Builder, every, optional};
use crate::diagnostic::{Code, Problem};
use crate::names::check_label;
use crate::schema::{self, At, Map, Text};

impl<'a> Builder<'a, '_> {
    /// `of_owner` is the stance of the actor or the tag in whose record the reactions stand.
    pub(super) fn upon(
        &mut self,
        written: &'a Map<At<schema::Reaction>>,
        source: ReactionSource,
        of_owner: &Stance,
    ) -> Option<Upon> {
        let mut upon = Upon::default();
        for reaction in every(written.iter().map(|(name, record)| self.reaction(name, record, source, of_owner)))? {
            upon.push(reaction.event, self.encounter.reactions.push_and_get_key(reaction));
        }
        Some(upon)
    }

    fn reaction(
        &mut self,
        name: &Text,
        record: &'a At<schema::Reaction>,
        source: ReactionSource,
        of_owner: &Stance,
    ) -> Option<Reaction> {
        let (event, rate) = (stimulus(record.event.value), self.encounter.tick_rate);
        check_label(name, name.span, self.problems);
        self.check_event(record, event, source);
        let mut stance = Stance { event: Some(event), ..of_owner.clone() };
        let when =
            optional(record.when.as_ref(), |text| self.checker(text, stance.bindings(self.cast, None)).condition());
        let who = record.who.as_ref().map_or(Some(Selector::Own), |text| self.one_doer(text, &stance));
        let on = record.on.as_ref().map_or(Some(Selector::Own), |on| self.selector(on, &stance));
        let kinds_of = |selector: &Option<Selector>| {
            selector.as_ref().map(|selector| self.kinds_selected(selector, of_owner.own_kinds())).unwrap_or_default()
        };
        stance.doers = Some(kinds_of(&who));
        let recipients = kinds_of(&on);
        let owner = match source {
            ReactionSource::Kind(kind) => &self.cast.families[self.cast.drafts[kind].family].0,
            ReactionSource::Tag(tag) => &self.encounter.tags[tag].key,
        };
        let identity = self.identity(Some(name), Label::of(&["reaction", owner, name]));
        let effects = self.effects(&record.effects, &stance, &recipients, identity)?;
        if effects.is_empty() {
            let problem =
                Problem::warning(Code::NoEffect, name.span, format!("the reaction `{}` has no effect", name.value));
            self.problems.add(problem.help("give it one, such as `heal: 10`"));
        }
        Some(Reaction {
            name: name.value.clone(),
            source,
            event,
            when: when?,
            chance: record.chance.get(),
            cooldown: record.cooldown.at_rate(rate),
            delay: record.delay.at_rate(rate),
            who: who?,
            on: on?,
            effects,
        })
    }

    fn check_event(&mut self, record: &schema::Reaction, event: Stimulus, source: ReactionSource) {
        if event == Stimulus::Expired && matches!(source, ReactionSource::Kind(_)) {
            let problem = Problem::error(Code::BadValue, record.event.span, "`Expired` is only for a tag's reactions");
            self.problems.add(problem.help("move this reaction to the `upon` of the tag that runs out"));
        }
        if event == Stimulus::Downed && self.ticks(record.delay.max) > Ticks::ZERO {
            let problem = Problem::error(
                Code::BadValue,
                record.delay.max.span.or_later(record.event.span),
                "`delay` does not go with `Downed`",
            );
            let problem = problem.label("a delayed reaction is dropped when its owner is down");
            self.problems.add(problem.help("use a script line with `when: \"tank.state == 'down'\"` and a `delay`"));
        }
    }

    fn one_doer(&mut self, text: &Text, stance: &Stance) -> Option<Selector> {
        let who = self.words(text, stance)?;
        if matches!(who, Selector::Own | Selector::Other | Selector::Giver | Selector::Actor(_)) {
            return Some(who);
        }
        let problem = Problem::error(
            Code::WrongType,
            text.span,
            "the `who` of a reaction is \"self\", \"other\", \"giver\" or one actor",
        );
        self.problems.fail(problem.help("for a whole group, put the effects in `then: (who: \"group\", …)`"))
    }
}

fn stimulus(written: schema::Stimulus) -> Stimulus {
    match written {
        schema::Stimulus::Appeared => Stimulus::Appeared,
        schema::Stimulus::Damaged => Stimulus::Damaged,
        schema::Stimulus::DealtDamage => Stimulus::DealtDamage,
        schema::Stimulus::Healed => Stimulus::Healed,
        schema::Stimulus::Downed => Stimulus::Downed,
        schema::Stimulus::Taunted => Stimulus::Taunted,
        schema::Stimulus::CastAt => Stimulus::CastAt,
        schema::Stimulus::Expired => Stimulus::Expired,
    }
}
