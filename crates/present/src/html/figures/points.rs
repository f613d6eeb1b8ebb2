//! The combinations that a sweep or a tuning played, and their table.

use aggro_runner::play::Summary;
use aggro_runner::store::outline::Legend;
use maud::{Markup, html};

use super::estimate::{Estimate, Question};
use crate::page::Section;
use crate::words;

/// With more columns than this, each row of a table wraps, and each cell names its column.
const MOST_COLUMNS: usize = 7;

pub(super) struct Point {
    pub values: Vec<String>,
    /// One for each question.
    pub answers: Vec<Option<Estimate>>,
    pub runs: u64,
    pub passed: bool,
    /// What a tuning calls this point, if it singles it out.
    pub role: Option<&'static str>,
}

impl Point {
    pub(super) fn new(values: &[String], summary: &Summary, questions: &[Question]) -> Self {
        let answers = questions.iter().map(|question| question.answer(summary)).collect();
        Self { values: values.to_vec(), answers, runs: summary.runs, passed: summary.passed(), role: None }
    }

    /// Its row of a table.
    fn cells(&self, is_judged: bool) -> Vec<Markup> {
        let mut cells: Vec<_> = self.values.iter().map(|value| html! { (value) }).collect();
        if let Some((first, role)) = cells.first_mut().zip(self.role) {
            *first = html! { (first) " " strong.role { (role) } };
        }
        let word = if self.runs == 0 {
            "invalid"
        } else if self.passed {
            "yes"
        } else {
            "no"
        };
        cells.extend(is_judged.then(|| super::verdicts::mark(self.passed, word)));
        cells.push(html! { (self.runs) });
        cells.extend(self.answers.iter().map(|answer| html! {
            (answer.map_or("none".to_owned(), |it| it.signed()))
            @if let Some(it) = answer.filter(|it| it.runs < self.runs) { span.note { " in " (words::plural(it.runs, "run")) } }
            @if answer.is_some_and(|it| it.is_in_doubt) { " " span.caution { "too close to call" } }
        }));
        cells
    }

    pub(super) fn tooltip(&self, question: usize) -> String {
        let answer = self.answers[question].map(|it| {
            format!("{}{}; runs: {}", it.signed(), if it.is_in_doubt { ", too close to call" } else { "" }, it.runs)
        });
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
        let headings = self.paths.iter().copied().chain(is_judged.then_some("all met")).chain(["runs"]);
        let headings: Vec<_> = headings.chain(self.questions.iter().map(|question| question.name.as_str())).collect();
        html! {
            table.points.wraps[headings.len() > MOST_COLUMNS] {
                thead { tr { @for heading in &headings { th scope="col" { (heading) } } } }
                tbody {
                    @for point in self.points {
                        tr.singled-out[point.role.is_some()] {
                            @for (heading, cell) in headings.iter().zip(point.cells(is_judged)) { td data-heading=(heading) { (cell) } }
                        }
                    }
                }
            }
        }
    }

    /// The table as the text of the charts above it.
    pub(super) fn folded_table(&self) -> Markup {
        html! { details.numbers { summary { "The same as a table" } (self.table()) } }
    }

    /// A figure for each question, in one section for the expectations and one for the measures. `keys` explain those
    /// two, and `first` goes before the expectations' figures.
    pub(super) fn figures(
        &self,
        keys: [String; 2],
        first: Option<Markup>,
        draw: impl Fn(usize, &Question) -> Markup,
    ) -> Vec<Section> {
        let section = |is_rate: bool, key: &str, first: Option<Markup>| {
            html! {
                @if self.questions.iter().any(|question| question.is_rate == is_rate) {
                    p.note { (key) }
                    div.plots {
                        @if let Some(first) = first { (first) }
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
        };
        vec![
            Section::new("Expectations", section(true, &keys[0], first)),
            Section::new("Measures", section(false, &keys[1], None)),
        ]
    }
}
