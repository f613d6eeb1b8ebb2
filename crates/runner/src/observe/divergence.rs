//! Where two threat traces, or two intensity traces, first part ways.

use std::collections::{BTreeMap, BTreeSet};

use aggro_data::order::Gather;

/// A trace as text cells.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Sheet {
    pub(crate) columns: Vec<String>,
    pub(crate) rows: Vec<csv::StringRecord>,
}

impl Sheet {
    pub(crate) fn parse(text: &str) -> csv::Result<Self> {
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let columns = reader.headers()?.iter().map(str::to_owned).collect();
        Ok(Self { columns, rows: reader.records().collect::<Result<_, _>>()? })
    }

    /// Returns this sheet cut down to `columns`. The error is the first of `columns` that the sheet lacks.
    pub(crate) fn with_columns<'a>(&self, columns: &'a [String]) -> Result<Self, &'a str> {
        let places = columns.iter().map(|name| self.place(name).ok_or(name.as_str())).collect::<Result<Vec<_>, _>>()?;
        let rows = self.rows.iter().map(|row| places.iter().map(|&place| &row[place]).collect());
        Ok(Self { columns: columns.to_vec(), rows: rows.collect() })
    }

    /// Writes the sheet as CSV. It quotes nothing, because no cell of a threat or intensity trace needs quotes.
    pub(crate) fn text(&self) -> String {
        let rows = self.rows.iter().map(|row| row.iter().collect::<Vec<_>>().join(","));
        [self.columns.join(",")].into_iter().chain(rows).map(|line| line + "\n").collect()
    }

    fn place(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|name| name == column)
    }

    /// The cell of the first of `columns` that the sheet has.
    fn cell<'a>(&self, row: &'a csv::StringRecord, columns: &[&str]) -> &'a str {
        columns.iter().find_map(|column| row.get(self.place(column)?)).unwrap_or("")
    }

    /// The rows by their time in thousandths, and then by creature or director.
    fn moments(&self) -> BTreeMap<u64, BTreeMap<&str, Vec<&csv::StringRecord>>> {
        let mut moments: BTreeMap<_, BTreeMap<_, Vec<_>>> = BTreeMap::new();
        for row in &self.rows {
            let millis = self.cell(row, CLOCK).replace('.', "").parse().unwrap_or(0);
            moments.entry(millis).or_default().entry(self.cell(row, SUBJECT)).or_default().push(row);
        }
        moments
    }
}

// The threat and intensity traces name their columns differently, so each list has the names from both.
const SUBJECT: &[&str] = &["creature", "director"];
const MEMBER: &[&str] = &["actor", "participant"];
const AMOUNTS: &[&str] = &["threat", "perceived", "intensity"];
/// Rows are compared at equal times, so these differ only where the tick rates do.
const CLOCK: &[&str] = &["time", "tick"];
/// The columns whose changes are turning points. A trace gets a row whenever one changes, so its value between rows is
/// that of the latest row.
const TURNING: &[&str] = &["state", "target", "phase"];

#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    pub millis: u64,
    /// The creature or director.
    pub subject: String,
    pub difference: Difference,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    /// A cell differs. `member` is set if the column holds an amount for each member.
    Value { column: String, member: Option<String>, before: String, now: String },
    /// Only one side has a row for this member.
    Member { member: String, is_there_now: bool },
    /// Only one side has the subject at all by this time.
    Subject { is_there_now: bool },
    /// Only one side has rows at this time, which a change of `length` or `sample` explains.
    Rows { are_there_now: bool },
    /// The fight ends at this time on one side, and goes on on the other. The divergence has no subject.
    End { is_now: bool },
}

impl Divergence {
    /// Whether it is about a state, a target or a phase, and not only an amount.
    pub(crate) fn is_turning(&self) -> bool {
        matches!(&self.difference, Difference::Value { column, .. } if TURNING.contains(&column.as_str()))
    }
}

