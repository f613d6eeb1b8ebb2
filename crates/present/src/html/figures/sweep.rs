//! A sweep: curves for one path, heat maps for two, and a table for more.

use aggro_runner::store::outline::{Outline, SweepRow};
use maud::{Markup, html};

use super::curves::{Found, curves};
use super::estimate::{Estimate, Question};
use super::heat_map::heat_maps;
use super::points::{Point, Points};
use super::verdicts::mark;
use crate::page::Section;
use crate::words::{IN_DOUBT, plural};

const MAX_POINTS: u64 = 2500;

/// The rows that the page will show, gathered as they are played.
pub(crate) struct Sample {
    /// For each path: how many values it has, and every how many of them is kept.
    axes: Vec<(u64, u64)>,
    questions: Vec<Question>,
    points: Vec<Point>,
    played: u64,
    passed: u64,
    in_doubt: u64,
}

impl Sample {
    pub(crate) fn new(outline: &Outline) -> Self {
        let mut axes: Vec<_> = outline.sizes.iter().map(|&size| (size, 1)).collect();
        // Whole values of a path are left out, so that what remains is still a grid.
        let kept = |&(size, stride): &(u64, u64)| size.div_ceil(stride);
        while axes.iter().map(kept).product::<u64>() > MAX_POINTS {
            axes.iter_mut().max_by_key(|axis| kept(axis)).into_iter().for_each(|(_, stride)| *stride += 1);
        }
        let questions = [(&outline.questions.expectations, true), (&outline.questions.measures, false)]
            .into_iter()
            .flat_map(|(names, is_rate)| names.iter().map(move |name| Question { name: name.clone(), is_rate }));
        Self { axes, questions: questions.collect(), points: Vec::new(), played: 0, passed: 0, in_doubt: 0 }
    }

    /// Takes every row, in order.
    pub(crate) fn add(&mut self, row: &SweepRow) {
        let on_grid =
            |rest: u64, &(size, stride): &(u64, u64)| (rest % size).is_multiple_of(stride).then_some(rest / size);
        if self.axes.iter().rev().try_fold(self.played, on_grid).is_some() {
            let answers = row.answers.iter().map(|answer| answer.map(Estimate::from)).collect();
            self.points.push(Point {
                values: row.values.clone(),
                answers,
                runs: row.runs,
                passed: row.passed,
                role: None,
            });
        }
        self.played += 1;
        self.passed += u64::from(row.passed);
        self.in_doubt += u64::from(row.answers.iter().flatten().any(|answer| answer.is_in_doubt()));
    }

    pub(crate) fn headline(&self) -> Markup {
        let played = plural(self.played, "combination");
        html! {
            @if self.questions.iter().any(|question| question.is_rate) {
                (mark(self.passed > 0, &format!("Every expectation is met in {} of {played}", self.passed)))
            } @else {
                strong.mark { (played) ", and no expectation to judge" }
            }
            @if self.in_doubt > 0 { p.caution { "In " (plural(self.in_doubt, "combination")) " a rate is " (IN_DOUBT) "." } }
            @if (self.points.len() as u64) < self.played {
                p { "This page shows " (self.points.len()) " of the " (self.played) " combinations, evenly spaced. sweep.csv has them all." }
            }
        }
    }

    pub(crate) fn sections(&self, outline: &Outline) -> Vec<Section> {
        let paths = outline.paths.iter().map(String::as_str).collect();
        let all = Points { paths, questions: &self.questions, points: &self.points, legend: &outline.legend };
        let (mut sections, table) = match self.axes.len() {
            1 => (curves(&all, &Found::default()), all.folded_table()),
            2 => (heat_maps(&all), all.folded_table()),
            _ => (Vec::new(), all.table()),
        };
        sections.push(Section::new("Numbers", table));
        sections
    }
}
