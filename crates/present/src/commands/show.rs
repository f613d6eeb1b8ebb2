//! `aggro show`.

use aggro_data::{Location, Shown};
use serde_json::{Value, json};

use crate::output::{Forms, Output};

/// One long value should not push every comment off the screen.
const WIDEST_ALIGNED: usize = 60;

pub fn present(records: &[Shown], forms: Forms) -> Output {
    let mut output = Output::new(forms);
    for record in records {
        let widths = record.lines.iter().filter(|line| line.set_at.is_some()).map(|line| line.text.chars().count());
        let width = widths.filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0);
        for line in &record.lines {
            match &line.set_at {
                Some(place) => output.say(format!("{:width$}  // {place}", line.text)),
                None => output.say(&line.text),
            }
        }
    }
    output.field("records", || records.iter().map(to_json).collect());
    output
}

fn to_json(record: &Shown) -> Value {
    let fields = record.lines.iter().filter_map(|line| {
        let ((path, value), at) = (line.field.as_ref()?, line.set_at.as_ref());
        Some(json!({"path": path, "value": value, "file": at.map(Location::file), "line": at.map(Location::line)}))
    });
    json!({"registry": record.registry.folder(), "key": record.key, "fields": fields.collect::<Value>()})
}
