//! `aggro import`.

use std::fs::File;

use aggro_data::Diagnostic;
use aggro_runner::internal::import::{self, Chosen, Error, Fight, RECORDING_FILE, SCENARIO_FILE, UNKNOWABLE};
use serde_json::json;

use super::fresh_files;
use crate::arguments::Import;
use crate::terminal::{Finished, Status, Terminal};

pub(crate) fn import(arguments: &Import, terminal: &mut Terminal) -> Finished {
    let paths = [SCENARIO_FILE, RECORDING_FILE].map(|name| arguments.out.join(name));
    if let Some(error) = fresh_files::clash(&paths) {
        return terminal.refuse(error);
    }
    let log = arguments.log.display();
    let imported =
        match File::open(&arguments.log).map_err(Error::from).and_then(|file| import::import(file, arguments.fight)) {
            Ok(imported) => imported,
            Err(error) => {
                let code = match error {
                    Error::Unreadable(error) => {
                        return terminal.refuse(Diagnostic::unreadable(&arguments.log, &error, None));
                    }
                    Error::Limit { .. } => "limit",
                    Error::BadLine { .. } | Error::NoCombat => "bad-value",
                };
                return terminal.refuse(Diagnostic::error(code, None, format!("cannot import {log}: {error}")));
            }
        };
    terminal.report(imported.cut_line.map(|line| {
        Diagnostic::warning("cut-off", None, format!("the last line of {log}, line {line}, is cut off and left out"))
            .help("copy the log again once the game has written it; if the line is whole, end it with a line break")
    }));
    list_fights(&imported.fights, terminal);
    let Some(chosen) = imported.chosen else {
        let last = imported.fights.len();
        let message = match arguments.fight {
            Some(number) => format!("{log} has no fight {number}"),
            None => format!("{log} has {last} fights"),
        };
        let help = format!("choose one with `--fight N`, from 1 to {last}");
        return terminal.refuse(Diagnostic::error("bad-value", None, message).help(help));
    };
    fresh_files::write(&paths, [chosen.scenario.as_str(), &chosen.recording])?;
    describe(&chosen, terminal);
    fresh_files::announce(&paths, terminal);
    Ok(Status::Passed)
}

fn list_fights(fights: &[Fight], terminal: &mut Terminal) {
    let mut listed = Vec::new();
    for (number, Fight { name, line, milliseconds, won }) in (1..).zip(fights) {
        let seconds = *milliseconds as f64 / 1000.0;
        let result = won.map_or("", |won| if won { ", won" } else { ", lost" });
        terminal.say(format!("Fight {number}: {name}, {seconds:.1} s from line {line}{result}"));
        listed.push(json!({"number": number, "name": name, "line": line, "seconds": seconds, "won": won}));
    }
    terminal.field("fights", || listed.into());
}

fn describe(Chosen { number, members, creatures, rows, left_out, adjusted, .. }: &Chosen, terminal: &mut Terminal) {
    terminal.say(format!("Took fight {number}. Members: {members}, creatures: {creatures}, rows: {rows}"));
    terminal.field("fight", || json!(number));
    for (name, count) in [("members", members), ("creatures", creatures), ("rows", rows)] {
        terminal.field(name, || json!(count));
    }
    for (heading, name, tally) in [("Left out:", "left_out", left_out), ("Adjusted:", "adjusted", adjusted)] {
        if !tally.is_empty() {
            terminal.say(heading);
        }
        tally.iter().for_each(|(what, count)| terminal.say(format!("  {what}: {count}")));
        terminal.field(name, || tally.iter().map(|(what, count)| json!({"what": what, "count": count})).collect());
    }
    terminal.say("A log cannot tell:");
    UNKNOWABLE.iter().for_each(|what| terminal.say(format!("  {what}")));
    terminal.field("cannot_tell", || json!(UNKNOWABLE));
}
