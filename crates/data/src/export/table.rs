//! Records as the rows of a sheet, with a column for each field.

use std::collections::BTreeMap;

use crate::schema::{RecordInfo, Shape};
use crate::sheet::{ID, cell};
use crate::tree::{Node, Value};

/// A sheet of more columns is of no use to anyone. A map that would add more goes into one cell.
const MOST_COLUMNS: usize = 1000;

/// The header, and then a row for each record.
pub(super) fn of<'a>(records: impl Iterator<Item = &'a Node>, info: &'static RecordInfo) -> Vec<Vec<String>> {
    // `paths` has the heading of each column, by its number.
    let (mut columns, mut paths) = (Column::default(), Vec::new());
    let mut rows = Vec::new();
    for record in records {
        let mut row = BTreeMap::new();
        columns.take(record, Shape::Record(info), "", &mut paths, &mut row);
        rows.push(row);
    }
    let mut header = Vec::new();
    columns.list_in_order(&mut header);
    if header.is_empty() {
        return vec![vec![ID.to_owned()]];
    }
    let cells =
        |mut row: BTreeMap<usize, String>| header.iter().map(|number| row.remove(number).unwrap_or_default()).collect();
    [header.iter().map(|&number| paths[number].clone()).collect()]
        .into_iter()
        .chain(rows.into_iter().map(cells))
        .collect()
}

/// A path, and those that go on from it.
#[derive(Default)]
struct Column {
    /// Its number, if some row has a cell for just this path.
    number: Option<usize>,
    parts: Vec<(String, Column)>,
}

impl Column {
    /// Adds the cells of `node` to `row`, by the numbers of their columns.
    fn take(
        &mut self,
        node: &Node,
        shape: Shape,
        path: &str,
        paths: &mut Vec<String>,
        row: &mut BTreeMap<usize, String>,
    ) {
        let shape_of = |name: &str| match (&node.value, shape) {
            (Value::Record(..), Shape::Record(record)) => record.field(name).map(|field| (field.shape)()),
            // A heading could not tell where a key with a dot in it ends.
            (Value::Map(_), Shape::Map(item)) if !name.contains('.') => Some(item()),
            _ => None,
        };
        let shapes: Option<Vec<_>> = node.fields().iter().map(|field| shape_of(&field.name)).collect();
        let fits = node.is_record() || self.has_room_for(node, paths.len());
        let Some(shapes) = shapes.filter(|shapes| !shapes.is_empty() && fits) else {
            let number = *self.number.get_or_insert(paths.len());
            paths.resize(paths.len().max(number + 1), path.to_owned());
            row.insert(number, cell::write(node, shape));
            return;
        };
        let mut next = 0;
        for (field, shape) in node.fields().iter().zip(shapes) {
            next = self.part(&field.name, next);
            let path = if path.is_empty() { field.name.clone() } else { format!("{path}.{}", field.name) };
            self.parts[next].1.take(&field.node, shape, &path, paths, row);
            next += 1;
        }
    }

    /// The order of a map's entries matters, and it is that of the columns. So they must agree with those that exist.
    fn has_room_for(&self, map: &Node, columns: usize) -> bool {
        let places = || map.fields().iter().map(|entry| self.parts.iter().position(|(name, _)| *name == entry.name));
        places().flatten().is_sorted() && (columns < MOST_COLUMNS || places().all(|place| place.is_some()))
    }

    /// The place of the part called `name`. A new one goes at `otherwise`.
    fn part(&mut self, name: &str, otherwise: usize) -> usize {
        self.parts.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            self.parts.insert(otherwise, (name.to_owned(), Self::default()));
            otherwise
        })
    }

    fn list_in_order(&self, numbers: &mut Vec<usize>) {
        numbers.extend(self.number);
        self.parts.iter().for_each(|(_, part)| part.list_in_order(numbers));
    }
}
