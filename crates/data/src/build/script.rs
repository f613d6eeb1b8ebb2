//! Script lines.

use std::collections::{BTreeMap, BTreeSet};

use aggro_rules::dice::{Between, Label};
use aggro_sim::encounter::{Defence, Doer, HitResult, KindId, ScriptLine, Selector, Trigger};

use super::{Builder, optional};
use crate::diagnostic::{Code, Problem};
use crate::location::Span;
use crate::names::{Meaning, check_label};
use crate::schema::{self, Aim, At, Input};

impl<'a> Builder<'a, '_> {
    pub(super) fn add_script(&mut self) {
        let (mut ranks, mut names) = (BTreeMap::new(), BTreeSet::new());
        for (index, line) in self.record.script.iter().enumerate() {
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
                let line = self.line(line, name, label);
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

    pub(super) fn line(&mut self, line: &'a At<schema::ScriptLine>, name: String, label: Label) -> Option<ScriptLine> {
        let who = self.doer(line);
        let has_actor = !matches!(who, Some(Doer::Environment | Doer::Director(_)));
        let doers = who.map(|who| self.kinds_of_doer(who)).unwrap_or_default();
        let on = optional(line.on.as_ref(), |text| self.selector(text, has_actor));
        let recipients = on.map(|on| self.kinds_of_recipients(on, &doers)).unwrap_or_default();
        let trigger = self.trigger(line, matches!(who, None | Some(Doer::Actor(_))).then_some(&doers));
        let own = has_actor.then(|| self.cast.sides(&doers));
        let it = (has_actor || line.on.is_some()).then(|| self.cast.sides(&recipients));
        let guard = line.when.as_ref().filter(|_| line.at.is_some() || line.every.is_some());
        let guard = optional(guard, |text| self.checker(text, own, it).condition());
        let (effects, aims) = self.effects(&line.effects, &doers, &recipients)?;
        self.check_aim(line, who?, &aims)?;
        let defence = line.outcome.and_then(|outcome| match outcome {
            schema::ForcedHit::Miss => Some(Defence::Miss),
            schema::ForcedHit::Parry => Some(Defence::Parry),
            schema::ForcedHit::Block => Some(Defence::Block),
            schema::ForcedHit::Crit => None,
        });
        let outcome = HitResult { defence, critical: matches!(line.outcome, Some(schema::ForcedHit::Crit)) };
        Some(ScriptLine { name, label, trigger: trigger?, guard: guard?, who: who?, on: on?, outcome, effects })
    }

    pub(super) fn kinds_of_doer(&self, who: Doer) -> Vec<KindId> {
        match who {
            Doer::Actor(actor) => self.cast.kinds_of_actor(actor),
            Doer::Group(group) => self.cast.kinds_in(group),
            _ => Vec::new(),
        }
    }

    /// A line without `on` acts on its `who`.
    pub(super) fn kinds_of_recipients(&self, on: Option<Selector>, doers: &[KindId]) -> Vec<KindId> {
        on.map_or_else(|| doers.to_vec(), |selector| self.kinds_selected(selector, doers))
    }

    fn doer(&mut self, line: &schema::ScriptLine) -> Option<Doer> {
        let Some(name) = &line.who else { return Some(Doer::Environment) };
        Some(match self.cast.resolve(name, name.span, self.problems)? {
            Meaning::Actor(actor) => Doer::Actor(actor),
            Meaning::Group(group) => Doer::Group(group),
            Meaning::Director(director) => Doer::Director(director),
        })
    }

    /// Whether the line's `who` and `on` suit its effects.
    fn check_aim(&mut self, line: &At<schema::ScriptLine>, who: Doer, aims: &[Aim]) -> Option<()> {
        let has_actor = matches!(who, Doer::Actor(_) | Doer::Group(_));
        let (field, message, help) = match (line.effects.input.as_deref(), who) {
            (Some(Input::TriggerWave(table, _)), Doer::Director(director)) => {
                let definition = self.definition_record(&self.record.directors[director.index()].1)?;
                self.context.catalog.check_affordable(&table.0, definition, self.problems);
                return self.check_recipient(line, false, aims);
            }
            (Some(_), Doer::Director(_)) => return self.check_recipient(line, false, aims),
            (Some(_), _) => {
                ("who", "`input` needs a `who` that is a director", "write `who: \"…\"` with a name from `directors`")
            }
            _ if !has_actor && aims.iter().any(|aim| aim.needs_actor()) => (
                "who",
                "an effect on threat needs a `who` that is an actor",
                "name the creature and the member, as `who` and `on`",
            ),
            _ => return self.check_recipient(line, has_actor, aims),
        };
        self.problems.missing(&[field], Problem::error(Code::MissingField, line.span, message).help(help))
    }

    fn check_recipient(&mut self, line: &At<schema::ScriptLine>, has_actor: bool, aims: &[Aim]) -> Option<()> {
        if line.on.is_some() || !aims.iter().any(|aim| aim.needs_on(has_actor)) {
            return Some(());
        }
        let problem = Problem::error(Code::MissingField, line.span, "this line needs an `on`");
        self.problems.missing(&["on", "who"], problem.help("say whom it lands on, as in `on: \"ogre\"`"))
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
                let condition = self.checker(when, own.map(|kinds| self.cast.sides(kinds)), None).condition()?;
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
