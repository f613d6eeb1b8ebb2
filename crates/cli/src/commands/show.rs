//! `aggro show`.

use aggro_data::{Data, Location, Shown};
use serde_json::{Value, json};

use crate::arguments::Show;
use crate::terminal::{Finished, Status, Terminal};

/// One long value should not push every comment off the screen.
const WIDEST_ALIGNED: usize = 60;

pub(crate) fn show(arguments: &Show, terminal: &mut Terminal) -> Finished {
    let loaded = Data::open(&arguments.layers.data, &arguments.layers.overrides()).show(&arguments.key);
    let Some(records) = terminal.accept(loaded.without_lints()) else { return Ok(Status::Error) };
    for record in &records {
        let widths = record.lines.iter().filter(|line| line.set_at.is_some()).map(|line| line.text.chars().count());
        let width = widths.filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0);
        for line in &record.lines {
            match &line.set_at {
                Some(place) => terminal.say(format!("{:width$}  // {place}", line.text)),
                None => terminal.say(&line.text),
            }
        }
    }
    terminal.field("records", || records.iter().map(to_json).collect());
    Ok(Status::Passed)
}

fn to_json(record: &Shown) -> Value {
    let fields = record.lines.iter().filter_map(|line| {
        let ((path, value), at) = (line.field.as_ref()?, line.set_at.as_ref());
        Some(json!({"path": path, "value": value, "file": at.map(Location::file), "line": at.map(Location::line)}))
    });
    json!({"registry": record.registry, "key": record.key, "fields": fields.collect::<Value>()})
}