/// The first divergence and, if that is only in an amount, the first in a state, target or phase. The sheets have the
/// same columns.
pub(crate) fn first(before: &Sheet, now: &Sheet) -> Vec<Divergence> {
    let sides = [before.moments(), now.moments()];
    // After the shorter trace has ended, its latest row no longer tells the subject's state.
    let last_shared = sides.iter().map(|side| side.keys().next_back().copied().unwrap_or(0)).min().unwrap_or(0);
    // For each side, each subject's latest row so far.
    let mut latest: [BTreeMap<&str, &csv::StringRecord>; 2] = Default::default();
    let mut found = Vec::new();
    for &millis in sides.iter().flat_map(BTreeMap::keys).gather::<BTreeSet<_>>() {
        let mut here = Vec::new();
        for &subject in
            sides.iter().filter_map(|side| side.get(&millis)).flat_map(BTreeMap::keys).gather::<BTreeSet<_>>()
        {
            let rows = sides.each_ref().map(|side| side.get(&millis).and_then(|moment| moment.get(subject)));
            for (latest, rows) in latest.iter_mut().zip(rows) {
                if let Some(rows) = rows {
                    latest.insert(subject, rows[0]);
                }
            }
            let difference = match (rows, latest.each_ref().map(|latest| latest.get(subject))) {
                ([Some(old), Some(new)], _) => compare_rows(before, old, new),
                (_, [None, _] | [_, None]) => Some(Difference::Subject { is_there_now: rows[1].is_some() }),
                // Only one side has rows at this time, so they are compared with the other side's latest row.
                (_, [Some(old), Some(new)]) => {
                    compare_cells(before, old, new, |column| TURNING.contains(&column) && millis <= last_shared, None)
                        .or(Some(Difference::Rows { are_there_now: rows[1].is_some() }))
                }
            };
            here.extend(difference.map(|difference| Divergence { millis, subject: subject.to_owned(), difference }));
        }
        if let Some(turning) = here.iter().find(|divergence| divergence.is_turning()) {
            found.push(turning.clone());
            break;
        }
        if found.is_empty() {
            found.extend(here.into_iter().next());
        }
    }
    found
}

/// Returns the most telling difference between one subject's rows at one time. It looks at state, target and phase,
/// then for an added or missing member, then at amounts, and then at the other columns.
fn compare_rows(sheet: &Sheet, before: &[&csv::StringRecord], now: &[&csv::StringRecord]) -> Option<Difference> {
    let member = |row| sheet.cell(row, MEMBER);
    let lacking = |from: &[&csv::StringRecord], to: &[&csv::StringRecord], is_there_now| {
        let mut members = from.iter().map(|row| sheet.cell(row, MEMBER));
        let lone = members.find(|&name| !name.is_empty() && to.iter().all(|row| sheet.cell(row, MEMBER) != name))?;
        Some(Difference::Member { member: lone.to_owned(), is_there_now })
    };
    let amounts = |old: &&csv::StringRecord| {
        let name = sheet.cell(old, MEMBER);
        let new = now.iter().find(|new| member(new) == name)?;
        compare_cells(sheet, old, new, |column| AMOUNTS.contains(&column), Some(name))
    };
    compare_cells(sheet, before[0], now[0], |column| TURNING.contains(&column), None)
        .or_else(|| lacking(now, before, true))
        .or_else(|| lacking(before, now, false))
        .or_else(|| before.iter().find_map(amounts))
        .or_else(|| {
            compare_cells(
                sheet,
                before[0],
                now[0],
                |column| ![MEMBER, AMOUNTS, CLOCK].iter().any(|columns| columns.contains(&column)),
                None,
            )
        })
}

fn compare_cells(
    sheet: &Sheet,
    before: &csv::StringRecord,
    now: &csv::StringRecord,
    wanted: impl Fn(&str) -> bool,
    member: Option<&str>,
) -> Option<Difference> {
    let mut cells = sheet.columns.iter().zip(before.iter().zip(now));
    let (column, (before, now)) = cells.find(|(column, (before, now))| wanted(column) && before != now)?;
    Some(Difference::Value {
        column: column.clone(),
        member: member.map(str::to_owned),
        before: before.to_owned(),
        now: now.to_owned(),
    })
}
