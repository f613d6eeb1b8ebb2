//! The record of a scenario, with its map, directors, expectations and measures.

use serde::de::IgnoredAny;

use super::action::ScriptLine;
use super::describe::{Described, Shape};
use super::effect::Input;
use super::numbers::unit::*;
use super::numbers::{Num, Range};
use super::spanned::At;
use super::values::{DirectorKey, Map, Spot, Text, condition, file_path, formula, name, names, or_empty};
use super::var::Var;

pub(crate) type NamedPoints = Map<(Num<Coordinate>, Num<Coordinate>)>;

record! {
    /// `A` is what an actor is decoded into. The fields that start with `_` are used up while the layers are read.
    struct Scenario<A> as "Scenario" {
        /// A line that describes the scenario. It is printed above the results.
        about: Option<String>,
        /// Another scenario file to build on.
        #[serde(rename = "extends")]
        _extends: Option<String> => holds(file_path),
        /// How long the fight lasts, up to 24 hours.
        length: Option<Num<Length>> => required(),
        /// How many ticks a second of the fight is played in.
        tick_rate: Num<Rate> => default("20"),
        /// Another seed gives other dice.
        seed: Num<U64> => default("1"),
        /// How often the fight is played, each time with new dice. The first is called run 0.
        runs: Num<Runs> => default("1"),
        /// The time between rows of the traces. With 0 there is a row for every tick.
        sample: Num<Seconds> => default("1"),
        /// The data folders to read.
        #[serde(rename = "data")]
        _data: Vec<String> => default("[]").holds(|| Shape::List(file_path)),
        /// Data records that are kept in this file, each with its name in front: `[Tag(id: "my:mark")]`.
        #[serde(rename = "define")]
        _define: Vec<IgnoredAny> => default("[]").holds(|| Shape::Definitions),
        /// Changes to values of this scenario or of its data: `{"party.mage.health": 80}`.
        #[serde(rename = "set")]
        _set: Option<IgnoredAny>,
        /// Names for numbers: `{"gap": 2.5}`. Formulas and conditions read them, and the path `params.gap` changes one.
        params: Map<Num<Quantity>> => default("{}"),
        /// Numbers that change during the fight, such as its phase, each under a name of your choosing.
        vars: Map<At<Var>> => default("{}"),
        /// Switches for games that read the rules in another way.
        rules: Readings => default("()"),
        /// The walls, and names for places.
        #[serde(rename = "map")]
        _map: Option<IgnoredAny> => otherwise("open ground").holds(MapRecord::shape),
        /// The party's members, each under a name of your choosing. There may be up to 256.
        party: Map<A> => default("{}"),
        /// The creatures that are there from the start, each under a name of your choosing.
        creatures: Map<A> => default("{}"),
        /// The directors, each under a name of your choosing.
        directors: Map<At<DirectorUse>> => default("{}"),
        /// Things that happen at set times, or when a condition turns true.
        #[serde(deserialize_with = "or_empty")]
        script: Vec<At<ScriptLine>> => default("[]"),
        /// More lines, which go after the `script`. With `extends`, they are added to the parent's.
        #[serde(deserialize_with = "or_empty")]
        also: Vec<At<ScriptLine>> => default("[]"),
        /// A CSV file of further lines, such as a playtest's.
        #[serde(rename = "recording")]
        _recording: Option<String> => holds(file_path),
        /// What you intend to happen. Each expectation passes or fails.
        #[serde(deserialize_with = "or_empty")]
        expect: Vec<At<Expectation>> => default("[]"),
        /// Numbers to report, each under a name of your choosing.
        #[serde(deserialize_with = "or_empty")]
        measure: Map<At<Measure>> => default("{}"),
        /// Numbers to draw over a batch, each under a name of your choosing.
        #[serde(deserialize_with = "or_empty")]
        plot: Map<At<Plot>> => default("{}"),
        /// A run ends early, on the first tick on which this holds.
        stop_when: Option<Text> => holds(condition),
        /// What `aggro probe` counts as a win and as a cheat.
        probe: Option<ProbeRecord>,
        /// Other versions of the scenario to play beside it. Each has a name, and changes that are written as in `set`.
        #[serde(rename = "variants")]
        _variants: Option<Map<IgnoredAny>>,
    }

