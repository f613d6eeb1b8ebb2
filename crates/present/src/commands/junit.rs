//! `aggro test --junit`: a suite for each scenario, and a case for each expectation and snapshot of each variant.

use aggro_data::Diagnostic;
use aggro_runner::printable::printable;
use aggro_runner::store::snapshot::Comparison;
use aggro_runner::study::test::{TestPlan, TestVerdict, TestedScenario};
use quick_xml::escape::escape;

use super::test::{advice_on, present, say_snapshot};
use crate::output::{Forms, Item, Output};
use crate::words;

#[derive(Default)]
pub struct JUnit {
    suites: String,
    cases: Vec<Outcome>,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Passed,
    Failure,
    Error,
}

struct Case {
    name: String,
    outcome: Outcome,
    /// What the terminal prints of it.
    lines: Vec<String>,
}

impl JUnit {
    pub fn add(&mut self, plan: &TestPlan, tested: &TestedScenario) {
        let shown = present(plan, tested, Forms::default()).items;
        let diagnostics = shown.iter().filter_map(|item| if let Item::Diagnostic(it) = item { Some(it) } else { None });
        let (errors, warnings): (Vec<_>, Vec<_>) = diagnostics.partition(|diagnostic| diagnostic.is_error());
        let (cases, suite) = (cases(plan, tested, &errors), text(&tested.file.display().to_string()));
        let outcomes: Vec<_> = cases.iter().map(|case| case.outcome).collect();
        self.suites += &format!("  <testsuite name=\"{suite}\" {} skipped=\"0\">\n", counts(&outcomes));
        cases.iter().for_each(|case| self.suites += &case.xml(&suite));
        if !warnings.is_empty() {
            self.suites += &format!("    <system-err>{}</system-err>\n", lines(&rendered(&warnings)));
        }
        self.suites += "  </testsuite>\n";
        self.cases.extend(outcomes);
    }

    pub fn finish(self) -> String {
        let (counts, suites) = (counts(&self.cases), self.suites);
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"aggro\" {counts}>\n{suites}</testsuites>\n"
        )
    }
}

fn cases(plan: &TestPlan, tested: &TestedScenario, errors: &[&Diagnostic]) -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |name: String, passed: bool, say: &dyn Fn(&mut Output)| {
        let mut output = Output::default();
        say(&mut output);
        let lines = output.items.iter().filter_map(|item| if let Item::Line(it) = item { Some(it) } else { None });
        let lines = lines.map(|line| format!("{}{}", line.lead, line.rest).trim_end().to_owned()).collect();
        cases.push(Case { name, outcome: if passed { Outcome::Passed } else { Outcome::Failure }, lines });
    };
    if let Some(bad_stem) = &tested.bad_stem {
        add("snapshots".to_owned(), false, &|output| output.say(advice_on(bad_stem)));
    }
    for one in &tested.variants {
        for verdict in &one.summary.expectations {
            let say = |output: &mut Output| {
                words::say_verdicts(&one.variant, &one.summary, |it| it.name == verdict.name, output)
            };
            add(format!("{}: {}", one.variant.name, verdict.name), verdict.passed(), &say);
        }
        for compared @ (snapshot, comparison) in &one.snapshots {
            let passed = plan.accept || matches!(comparison, Comparison::Same);
            add(format!("{}: snapshot {}", one.variant.name, snapshot.name), passed, &|output| {
                say_snapshot(compared, plan.accept, output)
            });
        }
    }
    if tested.verdict == TestVerdict::CouldNotRun {
        cases.push(Case { name: "runs".to_owned(), outcome: Outcome::Error, lines: rendered(errors) });
    }
    cases
}

impl Case {
    /// `suite` has been escaped.
    fn xml(&self, suite: &str) -> String {
        let opening = format!("    <testcase classname=\"{suite}\" name=\"{}\"", text(&self.name));
        let Some(first) = self.lines.first() else { return opening + "/>\n" };
        let (message, all) = (text(first), lines(&self.lines));
        let body = match self.outcome {
            Outcome::Passed => format!("<system-out>{all}</system-out>"),
            Outcome::Failure => format!("<failure message=\"{message}\">{all}</failure>"),
            Outcome::Error => format!("<error message=\"{message}\">{all}</error>"),
        };
        format!("{opening}>\n      {body}\n    </testcase>\n")
    }
}

fn counts(outcomes: &[Outcome]) -> String {
    let count = |wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count();
    format!(
        "tests=\"{}\" failures=\"{}\" errors=\"{}\"",
        outcomes.len(),
        count(Outcome::Failure),
        count(Outcome::Error)
    )
}

fn rendered(diagnostics: &[&Diagnostic]) -> Vec<String> {
    let texts = diagnostics.iter().map(|it| anstream::adapter::strip_str(&words::render_diagnostic(it)).to_string());
    texts.flat_map(|text| text.lines().map(str::to_owned).collect::<Vec<_>>()).collect()
}

fn lines(lines: &[String]) -> String {
    lines.iter().map(|line| text(line)).collect::<Vec<_>>().join("\n")
}

/// XML cannot hold control characters, nor U+FFFE and U+FFFF, even escaped.
fn text(line: &str) -> String {
    escape(&printable(line).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")).into_owned()
}
