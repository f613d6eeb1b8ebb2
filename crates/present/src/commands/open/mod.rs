//! `aggro open`: what the terminal is told, and what the workbench's page is sent. `types.js` in the workbench's assets
//! describes those values from the page's side. None of them is promised.

pub mod results;
pub mod saving;
pub mod scenario;
pub mod searches;

use aggro_data::Diagnostic;
use aggro_runner::halt::Halt;
use maud::html;
use serde_json::{Value, json};

use crate::html::{replay, warnings};
use crate::output::{Item, Output};
use crate::words;

pub fn present(address: &str) -> Output {
    let mut output = Output::default();
    output.say(format!("The workbench is at {address}"));
    output.say("Leave this running while you use it. Ctrl-C stops it.");
    output
}

/// The elements of the replay, with a box for the run's number.
pub fn player() -> String {
    let choices = html! { label { "Run " input.run type="text" inputmode="numeric" size="4" autocomplete="off"; } };
    replay::player(choices).into_string()
}

/// Why a request could not be met. `knob` is the path of the value that is to blame, if one is.
pub fn refusal(halt: &Halt) -> Value {
    let mut errors = words::halt(halt);
    errors.retain(Diagnostic::is_error);
    let settings = errors.iter().filter_map(|error| error.at.as_ref()).filter(|at| at.file() == "--set");
    let knob = settings.filter_map(|at| Some(at.excerpt().0.split_once('=')?.0)).next();
    let message = errors.first().map(|error| {
        let parts = [Some(&error.message), error.label.as_ref()].into_iter().flatten();
        parts.cloned().collect::<Vec<_>>().join(": ")
    });
    json!({"html": warnings::list(&errors).into_string(), "message": message.unwrap_or_else(|| halt.to_string()), "knob": knob})
}

/// A command's prose, as one text.
pub fn text_of(output: &Output) -> String {
    let lines = output.items.iter().filter_map(|item| match item {
        Item::Line(line) => Some(line.text()),
        Item::Diagnostic(diagnostic) if diagnostic.is_error() => Some(format!("{}.", diagnostic.message)),
        Item::Diagnostic(_) | Item::FileNotice(_) => None,
    });
    lines.collect::<Vec<_>>().join("\n")
}
