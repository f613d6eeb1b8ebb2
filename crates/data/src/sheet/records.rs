//! From a sheet's rows to the trees of records.

use std::path::Path;
use std::sync::Arc;

use super::grid::{Cell, Grid};
use super::heading::{Heading, Holder, Step};
use super::{ID, Numerals, QUOTE_COMMAS, cell};
use crate::diagnostic::{Code, Problem, Problems};
use crate::location::Span;
use crate::order::Order;
use crate::schema::Registry;
use crate::sources::Sources;
use crate::tree::{Field, Node, Value};

pub(crate) struct SheetRow {
    pub(crate) record: Node,
    /// The cells that change one item of a value which the row does not give whole, each under its path.
    pub(crate) items: Vec<Field>,
}

enum Column {
    Read(Heading),
    /// A note, or one whose heading is faulty.
    Unread,
    Headless,
}

/// The sheet's rows, and whether all of it could be read. A patch may change single items of lists.
pub(crate) fn read(
    path: &Path,
    registry: Registry,
    is_patch: bool,
    sources: &mut Sources,
    problems: &mut Problems,
) -> (Vec<SheetRow>, bool) {
    let Some(whole) = sources.read_leniently(path, problems) else { return (Vec::new(), false) };
    let text = sources.text(whole);
    if text.trim_matches(|c: char| c.is_whitespace() || ",;".contains(c)).is_empty() {
        return (Vec::new(), true);
    }
    let Ok(grid) = Grid::read(text, whole).map_err(|problem| problems.add(*problem)) else {
        return (Vec::new(), false);
    };
    sources.take_as_sheet(whole, grid.layout());
    let (mut own, mut rows) = (Problems::default(), Vec::new());
    let columns = columns(&grid.header, registry, &mut own);
    let mut reader = Reader { header: &grid.header, columns, is_patch, numerals: Numerals::new(grid.separator) };
    for cells in &grid.rows {
        if !own.is_full() {
            rows.extend(reader.row(cells, &mut own));
        }
    }
    reader.numerals.doubt(|span| sources.locate(span).line()).into_iter().for_each(|problem| own.add(problem));
    let is_whole = !own.has_errors();
    problems.absorb(own);
    (rows, is_whole)
}

fn columns(header: &[Cell], registry: Registry, problems: &mut Problems) -> Vec<Column> {
    let mut seen = std::collections::BTreeSet::new();
    let column = |Cell { text, span }: &Cell| match text.chars().next() {
        None => Column::Headless,
        Some('#') => Column::Unread,
        _ => match Heading::read(text, *span, registry.info()) {
            Ok(heading) if seen.insert(heading.to_string()) => Column::Read(heading),
            Ok(heading) => {
                let problem = Problem::error(Code::Repeated, *span, format!("two columns are called `{heading}`"));
                problems.add(problem.help("remove one of the two, or start its heading with #"));
                Column::Unread
            }
            Err(problem) => {
                problems.add(*problem);
                Column::Unread
            }
        },
    };
    header.iter().map(column).collect()
}

struct Reader<'a> {
    header: &'a [Cell],
    columns: Vec<Column>,
    is_patch: bool,
    numerals: Numerals,
}

/// A cell's value, and the rest of the way to it.
struct Entry<'a> {
    heading: &'a Heading,
    steps: &'a [Step],
    node: Node,
}

