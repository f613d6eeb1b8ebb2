//! Abilities.

use aggro_rules::dice::Label;
use aggro_sim::encounter::{Ability, KindId, Limits, Selector};
use aggro_sim::expr::Guard;
use aggro_sim::ground::{Cone, Sector};

use super::actors::range_of;
use super::stance::Stance;
use super::{Builder, optional};
use crate::diagnostic::{Code, Problem, Problems};
use crate::names::check_label;
use crate::schema::{self, Actor, At, Text};

impl<'a> Builder<'a, '_> {
    pub(super) fn ability(&mut self, kind: KindId, name: &Text, record: &'a At<schema::Ability>) -> Option<Ability> {
        let (draft, rate, stance) =
            (&self.cast.drafts[kind], self.encounter.tick_rate, Stance::of_kind(self.cast, kind));
        let is_sound = check(name, record, self.problems);
        check_own_timer(record, &draft.record, self.problems);
        check_ground(record, self.problems);
        let on =
            record.on.as_ref().map_or(Some(Selector::Target), |on| self.selector(on, &stance)).filter(|_| is_sound);
        let recipients = on.as_ref().map(|on| self.kinds_selected(on, &[kind])).unwrap_or_default();
        let bindings = stance.bindings(self.cast, Some(&recipients));
        let [when, requires, lands_if] = [&record.when, &record.requires, &record.lands_if]
            .map(|text| optional(text.as_ref(), |text| self.checker(text, bindings).condition()));
        let label = Label::of(&["ability", &self.cast.families[draft.family].0, name]);
        let effects = self.effects(&record.effects, &stance, &recipients, self.identity(Some(name), label));
        let limits = Limits {
            first_after: record.first_after.map(|wait| wait.at_rate(rate)),
            costs: self.costs(&record.cost, kind)?,
        };
        let requires = requires?;
        Some(Ability {
            name: self.cast.ability_name(name)?,
            label,
            on: on?,
            guard: Guard::of_all(when?.into_iter().chain(requires.clone())),
            requires: Guard::of_all(requires),
            lands_if: lands_if?,
            range: record.range.map_or(range_of(&draft.record), |range| range.get()),
            arc: match record.arc {
                schema::Cone::Width(width) => Cone::ahead(width.get()),
                schema::Cone::Pair((from, to)) => Cone::Between(Sector::new(from.get(), to.get())),
            },
            has_own_timer: record.own_timer.value,
            marks_ground: record.ground.value,
            limits: (limits.first_after.is_some() || !limits.costs.is_empty()).then(|| limits.into()),
            cast: record.cast.at_rate(rate),
            takes: record.takes.at_rate(rate),
            cooldown: record.cooldown.at_rate(rate),
            miss: record.miss.get(),
            crit: record.crit.get(),
            token: optional(record.token.as_ref(), |key| self.context.catalog.pool_id(&key.0))?,
            effects: effects?,
        })
    }
}

/// Heirs may complete an archetype's ability, so this is asked only of those that are in a fight.
fn check(name: &Text, record: &At<schema::Ability>, problems: &mut Problems) -> bool {
    check_label(name, name.span, problems);
    let has_recipient = record.on.is_some() || record.effects.written().any(|effect| effect.aim().defaults_to_target());
    if !has_recipient {
        let problem =
            Problem::error(Code::MissingField, record.span, format!("the ability `{}` needs an `on`", name.value));
        let help = "say whom it is for, such as \"self\" or \"weakest ally\"; only damage, `interrupt` and effects on threat default to the target";
        problems.missing::<()>(&["on", "damage", "threat", "taunt", "interrupt"], problem.help(help));
    }
    has_recipient
}

fn check_own_timer(record: &schema::Ability, user: &Actor, problems: &mut Problems) {
    let schema::Ability { own_timer, cast, takes, cooldown, token, .. } = record;
    if !own_timer.value {
        return;
    }
    let error = |span, message: &str| Problem::error(Code::BadValue, own_timer.span.or_later(span), message);
    let refused = [
        ("cast", Some(cast.span).filter(|_| !cast.written.is_zero()), "0"),
        ("takes", Some(takes.max.span).filter(|span| !span.is_built_in() && !takes.max.written.is_zero()), "0"),
        ("token", token.as_ref().map(|key| key.0.span), "None"),
    ];
    for (field, span, nothing) in refused {
        let problem = span.map(|span| {
            error(span, &format!("an ability with `own_timer` can have no `{field}`"))
                .label("it lands at once, and keeps nobody busy")
        });
        problem.into_iter().for_each(|problem| {
            problems.add(problem.help(format!("remove it, or clear an inherited one with `{field}: {nothing}`")))
        });
    }
    if cooldown.min.written.is_zero() {
        let problem = error(cooldown.min.span, "an ability with `own_timer` needs a `cooldown` above 0");
        problems.missing::<()>(
            &["cooldown"],
            problem.label("it would be used on every tick").help("add one, such as `cooldown: 10`"),
        );
    }
    if user.perception.is_some() {
        let problem = Problem::error(Code::BadValue, own_timer.span, "`own_timer` is not for Journey creatures");
        problems
            .add(problem.label("they act only when they decide").help("remove it, or use a script line with `every`"));
    }
}

fn check_ground(record: &schema::Ability, problems: &mut Problems) {
    if record.ground.value && (record.cast.written.is_zero() || record.effects.splash.is_none()) {
        let problem = Problem::error(Code::MissingField, record.ground.span, "`ground` needs a `cast` and a `splash`");
        let help = "`cast` is how long the spots stay marked, and `splash` how far round them it lands";
        problems.missing::<()>(&["cast", "splash"], problem.help(help));
    }
}
