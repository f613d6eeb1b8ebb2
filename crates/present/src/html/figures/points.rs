//! The combinations that a sweep or a tuning played, and their table.

use aggro_runner::play::Summary;
use aggro_runner::store::outline::Legend;
use maud::{Markup, html};

use super::estimate::{Estimate, Question};
use crate::words;

pub(super) struct Point {
    pub values: Vec<String>,
    /// One for each question.
    pub answers: Vec<Option<Estimate>>,
    pub runs: u64,
    pub passed: bool,
}

impl Point {
    pub(super) fn new(values: &[String], summary: &Summary, questions: &[Question]) -> Self {
        let answers = questions.iter().map(|question| question.answer(summary)).collect();
        Self { values: values.to_vec(), answers, runs: summary.runs, passed: summary.passed() }
    }

    pub(super) fn tooltip(&self, question: usize) -> String {
        let answer = self.answers[question].map(|it| format!("{}; runs: {}", it.signed(), it.runs));
        format!("{}: {}", self.values.join(", "), answer.as_deref().unwrap_or("none"))
    }
}

pub(super) struct Points<'a> {
    pub paths: Vec<&'a str>,
    pub questions: &'a [Question],
    pub points: &'a [Point],
    pub legend: &'a Legend,
}

impl Points<'_> {
    pub(super) fn table(&self) -> Markup {
        let is_judged = self.questions.iter().any(|question| question.is_rate);
        html! {
            div.wide { table.figures {
                tr {
                    @for path in &self.paths { th scope="col" { (path) } }
                    @if is_judged { th scope="col" { "all met" } }
                    th scope="col" { "runs" }
                    @for question in self.questions { th scope="col" { (question.name) } }
                }
                @for point in self.points {
                    tr {
                        @for value in &point.values { td { (value) } }
                        @if is_judged {
                            @let word = if point.runs == 0 { "invalid" } else if point.passed { "yes" } else { "no" };
                            td { (super::verdicts::mark(point.passed, word)) }
                        }
                        td { (point.runs) }
                        @for answer in &point.answers {
                            td {
                                (answer.map_or("none".to_owned(), |it| it.signed()))
                                @if let Some(it) = answer.filter(|it| it.runs < point.runs) {
                                    span.note { " in " (words::plural(it.runs, "run")) }
                                }
                            }
                        }
                    }
                }
            } }
        }
    }

    /// The table as the text of the charts above it.
    pub(super) fn folded_table(&self) -> Markup {
        html! { details.numbers { summary { "The same as a table" } (self.table()) } }
    }

    /// A figure for each question, with the expectations apart from the measures.
    pub(super) fn figures(&self, keys: [&str; 2], draw: impl Fn(usize, &Question) -> Markup) -> Markup {
        html! {
            @for (is_rate, heading, key) in [(true, "Expectations", keys[0]), (false, "Measures", keys[1])] {
                @if self.questions.iter().any(|question| question.is_rate == is_rate) {
                    h2 { (heading) }
                    p.note { (key) }
                    div.plots {
                        @for (index, question) in self.questions.iter().enumerate().filter(|(_, it)| it.is_rate == is_rate) {
                            figure {
                                figcaption { (question.caption(self.legend)) }
                                @if self.points.iter().any(|point| point.answers[index].is_some()) {
                                    (draw(index, question))
                                } @else {
                                    p.note { "No run gave it a value." }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
