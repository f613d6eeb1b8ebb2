//! Putting a value into RON text, in the layout that the text has.

use std::sync::Arc;

use super::Splice;
use crate::sheet::heading::{Holder, Step};
use crate::tree::{self, Field, Node, Value};

/// Makes `written` have what `wanted` has at the end of `steps`. `written` was read from `text`.
pub(super) fn put(text: &str, written: &Node, steps: &[Step], wanted: &Node) -> Option<Vec<Splice>> {
    let replacement = |node: &Node| Some(vec![Splice { range: written.span.range(), text: node.to_string() }]);
    let Some((step, rest)) = steps.split_first() else { return replacement(wanted) };
    match (part(written, step), &written.value) {
        (Some(inner), _) => put(text, inner, rest, part(wanted, step)?),
        (None, Value::Record(..) | Value::Map(_)) => {
            let patch = patch(steps, wanted)?;
            Some(append(text, written, patch.fields().first()?))
        }
        // A `None`, or a short form such as `tag: "key"`.
        _ => replacement(wanted),
    }
}

/// Takes an entry out of a map, and puts `entry` at the end in its stead. `None` if it is not there, or is the last.
pub(super) fn move_to_end(text: &str, map: &Node, entry: &Field) -> Option<Vec<Splice>> {
    let old = map.fields().split_last()?.1.iter().find(|old| old.name == entry.name)?;
    let comma = text.len() - tree::after_space(&text[end_of(text, old, map)..]).len();
    let mut range = old.span.start as usize..comma + 1;
    let line = line_start(text, range.start)..range.end + text[range.end..].find('\n').map_or(0, |end| end + 1);
    if text[line.clone()].trim() == &text[range.clone()] {
        range = line;
    }
    let mut splices = append(text, map, entry);
    splices.push(Splice { range, text: String::new() });
    Some(splices)
}

pub(super) fn at<'a>(node: &'a Node, steps: &[Step]) -> Option<&'a Node> {
    steps.iter().try_fold(node, part)
}

fn part<'a>(node: &'a Node, step: &Step) -> Option<&'a Node> {
    match step.within.is_by_name() {
        true => node.fields().iter().find(|field| field.name == step.name).map(|field| &field.node),
        false => node.items().get(step.name.parse::<usize>().ok()?),
    }
}

/// The steps that a patch can take. Lists and pairs are replaced whole, so it ends at the first of those.
pub(super) fn by_name(steps: &[Step]) -> &[Step] {
    &steps[..steps.iter().take_while(|step| step.within.is_by_name()).count()]
}

/// A patch that brings in what `wanted` has at the end of `steps`.
fn patch(steps: &[Step], wanted: &Node) -> Option<Node> {
    Some(nested(by_name(steps), at(wanted, by_name(steps))?.clone()))
}

/// A tree with nothing but `node` at the end of `steps`, which are all by name.
pub(super) fn nested(steps: &[Step], node: Node) -> Node {
    steps.iter().rfold(node, |node, step| {
        let (span, fields) = (node.span, Arc::new(vec![Field { name: step.name.clone(), span: node.span, node }]));
        Node { span, value: if step.within == Holder::Map { Value::Map(fields) } else { Value::Record(None, fields) } }
    })
}

/// Adds a field to a record, or an entry to a map. It gets a line of its own if the closing bracket has one.
fn append(text: &str, holder: &Node, new: &Field) -> Vec<Splice> {
    let insertion = |at: usize, text: String| Splice { range: at..at, text };
    let name = if holder.is_record() { new.name.clone() } else { tree::quoted(&new.name) };
    let (entry, close) = (format!("{name}: {}", new.node), holder.span.end as usize - 1);
    let Some(last) = holder.fields().last() else { return vec![insertion(close, entry)] };
    let (end, closing_line) = (end_of(text, last, holder), line_start(text, close));
    if closing_line <= end || !text[closing_line..close].trim().is_empty() {
        return vec![insertion(end, format!(", {entry}"))];
    }
    let line = &text[line_start(text, last.span.start as usize)..];
    let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
    let comma = if tree::after_space(&text[end..]).starts_with(',') { "" } else { "," };
    vec![insertion(end, comma.to_owned()), insertion(closing_line, format!("{indent}{entry},\n"))]
}

/// Where a field of `holder` ends. The span of its value leaves out the bracket of a `Some(…)` round it.
fn end_of(text: &str, field: &Field, holder: &Node) -> usize {
    let (mut end, inside) = (field.node.span.end as usize, &text[..holder.span.end as usize - 1]);
    while let Some(rest) = tree::after_space(&inside[end..]).strip_prefix(')') {
        end = inside.len() - rest.len();
    }
    end
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |end| end + 1)
}