    struct MapRecord as "map" {
        /// Texts that draw the map, with one character for each block. The first row is y = 0, and the first column x =
        /// 0.
        rows: Option<At<Vec<Text>>>,
        /// A map from Tiled (`.tmx`, `.tmj`) or LDtk (`.ldtk`). A file with any other ending is read as a Moving AI
        /// `.map` file.
        file: Option<Text> => holds(file_path),
        /// Tiled and LDtk only: the layer that holds the walls.
        walls: Option<Text> => otherwise("the only layer, or the one called `walls`, `collision` or `collisions`"),
        /// LDtk only: the level. In a project of several worlds, write `"World/Level"`.
        level: Option<Text> => otherwise("the only level"),
        /// Names for points: `{"door": (3, 4)}`. Such a name can be written wherever a point can. A map with nothing but
        /// these is open ground.
        places: NamedPoints => default("{}"),
    }

    struct Readings as "rules" {
        /// The threat that one point of damage makes. Healing makes the profile's `heal_factor` of this (T1, T2).
        threat_per_point: Num<ThreatSize> => default("1000"),
        /// Which entries may take the creature from its target (T6).
        challengers: Challengers => default("AnyEntry"),
        /// With `true`, the whole of a heal makes threat, even the part that goes beyond full health (T2).
        overheal_counts: bool => default("false"),
        /// With `false`, threat from standing in front of a creature does not keep a member's threat from decaying (T4,
        /// T7).
        positional_is_event: bool => default("true"),
        /// With `false`, only standing members count when a director looks for the highest intensity (D2).
        downed_intensity_counts: bool => default("true"),
        /// With `true`, every threat table has room for the whole party, whatever its `max_entries` (T8).
        everyone_fits: bool => default("false"),
        /// With `true`, the pulses on a creature end when it starts to evade (T11).
        evade_ends_pulses: bool => default("false"),
    }

    struct ProbeRecord as "probe" {
        /// A run is won if this holds at its end.
        win: Option<Text> => otherwise("[worked out from honest play](probe.md#what-counts)").holds(condition),
        /// More signs of an exploit, each under a name of your choosing. A way of playing shows one if it wins, and the
        /// condition holds at the end of 80 % of the runs.
        cheats: Map<Text> => default("{}").holds(|| Shape::Map(condition)),
        /// The signs that you intend, and that are not reported: `["sidelined"]`.
        allow: Vec<Text> => default("[]"),
        /// The members or groups that play as they are written.
        fixed: Vec<Text> => default("[]").holds(names),
    }

    struct DirectorUse as "director" {
        /// The director's record, which says how it paces the fight.
        def: Option<DirectorKey> => required(),
        /// When the director starts. With `None`, it waits for a script line with `input: Start`.
        start: Option<Num<Seconds>> => default("0"),
        /// A group whose creatures count as the director's own, besides those that it spawns. It may be `None`.
        owns: Option<Text> => default(r#""creatures""#).holds(name),
        /// The spots where its creatures can appear, each under a name of your choosing.
        spawners: Map<Spawner> => default("{}"),
    }

    struct Spawner as "spawner" {
        /// Where the creatures appear.
        pos: At<Spot>,
        /// With `true`, the spawner counts as hidden from the party, whatever the map shows. Without a map it must be
        /// `true`, because open ground hides nothing.
        covered: At<bool> => default("false"),
    }

