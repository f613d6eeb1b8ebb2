//! A record as RON, with a line for each field.

use crate::schema::Registry;
use crate::tree::{self, Node};

/// The last line ends in a comma.
pub(super) fn lines_of(record: &Node, registry: Registry) -> Vec<String> {
    let mut lines = Vec::new();
    add_lines(record, registry.record(), 0, &mut lines);
    lines
}

fn add_lines(node: &Node, lead: &str, depth: usize, lines: &mut Vec<String>) {
    let indent = "    ".repeat(depth);
    if node.fields().is_empty() {
        return lines.push(format!("{indent}{lead}{node},"));
    }
    let [open, close] = if node.is_record() { ['(', ')'] } else { ['{', '}'] };
    lines.push(format!("{indent}{lead}{open}"));
    for field in node.fields() {
        let name = if node.is_record() { field.name.clone() } else { tree::quoted(&field.name) };
        add_lines(&field.node, &format!("{name}: "), depth + 1, lines);
    }
    lines.push(format!("{indent}{close},"));
}
