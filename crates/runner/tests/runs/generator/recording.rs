//! A short recording. Its rows are kept in the scenario as comments, so that a failing case still prints as one text.

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Ron, SECONDS, fixed, one_of};

pub const FILE: &str = "played.csv";
const MARK: &str = "    // played.csv: ";

/// The scenario's field `recording`, or nothing.
pub fn field() -> Ron {
    let what = one_of(&[
        "ogre,tank,saw_target,",
        "ogre,healer,saw_target,",
        "troll,,saw_target,",
        "tank,ogre,damage,7",
        "ogre,healer,damage,9",
        "healer,tank,heal,5",
        "healer,troll,taunt,2",
    ]);
    let row = ron!("{MARK}{second}.5,{what}\n", second in 0..SECONDS, what in what);
    let rows = vec(row, 1..8).prop_map(|rows| rows.concat());
    prop_oneof![fixed(""), ron!("\n{rows}    recording: {FILE:?},", rows in rows)].boxed()
}

/// The text of the file, from the comments of a scenario.
pub fn extract(scenario: &str) -> String {
    let rows = scenario.lines().filter_map(|line| line.strip_prefix(MARK));
    ["time,who,on,effect,value"].into_iter().chain(rows).map(|row| format!("{row}\n")).collect()
}