impl Reader<'_> {
    /// `None` for a row that sets nothing, or that is the header again. A faulty cell is left out.
    fn row(&mut self, cells: &[Cell], problems: &mut Problems) -> Option<SheetRow> {
        let id = self.header.iter().position(|heading| heading.text.eq_ignore_ascii_case(ID))?;
        if cells.get(id).is_some_and(|cell| cell.text.eq_ignore_ascii_case(ID)) {
            return self.header_again(cells, problems);
        }
        let mut entries = Vec::new();
        for (place, Cell { text, span }) in cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
            let refuse = |code, message: &str, help: &str| Box::new(Problem::error(code, *span, message).help(help));
            let entry = match self.columns.get(place) {
                Some(Column::Unread) => continue,
                Some(Column::Headless) => Err(refuse(
                    Code::MissingField,
                    "this cell's column has no heading",
                    "give it one; for notes, start it with #",
                )),
                None => Err(refuse(Code::Syntax, "this cell lies beyond the last heading", QUOTE_COMMAS)),
                _ if text.contains(char::REPLACEMENT_CHARACTER) => {
                    Err(refuse(Code::Encoding, "this is not UTF-8 text", "save the sheet with the type CSV UTF-8"))
                }
                Some(Column::Read(heading)) => cell::read(text, *span, heading.shape, &mut self.numerals)
                    .map(|node| Entry { heading, steps: &heading.steps, node }),
            };
            entries.extend(entry.map_err(|problem| problems.add(*problem)));
        }
        let first = entries.first()?.node.span;
        let Some(key) = cells.get(id).filter(|cell| !cell.text.is_empty()) else {
            let problem = Problem::error(
                Code::MissingField,
                cells.get(id).map_or(first, |cell| cell.span),
                "this row has no `id`",
            );
            return problems.fail(problem.help("give it a key such as crypt:wolf, or move it out of the sheet"));
        };
        let mut assembly = Assembly { is_patch: self.is_patch, items: Vec::new(), problems };
        let record = Node { span: key.span, ..assembly.value(entries)? };
        Some(SheetRow { record, items: assembly.items })
    }

    /// Printed sheets repeat their header. Another one would have the rows below it read under the wrong headings.
    fn header_again(&self, cells: &[Cell], problems: &mut Problems) -> Option<SheetRow> {
        let text_at =
            |row: &[Cell], place: usize| row.get(place).map(|cell| cell.text.to_lowercase()).unwrap_or_default();
        let other =
            (0..cells.len().max(self.header.len())).find(|&at| text_at(cells, at) != text_at(self.header, at))?;
        let problem = Problem::error(
            Code::Repeated,
            cells[other.min(cells.len() - 1)].span,
            "this row starts a second table, with other headings",
        );
        problems.fail(problem.help("save each table as a sheet of its own"))
    }
}

struct Assembly<'a> {
    is_patch: bool,
    items: Vec<Field>,
    problems: &'a mut Problems,
}

impl Assembly<'_> {
    /// The value that these entries are, or are parts of. They all have the same way behind them.
    fn value(&mut self, entries: Vec<Entry>) -> Option<Node> {
        let (mut whole, mut parts) = (None, Vec::<(&Step, Span, Vec<Entry>)>::new());
        for entry in entries {
            let Some((step, steps)) = entry.steps.split_first() else {
                whole = Some(entry);
                continue;
            };
            match parts.iter_mut().rev().find(|(known, ..)| known.name == step.name) {
                Some((.., entries)) => entries.push(Entry { steps, ..entry }),
                None => parts.push((step, entry.node.span, vec![Entry { steps, ..entry }])),
            }
        }
        let Some(&(&Step { within, .. }, span, _)) = parts.first() else { return whole.map(|entry| entry.node) };
        if let Some(whole) = whole {
            let message = format!(
                "this row sets both `{}` and `{}`, which is a part of it",
                whole.heading, parts[0].2[0].heading
            );
            return self
                .problems
                .fail(Problem::error(Code::Repeated, span, message).help("clear one of the two cells"));
        }
        if !within.is_by_name() {
            parts.order_by_key(|(step, ..)| step.name.parse::<usize>().ok());
            let has_no_gap = parts.iter().enumerate().all(|(index, (step, ..))| step.name == index.to_string());
            let is_whole = has_no_gap
                && if within == Holder::Pair { parts.len() == 2 } else { within == Holder::List && !self.is_patch };
            if !is_whole {
                return self.leave_to_paths(parts.into_iter().flat_map(|(.., entries)| entries));
            }
        }
        let field = |(step, span, entries): (&Step, Span, _)| {
            Some(Field { name: step.name.clone(), span, node: self.value(entries)? })
        };
        let fields: Vec<_> = parts.into_iter().filter_map(field).collect();
        let nodes = || Arc::new(fields.iter().map(|field| field.node.clone()).collect());
        let value = match within {
            _ if fields.is_empty() => return None,
            Holder::Pair | Holder::Choice => Value::Tuple(None, nodes()),
            Holder::List => Value::List(nodes()),
            Holder::Record => Value::Record(None, Arc::new(fields)),
            Holder::Map => Value::Map(Arc::new(fields)),
        };
        Some(Node { span, value })
    }

    fn leave_to_paths<'e>(&mut self, entries: impl Iterator<Item = Entry<'e>>) -> Option<Node> {
        for Entry { heading, node, .. } in entries {
            if self.is_patch {
                self.items.push(Field { name: heading.to_string(), span: node.span, node });
            } else {
                let message = format!("`{heading}` is only a part of a value, and this row lacks the rest");
                let help = "fill in the other parts, or give the whole value a column of its own";
                self.problems.add(Problem::error(Code::MissingField, node.span, message).help(help));
            }
        }
        None
    }
}
