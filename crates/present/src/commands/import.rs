//! `aggro import`.

use std::path::Path;

use aggro_data::{Code, Diagnostic};
use aggro_runner::import::{Chosen, Fight, Imported, UNKNOWABLE};
use aggro_runner::store::new_scenario::NewScenario;
use serde_json::json;

use super::new::announce;
use crate::output::{Forms, Output};
use crate::words;

/// `wanted` is the value of `--fight`, and `scenario` where the chosen fight goes.
pub fn present(log: &Path, wanted: Option<usize>, imported: &Imported, scenario: &NewScenario, forms: Forms) -> Output {
    let mut output = Output::new(forms);
    output.report(words::warnings(&imported.warnings(log)));
    list_fights(&imported.fights, &mut output);
    let Some(chosen) = &imported.chosen else {
        let (log, last) = (log.display(), imported.fights.len());
        let message = match wanted {
            Some(number) => format!("{log} has no fight {number}"),
            None => format!("{log} has {last} fights"),
        };
        let help = format!("choose one with `--fight N`, from 1 to {last}");
        return output.refuse(Diagnostic::error(Code::BadValue, None, message).help(help));
    };
    describe(chosen, &mut output);
    announce(scenario, &mut output);
    output
}

fn list_fights(fights: &[Fight], output: &mut Output) {
    let mut listed = Vec::new();
    for (number, Fight { name, line, milliseconds, won }) in (1..).zip(fights) {
        let seconds = *milliseconds as f64 / 1000.0;
        let result = won.map_or("", |won| if won { ", won" } else { ", lost" });
        output.say(format!("Fight {number}: {name}, {seconds:.1} s from line {line}{result}"));
        listed.push(json!({"number": number, "name": name, "line": line, "seconds": seconds, "won": won}));
    }
    output.field("fights", || listed.into());
}

fn describe(Chosen { number, members, creatures, rows, left_out, adjusted, .. }: &Chosen, output: &mut Output) {
    output.say(format!("Took fight {number}. Members: {members}, creatures: {creatures}, rows: {rows}"));
    output.field("fight", || json!(number));
    for (name, count) in [("members", members), ("creatures", creatures), ("rows", rows)] {
        output.field(name, || json!(count));
    }
    for (heading, name, tally) in [("Left out:", "left_out", left_out), ("Adjusted:", "adjusted", adjusted)] {
        if !tally.is_empty() {
            output.say(heading);
        }
        tally.iter().for_each(|(what, count)| output.say(format!("  {what}: {count}")));
        output.field(name, || tally.iter().map(|(what, count)| json!({"what": what, "count": count})).collect());
    }
    output.say("A log cannot tell:");
    UNKNOWABLE.iter().for_each(|what| output.say(format!("  {what}")));
    output.field("cannot_tell", || json!(UNKNOWABLE));
}
