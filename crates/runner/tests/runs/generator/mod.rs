//! Random scenarios as RON text, so that a failing case prints as a file that `aggro run` takes.
//!
//! A new field or effect is one more `ron!` in the list that it belongs to. `skipping.rs` fails until every field of an
//! action, and every effect, property, function and way of moving, is in one of them.

/// A strategy for the format string, with each name in it drawn from a strategy.
macro_rules! ron {
    ($text:literal $(, $name:ident in $strategy:expr)+ $(,)?) => {
        ($($strategy,)+).prop_map(|($($name,)+)| format!($text)).boxed()
    };
}

mod abilities;
mod cast;
mod director;
pub mod ground;
mod journey;
mod mechanics;
mod questions;
mod recording;
mod script;

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use ground::{Rows, point};

pub use abilities::{LONGEST_BUSY_SECS, TOKEN_ABILITY};
pub use mechanics::scenario_with_mechanics;

type Ron = BoxedStrategy<String>;

const SECONDS: u32 = 20;

pub const SCENARIO_FILE: &str = "generated.ron";

/// The name and the text of each file that a generated scenario is made of.
pub fn files_of(scenario: &str) -> [(&'static str, String); 2] {
    [(SCENARIO_FILE, scenario.to_owned()), (recording::FILE, recording::extract(scenario))]
}

/// The parts are open, so that a property can add to a scenario or take from it.
#[derive(Clone)]
pub struct Scenario {
    settings: String,
    pub definitions: Vec<String>,
    party: Vec<String>,
    pub creatures: Vec<String>,
    director: String,
    pub map: Option<Rows>,
    pub script: Vec<String>,
    pub inputs: Vec<String>,
    pub overheal_counts: bool,
    readings: String,
    /// Its expectations, measures and `stop_when`.
    pub questions: String,
    further_fields: String,
    /// The entries of its `set`, each with its comma.
    pub changes: Vec<String>,
}

pub fn scenario() -> impl Strategy<Value = Scenario> {
    scenario_of(abilities::of_a_creature(), prop::option::weighted(0.4, ground::arena()))
}

pub fn scenario_on_a_map() -> impl Strategy<Value = Scenario> {
    scenario_of(abilities::of_a_creature(), ground::arena().prop_map(Some))
}

/// The party keeps its abilities, which come before step 4.
pub fn scenario_without_creature_abilities() -> impl Strategy<Value = Scenario> {
    scenario_of(fixed(""), prop::option::weighted(0.4, ground::arena()))
}

/// With questions to answer, and mostly calm enough to have ticks on which nothing happens.
pub fn scenario_with_lulls() -> impl Strategy<Value = Scenario> {
    let mostly = |change| prop_oneof![5 => fixed(change), 1 => fixed("")].boxed();
    let changes = vec![
        ron!(r#""tick_rate": {rate}, "sample": {sample},"#, rate in one_of(&["1", "7", "20", "20"]), sample in 0..8),
        fixed(r#""length": 35,"#),
        mostly(r#""party.*.moves": Stay,"#),
        mostly(r#""creatures.*.moves": Chase, "creatures.*.speed": 9,"#),
        mostly(r#""t:ghoul.speed": 9, "t:rat.speed": 9, "t:stalker.speed": 9,"#),
        mostly(r#""t:ghoul.moves": Chase, "t:rat.moves": Chase, "t:stalker.moves": Chase,"#),
        mostly(r#""t:first.leash.radius": 60, "t:second.leash.radius": 60,"#),
        mostly(r#""party.*.lag": 1.7, "creatures.*.lag": (1, 4), "t:ghoul.lag": 3, "t:rat.lag": 3,"#),
        mostly(r#""t:first.decay.per_sec_fraction": 0.01, "t:second.decay.after_secs_without_event": 9,"#),
        mostly(r#""t:pool.capacity": 9,"#),
        one_of(&["", r#""directors.crypt.start": None,"#]),
        one_of(&["", r#""t:first.positional.rate_per_sec": 15, "t:second.switch.melee_ratio": 1.3,"#]),
        one_of(&["", r#""t:director.budget.refill_per_sec": 0.1,"#]),
        one_of(&[
            "",
            r#""party.*.start": 99,"#,
            r#""party.*.does.strike.cooldown": (3, 9), "party.*.does.trick.cooldown": 14,"#,
        ]),
        prop_oneof![fixed(""), ron!(r#""creatures.*.does.curse.when": {when:?},"#, when in questions::condition())]
            .boxed(),
    ];
    let watchers = vec(script::watcher(questions::condition()), 0..2);
    let (medleys, recording) = (vec(script::medley(), 0..3), recording::field());
    let does = prop_oneof![abilities::of_a_creature(), fixed(r#""curse": (damage: 1, cooldown: 6)"#)].boxed();
    let map = prop::option::weighted(0.3, ground::arena());
    (scenario_of(does, map), 1..12usize, watchers, questions::fields(), changes, medleys, recording).prop_map(
        |(mut scenario, lines, watchers, questions, changes, medleys, recording)| {
            scenario.further_fields = format!("\n    {questions},{recording}");
            scenario.changes = changes;
            scenario.questions = questions;
            scenario.script.truncate(lines);
            scenario.script.extend(watchers.into_iter().chain(medleys));
            scenario
        },
    )
}

fn scenario_of(does: Ron, map: impl Strategy<Value = Option<Rows>>) -> impl Strategy<Value = Scenario> {
    // Low tick rates keep runs short, and leave remainders in per-second rates.
    let settings =
        ron!("tick_rate: {rate}, seed: {seed}, sample: {sample}", rate in 2..=7, seed in 0..1000, sample in 0..=2);
    let readings = ron!(
        "challengers: {challengers}, positional_is_event: {positional}, downed_intensity_counts: {downed}",
        challengers in one_of(&["AnyEntry", "AnyEntry", "TopOnly"]), positional in any::<bool>(),
        downed in any::<bool>(),
    );
    let definitions =
        (cast::definitions(&does), director::definitions()).prop_map(|(cast, director)| [cast, director].concat());
    let lines = (vec(script::line(), 8..24), vec(script::input(), 0..5));
    (
        settings,
        definitions,
        cast::party(),
        cast::creatures(&does),
        (director::setup(), map),
        lines,
        any::<bool>(),
        readings,
    )
        .prop_map(
            |(
                settings,
                definitions,
                party,
                creatures,
                (director, map),
                (script, inputs),
                overheal_counts,
                readings,
            )| {
                Scenario {
                    settings,
                    definitions,
                    party,
                    creatures,
                    director,
                    map,
                    script,
                    inputs,
                    overheal_counts,
                    readings,
                    questions: String::new(),
                    further_fields: String::new(),
                    changes: Vec::new(),
                }
            },
        )
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = String::new();
        self.write_fields(&mut fields)?;
        writeln!(f, "Scenario(\n{})", ground::lay_out(&fields, self.map.as_ref()))
    }
}

impl Scenario {
    fn write_fields(&self, f: &mut impl fmt::Write) -> fmt::Result {
        let list = |items: &[String]| items.iter().map(|item| format!("        {item},\n")).collect::<String>();
        writeln!(f, "    length: {SECONDS}, {},", self.settings)?;
        writeln!(f, "    rules: (overheal_counts: {}, {}),", self.overheal_counts, self.readings)?;
        writeln!(f, "    define: [\n{}    ],", list(&self.definitions))?;
        writeln!(f, "    party: {{\n{}    }},", list(&self.party))?;
        writeln!(f, "    creatures: {{\n{}    }},", list(&self.creatures))?;
        writeln!(f, "    directors: {{{}}},{}", self.director, self.further_fields)?;
        writeln!(f, "    set: {{\n        {}\n    }},", self.changes.join("\n        "))?;
        writeln!(f, "    script: [\n{}{}    ],", list(&self.script), list(&self.inputs))
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn one_of(texts: &'static [&'static str]) -> Ron {
    select(texts).prop_map(str::to_owned).boxed()
}

fn fixed(text: &str) -> Ron {
    Just(text.to_owned()).boxed()
}

fn range(least: u32, most: u32) -> Ron {
    (least..=most, least..=most).prop_map(|(a, b)| format!("({}, {})", a.min(b), a.max(b))).boxed()
}

fn number_or_range(least: u32, most: u32) -> Ron {
    prop_oneof![ron!("{number}", number in least..=most), range(least, most)].boxed()
}
