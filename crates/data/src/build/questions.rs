//! Expectations, measures, plots and `stop_when`.

use std::cell::Cell;
use std::collections::BTreeSet;

use aggro_rules::dice::Between;
use aggro_rules::units::{Ratio, Ticks};
use aggro_sim::encounter::{Expectation, Gauge, Measure, Plot, Test, Window};
use aggro_sim::expr::Cond;

use super::{Builder, optional};
use crate::diagnostic::{Code, Problem};
use crate::expr::{Bindings, Checker, KnownMeasure};
use crate::location::Span;
use crate::names::check_label;
use crate::names::parts_of_variant;
use crate::schema::unit::Seconds;
use crate::schema::{self, At, Num, Text};

impl<'a> Builder<'a, '_> {
    pub(super) fn add_questions(&mut self) {
        let record = self.record;
        self.encounter.measures =
            record.measure.iter().filter_map(|(name, measure)| self.measure(name, measure)).collect();
        self.encounter.plots = record.plot.iter().filter_map(|(name, plot)| self.plot(name, plot)).collect();
        let mut names = BTreeSet::new();
        for (index, expectation) in record.expect.iter().enumerate() {
            if self.judges_this_variant(expectation) {
                self.check_title(index, expectation, &mut names);
                if let Some(built) = self.expectation(index, expectation) {
                    self.encounter.expectations.push(built);
                    self.expectations.push(expectation);
                }
            }
        }
        self.encounter.stop_when = record.stop_when.as_ref().and_then(|text| self.condition(text));
    }

    /// No expression refers to an expectation, so its name may be any line of text.
    fn check_title(&mut self, index: usize, record: &At<schema::Expectation>, names: &mut BTreeSet<String>) {
        let (name, span) = (name_of(index, record), record.name.as_ref().map_or(record.span, |name| name.span));
        if name.trim().is_empty() || name.contains(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')) {
            let problem = Problem::error(Code::BadName, span, "an expectation's name must be one line of text");
            self.problems.add(problem.help("write some words, with no line break or tab among them"));
        } else if !names.insert(name.clone()) {
            let problem =
                Problem::error(Code::Repeated, span, format!("another expectation is already called `{name}`"));
            self.problems.add(problem.help("rename one of the two"));
        }
    }

    fn condition(&mut self, text: &Text) -> Option<Cond> {
        self.checker(text, Bindings::default()).condition()
    }

    pub(super) fn window(&mut self, from: Option<Num<Seconds>>, until: Option<Num<Seconds>>) -> Option<Window> {
        if let (Some(from), Some(until)) = (from, until)
            && from.written > until.written
        {
            let message = format!("`from` ({}) is after `until` ({})", from.written, until.written);
            return self
                .problems
                .fail(Problem::error(Code::OutOfRange, until.span.or_later(from.span), message).help("swap the two"));
        }
        Some(Window {
            from: from.map_or(Ticks::ZERO, |from| self.ticks(from)),
            until: until.map_or(Ticks::NEVER, |until| self.ticks(until)),
        })
    }

    fn judges_this_variant(&mut self, expectation: &schema::Expectation) -> bool {
        let Some(only) = &expectation.only else { return true };
        let variants = self.context.variants;
        if only.is_empty() {
            let problem = Problem::error(Code::BadValue, only.span, "with an empty `only`, this would never be judged");
            self.problems.add(problem.help("name a variant, or \"base\""));
        }
        for name in only.iter().filter(|name| !variants.contains(name)) {
            let problem = Problem::error(Code::UnknownName, name.span, format!("there is no variant `{}`", name.value));
            self.problems.add(problem.suggest(name, variants.iter().map(String::as_str)));
        }
        let variant = self.context.variant;
        only.iter().any(|name| name.value == variant || parts_of_variant(variant).any(|part| name.value == part))
    }

    /// The one of `forms` that is written.
    fn only_one<'t>(
        &mut self,
        whole: Span,
        what: &str,
        forms: &[(&'static str, &'t Option<Text>)],
    ) -> Option<(&'static str, &'t Text)> {
        let names: Vec<_> = forms.iter().map(|(name, _)| *name).collect();
        let mut written = forms.iter().filter_map(|&(name, text)| Some((name, text.as_ref()?)));
        match (written.next(), written.next()) {
            (Some(form), None) => Some(form),
            (Some((first, one)), Some((second, other))) => {
                let problem = Problem::error(
                    Code::BadValue,
                    other.span.or_later(one.span),
                    format!("{what} cannot have both `{first}` and `{second}`"),
                );
                self.problems.fail(problem.help("make two of it"))
            }
            _ => self.problems.missing(
                &names,
                Problem::error(Code::MissingField, whole, format!("{what} needs one of {}", names.join(", "))),
            ),
        }
    }

    fn expectation(&mut self, index: usize, record: &At<schema::Expectation>) -> Option<Expectation> {
        let forms = [
            ("that", &record.that),
            ("at_end", &record.at_end),
            ("always", &record.always),
            ("never", &record.never),
            ("eventually", &record.eventually),
            ("after", &record.after),
        ];
        let (form, text) = self.only_one(record.span, "an expectation", &forms)?;
        self.refuse_strays(record, form);
        let mut window = self.window(record.from, record.until);
        let mut words = format!("{} {}", form.replace('_', " "), text.value);
        let test = match form {
            "that" => {
                let (condition, at) = (self.condition(text), self.required(record.at, "at", record.span)?);
                window = Some(Window { from: self.ticks(at), until: self.ticks(at) });
                words = format!("at {} s {}", at.written, text.value);
                Test::Always(condition?)
            }
            "at_end" => {
                let measures = self.record.measure.iter();
                let known = |(name, measure): &'a (Text, At<schema::Measure>)| KnownMeasure {
                    name,
                    is_share: measure.share.is_some(),
                    is_read: Cell::new(false),
                };
                let measures: Vec<_> = measures.map(known).collect();
                let condition =
                    Checker { measures: Some(&measures), ..self.checker(text, Bindings::default()) }.condition()?;
                for (measure, known) in self.encounter.measures.iter_mut().zip(measures) {
                    measure.decides_verdict |= known.is_read.get();
                }
                Test::AtEnd(condition)
            }
            "always" => Test::Always(self.condition(text)?),
            "never" => Test::Always(Cond::Not(self.condition(text)?.into())),
            "eventually" => Test::Eventually(self.condition(text)?),
            _ => self.after(record, text, &mut words)?,
        };
        for (word, seconds) in [("from", record.from), ("until", record.until)] {
            words.extend(seconds.map(|seconds| format!(" {word} {} s", seconds.written)));
        }
        let in_runs = record.in_runs.get();
        Some(Expectation {
            name: name_of(index, record),
            is_named: record.name.is_some(),
            text: words.split_whitespace().collect::<Vec<_>>().join(" "),
            test,
            window: window?,
            in_runs: if record.in_runs.is_pair { in_runs } else { Between::new(in_runs.min(), Ratio::ONE) },
        })
    }

    fn after(&mut self, record: &At<schema::Expectation>, cause: &Text, words: &mut String) -> Option<Test> {
        let (cause, within) = (self.condition(cause), self.required(record.within, "within", record.span));
        let text = self.required(record.then.as_ref(), "then", record.span)?;
        let (then, within) = (self.condition(text)?, within?);
        words.push_str(&format!(", within {} s {}", within.written, text.value));
        words.extend(record.holds_for.map(|seconds| format!(" for {} s", seconds.written)));
        let holds_for = record.holds_for.map_or(Ticks::ZERO, |seconds| self.ticks(seconds));
        Some(Test::After { cause: cause?, within: self.ticks(within), then, holds_for })
    }

    fn required<T>(&mut self, value: Option<T>, field: &str, whole: Span) -> Option<T> {
        value.or_else(|| {
            let problem =
                Problem::error(Code::MissingField, whole, format!("this expectation needs the field `{field}`"));
            self.problems.missing(&[field], problem.help(format!("add `{field}: …`")))
        })
    }

    fn refuse_strays(&mut self, record: &schema::Expectation, form: &str) {
        let span = |seconds: Option<Num<Seconds>>| seconds.map(|seconds| seconds.span);
        let lead = format!("`{form}`");
        if form != "that" {
            self.refuse_beside(&lead, &[("at", span(record.at))]);
        }
        if form != "after" {
            let then = record.then.as_ref().map(|then| then.span);
            self.refuse_beside(
                &lead,
                &[("within", span(record.within)), ("then", then), ("holds_for", span(record.holds_for))],
            );
        }
        if matches!(form, "that" | "at_end") {
            self.refuse_beside(&lead, &[("from", span(record.from)), ("until", span(record.until))]);
        }
    }

    fn measure(&mut self, name: &Text, record: &At<schema::Measure>) -> Option<Measure> {
        check_label(name, name.span, self.problems);
        let window = self.window(record.from, record.until);
        let when = optional(record.when.as_ref(), |text| self.condition(text));
        let forms = [
            ("at_end", &record.at_end),
            ("max", &record.max),
            ("min", &record.min),
            ("mean", &record.mean),
            ("first", &record.first),
            ("share", &record.share),
            ("seconds", &record.seconds),
            ("longest", &record.longest),
            ("times", &record.times),
        ];
        let (form, text) = self.only_one(record.span, "a measure", &forms)?;
        let checker = self.checker(text, Bindings::default());
        let gauge = match form {
            "at_end" => Gauge::AtEnd(checker.number()?),
            "max" => Gauge::Max(checker.number()?),
            "min" => Gauge::Min(checker.number()?),
            "mean" => Gauge::Mean(checker.number()?),
            "first" => Gauge::First(checker.condition()?),
            "share" => Gauge::Share(checker.condition()?),
            "seconds" => Gauge::Seconds(checker.condition()?),
            "longest" => Gauge::Longest(checker.condition()?),
            _ => Gauge::Times(checker.condition()?),
        };
        Some(Measure { name: name.value.clone(), gauge, window: window?, when: when?, decides_verdict: false })
    }

    fn plot(&mut self, name: &Text, record: &At<schema::Plot>) -> Option<Plot> {
        check_label(name, name.span, self.problems);
        let against = record.x.as_ref().filter(|x| x.trim() != "time");
        let x = optional(against, |text| self.checker(text, Bindings::default()).number());
        let Some(text) = &record.y else {
            let problem = Problem::error(Code::MissingField, record.span, "a plot needs the field `y`");
            return self.problems.missing(&["y"], problem.help("add the number to draw, such as `y: \"boss.health\"`"));
        };
        let y = self.checker(text, Bindings::default()).number()?;
        let texts = [against.map_or("time", |x| x.as_str()).to_owned(), text.value.clone()];
        Some(Plot { name: name.value.clone(), y, x: x?, texts })
    }
}

fn name_of(index: usize, record: &schema::Expectation) -> String {
    record.name.as_ref().map_or_else(|| format!("expect.{index}"), |name| name.value.clone())
}
