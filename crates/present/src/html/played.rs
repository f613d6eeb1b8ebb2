//! What was played. A page is mailed to people who never saw its command.

use aggro_runner::play::load::Variant;
use aggro_runner::store::outline::Particulars;
use maud::{Markup, html};

use crate::words::grouped;

const VERSION: &str = "aggro";
const RUNS: &str = "Runs";

/// Each heading, with its values.
#[derive(Default)]
pub(crate) struct Played(Vec<(String, Vec<String>)>);

impl Played {
    pub(crate) fn of<'a>(variants: impl IntoIterator<Item = &'a Variant>) -> Self {
        let mut played = Self::default();
        for variant @ Variant { file, name, encounter, settings, .. } in variants {
            let runs = settings.only_run.map_or_else(|| grouped(variant.run_count()), |run| format!("only run {run}"));
            let sets = settings.overrides.iter().filter(|it| it.flag == "--set").map(|it| &it.text);
            played = played.with("File", [file.display()]).with("Variant", [name]).with("Seed", [encounter.seed]);
            played = played.with(RUNS, [runs]).with("--set", sets);
            played = played.with("--data", settings.data.iter().map(|folder| folder.display()));
        }
        played.with(VERSION, [env!("CARGO_PKG_VERSION")])
    }

    /// `runs` says how many each combination had.
    pub(crate) fn of_sweep(Particulars { scenario, aggro, flags, seed, data }: &Particulars, runs: &str) -> Self {
        let flag = |name| flags.get(name).into_iter().flatten();
        let seed = seed.map(|seed| seed.to_string()).or_else(|| flag("--seed").next().cloned());
        let played = Self::default().with("File", [scenario]).with("Variant", flag("--variant"));
        let played = played.with("Seed", [seed.as_deref().unwrap_or("the scenario's own")]).with(RUNS, [runs]);
        let played =
            ["--run", "--set", "--vary"].into_iter().fold(played, |played, name| played.with(name, flag(name)));
        played.with("--data", data).with(VERSION, [aggro])
    }

    /// Adds those of the values that the heading does not have yet.
    pub(crate) fn with(mut self, heading: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        let place = self.0.iter().position(|(known, _)| known == heading).unwrap_or(self.0.len());
        if place == self.0.len() {
            self.0.push((heading.to_owned(), Vec::new()));
        }
        for value in values.into_iter().map(|value| value.to_string()) {
            if !self.0[place].1.contains(&value) {
                self.0[place].1.push(value);
            }
        }
        self
    }

    /// For a command that plays another number of runs than its variants ask for.
    pub(crate) fn with_runs(mut self, runs: u64) -> Self {
        self.0.iter_mut().filter(|(heading, _)| heading == RUNS).for_each(|(_, values)| *values = vec![grouped(runs)]);
        self
    }

    pub(crate) fn markup(&self) -> Markup {
        let mut facts: Vec<_> = self.0.iter().filter(|(_, values)| !values.is_empty()).collect();
        facts.sort_by_key(|(heading, _)| heading == VERSION);
        html! {
            dl.played aria-label="What was played" {
                @for (heading, values) in facts {
                    @if heading.starts_with("--") {
                        @for value in values { div.flag { dt { (heading) } " " dd { (value) } } }
                    } @else {
                        div { dt { (heading) } " " dd { (values.join(", ")) } }
                    }
                }
            }
        }
    }
}