    struct Expectation as "expectation" {
        /// What the results call this expectation. It may be any line of text.
        name: Option<Text> => otherwise("`expect.0` for the first, and so on"),
        /// The time at which `that` must hold.
        at: Option<Num<Seconds>>,
        /// Passes if this holds at the time `at`.
        that: Option<Text> => holds(condition),
        /// Passes if this holds on the last tick.
        at_end: Option<Text> => holds(condition),
        /// Passes if this holds on every tick.
        always: Option<Text> => holds(condition),
        /// Passes if this holds on no tick.
        never: Option<Text> => holds(condition),
        /// Passes if this holds on at least one tick.
        eventually: Option<Text> => holds(condition),
        /// Passes if, every time that this turns true, `then` follows in time.
        after: Option<Text> => holds(condition),
        /// With `after`: how soon `then` must follow.
        within: Option<Num<Seconds>>,
        /// With `after`: what must follow.
        then: Option<Text> => holds(condition),
        /// With `after`: how long `then` must last without a break.
        holds_for: Option<Num<Seconds>> => otherwise("0"),
        /// Ticks before this time are not judged. Not with `that` or `at_end`.
        from: Option<Num<Seconds>> => otherwise("0"),
        /// Ticks after this time are not judged. Not with `that` or `at_end`.
        until: Option<Num<Seconds>> => otherwise("the end"),
        /// The least share of the runs that must pass, such as `0.95`. With a pair such as `(0.4, 0.6)`, between 40 %
        /// and 60 % of the runs must pass. Unlike other ranges, this one is not rolled.
        in_runs: Range<Share> => default("1"),
        /// The variants that this expectation applies to, such as `["base", "late"]`.
        only: Option<At<Vec<Text>>> => otherwise("all of them").holds(names),
    }

    struct Measure as "measure" {
        /// Reports this number's value on the last tick that counts.
        at_end: Option<Text> => holds(formula),
        /// Reports this number's highest value.
        max: Option<Text> => holds(formula),
        /// Reports this number's lowest value.
        min: Option<Text> => holds(formula),
        /// Reports this number's average over the ticks that count.
        mean: Option<Text> => holds(formula),
        /// Reports the time at which this first held. It is blank if it never did.
        first: Option<Text> => holds(condition),
        /// Reports the share of the ticks on which this held.
        share: Option<Text> => holds(condition),
        /// Reports for how many seconds this held in all.
        seconds: Option<Text> => holds(condition),
        /// Reports the longest time for which this held without a break, in seconds.
        longest: Option<Text> => holds(condition),
        /// Reports how often this turned true.
        times: Option<Text> => holds(condition),
        /// Ticks before this time do not count.
        from: Option<Num<Seconds>> => otherwise("0"),
        /// Ticks after this time do not count.
        until: Option<Num<Seconds>> => otherwise("the end"),
        /// Only the ticks on which this holds count.
        when: Option<Text> => holds(condition),
    }

    struct Plot as "plot" {
        /// The number to draw.
        y: Option<Text> => required().holds(formula),
        /// The number to draw it against.
        x: Option<Text> => otherwise("`time`").holds(formula),
    }
}

choice! {
    enum Challengers {
        /// Any entry that clears its margin may take the creature.
        AnyEntry,
        /// Only the highest entry may take the creature. In the example of T6, the tank then keeps it.
        TopOnly,
    }
}

impl<A> Scenario<A> {
    /// The lines of `script`, and then those of `also`.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &At<ScriptLine>> {
        self.script.iter().chain(&self.also)
    }

    /// Whether a line's `TriggerWave` names this spawner, which is then used whether or not it is valid.
    pub(crate) fn names_spawner(&self, director: &str, spawner: &str) -> bool {
        let lines = self.lines().filter(|line| line.who.as_ref().is_some_and(|who| who.value == director));
        let mut inputs =
            lines.flat_map(|line| line.effects.with_sequels()).filter_map(|effects| effects.input.as_deref());
        inputs.any(|input| matches!(input, Input::TriggerWave(.., Some(named)) if named.value == spawner))
    }
}
