//! Script lines.

use std::collections::{BTreeMap, BTreeSet};

use aggro_rules::dice::{Between, Label};
use aggro_sim::encounter::{Defence, Doer, HitResult, KindId, ScriptLine, Selector, Trigger};

use super::stance::Stance;
use super::{Builder, optional};
use crate::diagnostic::{Code, Problem};
use crate::expr::Bindings;
use crate::location::Span;
use crate::names::{Meaning, check_label};
use crate::schema::{self, At};

impl<'a> Builder<'a, '_> {
    pub(super) fn add_script(&mut self) {
        let (mut ranks, mut names) = (BTreeMap::new(), BTreeSet::new());
        let lists = [("script", &self.record.script), ("also", &self.record.also)];
        let lines = lists.into_iter().flat_map(|(list, lines)| lines.iter().enumerate().map(move |it| (list, it)));
        for (list, (index, line)) in lines {
            // Lines that are switched off keep their rank, so that the others keep their dice (N5).
            let who = line.who.as_ref().map_or("", |who| who.as_str());
            let rank = *ranks.entry(who).and_modify(|rank| *rank += 1).or_insert(0);
            let (name, label) = match &line.name {
                Some(name) => {
                    self.check_unique(name, &mut names);
                    (name.value.clone(), Label::of(&["line", name]))
                }
                None => (index.to_string(), Label::of(&["lines of", who]).numbered(rank)),
            };
            if line.enabled {
                let line = self.line(line, format!("{list}.{name}"), label);
                self.encounter.script.extend(line);
            }
        }
    }

    fn check_unique(&mut self, name: &'a schema::Text, names: &mut BTreeSet<&'a str>) {
        if check_label(name, name.span, self.problems) && !names.insert(name) {
            let problem =
                Problem::error(Code::Repeated, name.span, format!("another line is already called `{}`", name.value));
            self.problems.add(problem.help("rename one of the two"));
        }
    }

    pub(super) fn line(&mut self, line: &'a At<schema::ScriptLine>, path: String, label: Label) -> Option<ScriptLine> {
        let who = self.doer(line);
        let has_actor = !matches!(who, Some(Doer::Environment | Doer::Director(_)));
        let doers = who.map(|who| self.kinds_of_doer(who)).unwrap_or_default();
        let director = if let Some(Doer::Director(director)) = who { Some(director) } else { None };
        let stance = if has_actor { Stance::of(doers.clone()) } else { Stance { director, ..Stance::default() } };
        let on = optional(line.on.as_ref(), |on| self.selector(on, &stance));
        let recipients = on.as_ref().map(|on| self.kinds_of_recipients(on.as_ref(), &doers)).unwrap_or_default();
        let trigger = self.trigger(line, matches!(who, None | Some(Doer::Actor(_))).then_some(&doers));
        let has_recipients = has_actor || line.on.is_some();
        let bindings = stance.bindings(self.cast, has_recipients.then_some(&recipients));
        let guard = line.when.as_ref().filter(|_| line.at.is_some() || line.every.is_some());
        let guard = optional(guard, |text| self.checker(text, bindings).condition());
        if line.effects.input.is_some() && director.is_none() {
            let problem = Problem::error(Code::MissingField, line.span, "`input` needs a `who` that is a director");
            return who.and_then(|_| {
                self.problems.missing(&["who"], problem.help("write `who: \"…\"` with a name from `directors`"))
            });
        }
        let effects = self.effects(&line.effects, &stance, &recipients, self.identity(line.name.as_ref(), label))?;
        let who = who?;
        self.check_aim(line, has_actor)?;
        let defence = line.outcome.and_then(|outcome| match outcome {
            schema::ForcedHit::Miss => Some(Defence::Miss),
            schema::ForcedHit::Parry => Some(Defence::Parry),
            schema::ForcedHit::Block => Some(Defence::Block),
            schema::ForcedHit::Crit => None,
        });
        let outcome = HitResult { defence, critical: matches!(line.outcome, Some(schema::ForcedHit::Crit)) };
        Some(ScriptLine {
            path,
            label,
            trigger: trigger?,
            guard: guard?,
            who,
            on: on?,
            outcome,
            chance: line.chance.get(),
            even_if_stunned: line.even_if_stunned,
            effects,
        })
    }

    pub(super) fn kinds_of_doer(&self, who: Doer) -> Vec<KindId> {
        match who {
            Doer::Actor(actor) => self.cast.kinds_of_actor(actor),
            Doer::Group(group) => self.cast.kinds_in(group),
            _ => Vec::new(),
        }
    }

    /// A line without `on` acts on its `who`.
    pub(super) fn kinds_of_recipients(&self, on: Option<&Selector>, doers: &[KindId]) -> Vec<KindId> {
        on.map_or_else(|| doers.to_vec(), |selector| self.kinds_selected(selector, doers))
    }

    fn doer(&mut self, line: &schema::ScriptLine) -> Option<Doer> {
        let Some(name) = &line.who else { return Some(Doer::Environment) };
        Some(match self.cast.resolve(name, name.span, self.problems)? {
            Meaning::Actor(actor) => Doer::Actor(actor),
            Meaning::Group(group) => Doer::Group(group),
            Meaning::Director(director) => Doer::Director(director),
            other @ (Meaning::Param(_) | Meaning::Var(_)) => {
                let problem =
                    Problem::error(Code::WrongType, name.span, format!("`who` cannot be {}", other.describe()));
                return self.problems.fail(problem.help("name an actor, a group or a director"));
            }
        })
    }

    /// Whether the line's `who` and `on` suit its effects.
    fn check_aim(&mut self, line: &At<schema::ScriptLine>, has_actor: bool) -> Option<()> {
        let aims = self.aims_of(&line.effects);
        if !has_actor && aims.iter().any(|aim| aim.needs_actor()) {
            let what = if line.effects.swap_places == Some(true) { "`swap_places`" } else { "an effect on threat" };
            let problem =
                Problem::error(Code::MissingField, line.span, format!("{what} needs a `who` that is an actor"));
            return self.problems.missing(&["who"], problem.help("name the two actors, as `who` and `on`"));
        }
        if line.on.is_some() {
            return Some(());
        }
        if aims.iter().any(|aim| aim.needs_on(has_actor)) {
            let problem = Problem::error(Code::MissingField, line.span, "this line needs an `on`");
            return self.problems.missing(&["on", "who"], problem.help("say whom it lands on, as in `on: \"ogre\"`"));
        }
        if let Some(then) = line.effects.then.as_ref().filter(|then| !has_actor && then.on.is_none())
            && self.aims_of(&then.effects).iter().any(|aim| aim.needs_on(false))
        {
            let problem = Problem::warning(
                Code::NoEffect,
                then.span,
                "this `then` lands on nobody, because neither it nor its line has an `on`",
            );
            self.problems.add(problem.help("say whom it lands on, as in `on: \"self\"` beside a `who`"));
        }
        Some(())
    }

    /// `own` is what `self` may be in a `when` that stands alone, which is read once for the whole line.
    fn trigger(&mut self, line: &At<schema::ScriptLine>, own: Option<&[KindId]>) -> Option<Trigger> {
        let rate = self.encounter.tick_rate;
        let of_every = [("from", line.from.map(|from| from.span)), ("until", line.until.map(|until| until.span))];
        let of_when = [("once", line.once.map(|once| once.span)), ("delay", line.delay.map(|delay| delay.min.span))];
        match (line.at, line.every, &line.when) {
            (Some(at), Some(every), _) => {
                let problem = Problem::error(
                    Code::BadValue,
                    every.min.span.or_later(at.min.span),
                    "a line has `at` or `every`, not both",
                );
                self.problems.fail(problem.help("for the first time of a repeating line, use `from`"))
            }
            (Some(at), None, _) => {
                self.refuse_beside("`at`", [of_every, of_when].as_flattened());
                Some(Trigger::At(at.at_rate(rate)))
            }
            (None, Some(every), _) => {
                self.refuse_beside("`every`", &of_when);
                let window = self.window(line.from, line.until)?;
                Some(Trigger::Every { period: every.at_rate(rate), from: window.from, until: window.until })
            }
            (None, None, Some(when)) => {
                self.refuse_beside("`when` alone", &of_every);
                let condition = self
                    .checker(when, Bindings { own: own.map(|kinds| self.cast.sides(kinds)), ..Bindings::default() })
                    .condition()?;
                let delay = line.delay.map_or(Between::default(), |delay| delay.at_rate(rate));
                Some(Trigger::When { condition, once: line.once.is_some_and(|once| once.value), delay })
            }
            (None, None, None) => {
                let problem = Problem::error(Code::MissingField, line.span, "this line does not say when it happens");
                self.problems.missing(&["at", "every", "when"], problem.help("add `at`, `every` or `when`"))
            }
        }
    }

    /// Refuses those of the `fields` that are written, because they mean nothing beside `lead`.
    pub(super) fn refuse_beside(&mut self, lead: &str, fields: &[(&str, Option<Span>)]) {
        for (field, span) in fields.iter().filter(|(_, span)| span.is_some()) {
            self.problems.add(
                Problem::error(Code::BadValue, *span, format!("`{field}` does not go with {lead}")).help("remove it"),
            );
        }
    }
}
