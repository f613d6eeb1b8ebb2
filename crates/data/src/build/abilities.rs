//! Abilities.

use aggro_rules::dice::Label;
use aggro_sim::encounter::{Ability, KindId, Selector};
use aggro_sim::ground::Arc;

use super::actors::range_of;
use super::{Builder, optional};
use crate::catalog::Catalog;
use crate::decode::Decoder;
use crate::diagnostic::{Code, Problem, Problems};
use crate::expr::Checker;
use crate::inheritance::resolve_like;
use crate::names::check_label;
use crate::schema::{self, At, Text};

impl<'a> Builder<'a, '_> {
    pub(super) fn ability(&mut self, kind: KindId, name: &Text, record: &'a At<schema::Ability>) -> Option<Ability> {
        let (draft, rate) = (&self.cast.drafts[kind], self.encounter.tick_rate);
        let is_sound = check(name, record, self.problems);
        let on =
            record.on.as_ref().map_or(Some(Selector::Target), |text| self.selector(text, true)).filter(|_| is_sound);
        let recipients = on.map(|on| self.kinds_selected(on, &[kind])).unwrap_or_default();
        let (own, it) = (self.cast.sides(&[kind]), self.cast.sides(&recipients));
        let when = optional(record.when.as_ref(), |text| self.checker(text, Some(own), Some(it)).condition());
        let effects = self.effects(&record.effects, &[kind], &recipients);
        Some(Ability {
            name: self.cast.ability_name(name)?,
            label: Label::of(&["ability", &self.cast.families[draft.family].0, name]),
            on: on?,
            when: when?.map(Into::into),
            range: record.range.map_or(range_of(&draft.record), |range| range.get()),
            arc: Arc::new(record.arc.get()),
            cast: record.cast.at_rate(rate),
            takes: record.takes.at_rate(rate),
            cooldown: record.cooldown.at_rate(rate),
            miss: record.miss.get(),
            crit: record.crit.get(),
            token: optional(record.token.as_ref(), |key| self.context.catalog.pool_id(&key.0))?,
            effects: effects?.0,
        })
    }
}

/// Checks what can be said of every archetype without a scenario to resolve its names in.
pub(crate) fn check_archetypes(catalog: &Catalog, decoder: &Decoder, problems: &mut Problems) {
    for (_, ability) in catalog.archetypes.iter().flat_map(|archetype| archetype.actor.does.iter()) {
        ability.when.iter().for_each(|when| Checker::check_syntax(when, problems));
        if let Some(raw) = ability.effects.spawn {
            let spawned = resolve_like(catalog.registries, &decoder.tree(raw), problems);
            decoder.decode::<schema::Actor>(&spawned, "spawn", problems);
        }
    }
}

/// Heirs may complete an archetype's ability, so this is asked only of those that are in a fight.
fn check(name: &Text, record: &At<schema::Ability>, problems: &mut Problems) -> bool {
    check_label(name, name.span, problems);
    if let Some(input) = &record.effects.input {
        let problem =
            Problem::error(Code::BadValue, input.span, "`input` is only for a script line whose `who` is a director");
        problems.add(problem.help("use a line with `when`, such as `uses(ogre, 'roar') > 0`"));
    }
    let has_recipient = record.on.is_some() || record.effects.written().any(|effect| effect.aim().defaults_to_target());
    if !has_recipient {
        let problem =
            Problem::error(Code::MissingField, record.span, format!("the ability `{}` needs an `on`", name.value));
        let help = "say whom it is for, such as \"self\" or \"weakest ally\"; only damage and effects on threat default to the target";
        problems.missing::<()>(&["on", "damage", "threat", "taunt"], problem.help(help));
    }
    has_recipient
}
