//! Random scenarios as RON text, so that a failing case prints as a file that `aggro run` takes.
//!
//! A new field or effect is one more `ron!` in the list that it belongs to.

/// A strategy for the format string, with each name in it drawn from a strategy.
macro_rules! ron {
    ($text:literal $(, $name:ident in $strategy:expr)+ $(,)?) => {
        ($($strategy,)+).prop_map(|($($name,)+)| format!($text)).boxed()
    };
}

mod cast;
mod director;
mod script;

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

type Ron = BoxedStrategy<String>;

const SECONDS: u32 = 20;

/// The parts are open, so that a property can add to a scenario or take from it.
#[derive(Clone)]
pub struct Scenario {
    settings: String,
    definitions: Vec<String>,
    party: Vec<String>,
    pub creatures: Vec<String>,
    director: String,
    script: Vec<String>,
    pub inputs: Vec<String>,
    pub overheal_counts: bool,
    readings: String,
}

pub fn scenario() -> impl Strategy<Value = Scenario> {
    // Low tick rates keep runs short, and leave remainders in per-second rates.
    let settings =
        ron!("tick_rate: {rate}, seed: {seed}, sample: {sample}", rate in 2..=7, seed in 0..1000, sample in 0..=2);
    let readings = ron!(
        "challengers: {challengers}, positional_is_event: {positional}, downed_intensity_counts: {downed}",
        challengers in one_of(&["AnyEntry", "AnyEntry", "TopOnly"]), positional in any::<bool>(),
        downed in any::<bool>(),
    );
    let definitions =
        (cast::definitions(), director::definitions()).prop_map(|(cast, director)| [cast, director].concat());
    let lines = (vec(script::line(), 8..24), vec(script::input(), 0..5));
    (settings, definitions, cast::party(), cast::creatures(), director::setup(), lines, any::<bool>(), readings)
        .prop_map(|(settings, definitions, party, creatures, director, (script, inputs), overheal_counts, readings)| {
            Scenario { settings, definitions, party, creatures, director, script, inputs, overheal_counts, readings }
        })
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list = |items: &[String]| items.iter().map(|item| format!("        {item},\n")).collect::<String>();
        writeln!(f, "Scenario(\n    length: {SECONDS}, {},", self.settings)?;
        writeln!(f, "    rules: (overheal_counts: {}, {}),", self.overheal_counts, self.readings)?;
        writeln!(f, "    define: [\n{}    ],", list(&self.definitions))?;
        writeln!(f, "    party: {{\n{}    }},", list(&self.party))?;
        writeln!(f, "    creatures: {{\n{}    }},", list(&self.creatures))?;
        writeln!(f, "    directors: {{{}}},", self.director)?;
        writeln!(f, "    script: [\n{}{}    ],\n)", list(&self.script), list(&self.inputs))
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

/// Whole blocks, so that actors often stand exactly on an edge.
fn point(reach: i32) -> Ron {
    ron!("({x}, {y})", x in -reach..=reach, y in -reach..=reach)
}

fn range(least: u32, most: u32) -> Ron {
    (least..=most, least..=most).prop_map(|(a, b)| format!("({}, {})", a.min(b), a.max(b))).boxed()
}

fn number_or_range(least: u32, most: u32) -> Ron {
    prop_oneof![ron!("{number}", number in least..=most), range(least, most)].boxed()
}
