//! Putting a value into a sheet's row, written as the sheet writes its other values.

use rust_decimal::Decimal;

use super::{Splice, ron};
use crate::diagnostic::Problems;
use crate::location::Span;
use crate::schema::Registry;
use crate::sheet::heading::{Heading, Step};
use crate::sheet::{Grid, cell};
use crate::tree::{self, Node};

/// Makes the row whose `id` is at `key` have what the record `wanted` has at the end of `steps`.
pub(super) fn put(text: &str, key: Span, registry: Registry, steps: &[Step], wanted: &Node) -> Option<Vec<Splice>> {
    let grid = Grid::read(text, key).ok()?;
    let row = grid.rows.iter().find(|row| row.iter().any(|cell| cell.span.is_same_text(key)))?;
    let heading_of = |text: &str| Heading::read(text, key, registry.info()).ok();
    let headings: Vec<_> = grid.header.iter().map(|cell| heading_of(&cell.text)).collect();
    let columns = || headings.iter().enumerate().filter_map(|(place, heading)| Some((place, heading.as_ref()?)));
    let is_filled = |place: usize| row.get(place).is_some_and(|cell| !cell.text.is_empty());
    let (style, mut splices) = (Style::of(&grid), Vec::new());

    let (place, content) =
        match columns().find(|(place, heading)| is_filled(*place) && steps.starts_with(&heading.steps)) {
            Some((place, heading)) => (place, style.changed(&row[place].text, heading, steps, wanted)?),
            None => {
                let path = ron::by_name(steps).iter().map(|step| step.name.as_str()).collect::<Vec<_>>().join(".");
                let heading = heading_of(&path)?;
                let place = columns().find(|(_, known)| known.steps == heading.steps).map(|(place, _)| place);
                if place.is_none() {
                    splices.push(style.after(grid.header.last()?.span, 1, &path));
                }
                (place.unwrap_or(headings.len()), style.whole(ron::at(wanted, &heading.steps)?, &heading))
            }
        };
    splices.push(match row.get(place) {
        Some(cell) => {
            let (old, start) = (&text[cell.span.range()], cell.span.start as usize);
            let range = start + (old.len() - old.trim_start().len())
                ..start + old.trim_end().len().max(old.len() - old.trim_start().len());
            let text = style.quoted(&content, old.starts_with('"'));
            // A quote counts only at the very start of a cell.
            Splice { range: if text.starts_with('"') { cell.span.range() } else { range }, text }
        }
        None => style.after(row.last()?.span, place + 1 - row.len(), &content),
    });
    Some(splices)
}

struct Style {
    separator: char,
    has_decimal_commas: bool,
}

impl Style {
    fn of(grid: &Grid) -> Self {
        let has_decimals_with = |sign: char| {
            let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
            let read = grid
                .rows
                .iter()
                .flat_map(|row| row.iter().zip(&grid.header).filter(|(_, it)| !it.text.starts_with('#')));
            let mut numbers =
                read.flat_map(|(cell, _)| cell.text.split("..")).map(|it| it.trim_matches(['-', '%', ' ', '\'']));
            numbers
                .any(|number| number.split_once(sign).is_some_and(|(whole, rest)| is_digits(whole) && is_digits(rest)))
        };
        let has_decimal_commas = has_decimals_with(',') || (grid.separator == b';' && !has_decimals_with('.'));
        Self { separator: grid.separator.into(), has_decimal_commas }
    }

    /// The cell `old`, with the part that `steps` lead to as `wanted` has it.
    fn changed(&self, old: &str, heading: &Heading, steps: &[Step], wanted: &Node) -> Option<String> {
        let (rest, wanted) = (&steps[heading.steps.len()..], ron::at(wanted, &heading.steps)?);
        let number_for = |old: &str| Some(self.number(ron::at(wanted, rest)?.number()?, old.trim_end().ends_with('%')));
        match (rest, old.split_once("..")) {
            ([], _) => number_for(old).or_else(|| Some(self.whole(wanted, heading))),
            ([end], Some((low, high))) if end.name == "0" => Some(guarded(format!("{}..{high}", number_for(low)?))),
            ([end], Some((low, high))) if end.name == "1" => Some(format!("{low}..{}", number_for(high)?)),
            _ => {
                let Some(written) = tree::parse(old, Span::default(), &mut Problems::default()) else {
                    return Some(self.whole(wanted, heading));
                };
                let mut new = old.to_owned();
                for Splice { range, text } in ron::put(old, &written, rest, wanted)?.into_iter().rev() {
                    new.replace_range(range, &text);
                }
                Some(new)
            }
        }
    }

    fn whole(&self, node: &Node, heading: &Heading) -> String {
        let plain = cell::write(node, heading.shape);
        let ends: Option<Vec<_>> = plain.split("..").map(|end| Some(self.number(end.parse().ok()?, false))).collect();
        guarded(ends.map_or(plain, |ends| ends.join("..")))
    }

    fn number(&self, value: Decimal, as_percent: bool) -> String {
        let value = if as_percent { value * Decimal::ONE_HUNDRED } else { value }.normalize();
        // With just three decimals, the decimal sign could be taken for a thousands separator.
        let padding = if value.scale() == 3 && (self.has_decimal_commas || self.separator == ';') { "0" } else { "" };
        let text = format!("{value}{padding}{}", if as_percent { "%" } else { "" });
        if self.has_decimal_commas { text.replace('.', ",") } else { text }
    }

    fn quoted(&self, content: &str, was_quoted: bool) -> String {
        let needs_quotes = was_quoted || content.contains([self.separator, '"', '\n']);
        if needs_quotes { format!("\"{}\"", content.replace('"', "\"\"")) } else { content.to_owned() }
    }

    /// A new cell, so many `columns` to the right of the `last` of a row.
    fn after(&self, last: Span, columns: usize, content: &str) -> Splice {
        let text = self.separator.to_string().repeat(columns) + &self.quoted(content, false);
        Splice { range: last.end as usize..last.end as usize, text }
    }
}

fn guarded(content: String) -> String {
    if content.replace(',', ".").parse::<Decimal>().is_ok() { content } else { cell::guarded(content) }
}
