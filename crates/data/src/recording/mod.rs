//! Recordings: CSV files of script lines, read row by row into a compact list that all runs and variants share.
//!
//! Rows that differ only in time, amount, outcome and points share one *pattern*. A pattern is the tree of a script
//! line, and is checked and built as one.

mod columns;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use aggro_rules::units::TickRate;
use aggro_sim::encounter::{Defence, HitResult, RecordedRow, RowKind};

use crate::diagnostic::{Code, Problem, Problems};
use crate::limits::ROWS;
use crate::location::Span;
use crate::schema::unit::{Amount, Coordinate, MilliThreat};
use crate::schema::{Aim, EFFECTS, Effects, Num, SHORT_FOR_KEY, Shape, read_time};
use crate::sheet::{Numerals, QUOTE_COMMAS, Unopened};
use crate::sources::Sources;
use crate::tree::{self, Field, Node, Value};
use columns::{COLUMNS, Columns};

const SAW_TARGET: &str = "saw_target";

#[derive(Default)]
pub(crate) struct Recording {
    pub(crate) patterns: Vec<Pattern>,
    /// In order of time, and then of the file.
    pub(crate) rows: Arc<Vec<RecordedRow>>,
    pub(crate) source: Span,
}

pub(crate) struct Pattern {
    pub(crate) line: Node,
    pub(crate) is_sighting: bool,
    /// Chooses its dice: how many distinct actions come before it in the file.
    pub(crate) number: usize,
}

/// `node` is the scenario's `recording`, if it has one.
pub(crate) fn read(
    node: Option<&Node>,
    rate: TickRate,
    sources: &mut Sources,
    problems: &mut Problems,
) -> Option<Arc<Recording>> {
    let Some((node, written)) = node.and_then(|node| Some((node, node.text()?))) else {
        return Some(Arc::default());
    };
    let path = sources.path_from(node.span, written);
    let source = sources.add_by_line(&path);
    let unreadable = |error| Problem::unreadable(sources.files(), &path, &error, Some(node.span));
    let bytes = sources.files().read(&path, u64::MAX).map_err(|error| problems.add(unreadable(error))).ok()?;
    let mut sheet = open(&bytes, source, unreadable).map_err(|problem| problems.add(*problem)).ok()?;
    if let Some(line) = line_past_limit(&bytes) {
        let problem = Problem::error(Code::Limit, source.at_line(line), format!("this {}", ROWS.exceeded));
        return problems.fail(problem.help("split the recording"));
    }
    if let Some(name) = sheet.repeated() {
        let message = format!("the recording has two columns called `{name}`");
        let problem = Problem::error(Code::Repeated, source.at_line(sheet.rows.line()), message);
        return problems.fail(problem.help("rename one of the two"));
    }
    for (heading, column) in sheet.near_misses() {
        let problem = Problem::warning(
            Code::UnreadColumn,
            source.at_line(sheet.rows.line()),
            format!("the column `{heading}` is not read"),
        );
        problems.add(
            problem
                .help(format!("if it is meant as `{column}`, call it just that; if not, give it a name less like it")),
        );
    }
    let mut reader = Reader {
        rate,
        numerals: Numerals::new(sheet.rows.separator),
        patterns: Vec::new(),
        known: BTreeMap::new(),
        distinct: BTreeSet::new(),
        key: String::new(),
    };
    let mut rows = Vec::new();
    while !problems.is_full() && sheet.advance().map_err(|error| problems.add(unreadable(error))).ok()? {
        match reader.row(&sheet, source.at_line(sheet.rows.line())) {
            Ok(row) => rows.push(row),
            Err(problem) => problems.add(*problem),
        }
    }
    reader.numerals.doubt(|span| span.start as usize).into_iter().for_each(|problem| problems.add(problem));
    rows.sort_unstable_by_key(|row| (row.time, row.line));
    Some(Arc::new(Recording { patterns: reader.patterns, rows: Arc::new(rows), source }))
}

/// What the column `effect` may hold.
fn effect_names() -> impl Iterator<Item = &'static str> {
    EFFECTS.iter().filter(|effect| effect.aim != Aim::Modifier).map(|effect| effect.name).chain([SAW_TARGET])
}

fn open(
    bytes: &[u8],
    source: Span,
    unreadable: impl Fn(std::io::Error) -> Problem,
) -> Result<Columns<'_>, Box<Problem>> {
    Columns::open(bytes).map_err(|why| {
        Box::new(match why {
            Unopened::Io(error) => unreadable(error),
            Unopened::NoHeader(line, missing) => Problem::error(
                Code::MissingField,
                source.at_line(line),
                format!("the recording's header has no column {}", missing.join(", ")),
            )
            .help("it needs time, who, on, effect and value, and may have outcome, x and y"),
            Unopened::OpenQuote(line) => Problem::error(
                Code::BadValue,
                source.at_line(line),
                "a quote in the recording's header is never closed",
            )
            .help(QUOTE_COMMAS),
        })
    })
}

/// Counting is much quicker than reading, and is only done for a file that is large enough to be too long.
fn line_past_limit(bytes: &[u8]) -> Option<u32> {
    let mut sheet = Columns::open(bytes).ok().filter(|_| bytes.len() > 2 * ROWS.max)?;
    (0..=ROWS.max).all(|_| sheet.advance().unwrap_or(false)).then(|| sheet.rows.line())
}

struct Reader {
    rate: TickRate,
    numerals: Numerals,
    patterns: Vec<Pattern>,
    /// Each pattern's index, by its cells.
    known: BTreeMap<String, u32>,
    /// A hash of each distinct action, in which a point counts even if it is left out of the pattern.
    distinct: BTreeSet<u64>,
    key: String,
}

impl Reader {
    fn row(&mut self, sheet: &Columns, span: Span) -> Result<RecordedRow, Box<Problem>> {
        let bad = |message: String| Problem::error(Code::BadValue, span, message);
        let cells = sheet.cells();
        if sheet.is_torn(&cells) {
            return Err(bad("this row does not fit the header's columns".to_owned()).help(QUOTE_COMMAS).into());
        }
        self.numerals.at = span;
        if let Some(column) = cells.iter().position(|cell| cell.contains(char::REPLACEMENT_CHARACTER)) {
            let problem =
                Problem::error(Code::Encoding, span, format!("the `{}` here is not UTF-8 text", COLUMNS[column]));
            return Err(problem.help("save the file as \"CSV UTF-8\"").into());
        }
        let [time, who, on, effect, value, outcome, x, y] = &cells;
        let time = read_time(&self.numerals.plain(time, false).map_err(bad)?, self.rate).ok_or_else(|| {
            bad(format!("`{time}` is not a time")).help("write seconds from the start, as 83.5 or 1:23.5")
        })?;
        let outcome = read_outcome(outcome, span)?;
        let mut coordinate = |cell: &str| {
            let number = Num::<Coordinate>::read(&self.numerals.plain(cell, false).map_err(bad)?);
            let problem = || {
                bad(format!("`{cell}` is not a coordinate"))
                    .help("give both x and y, within the limit of ±100,000 blocks")
            };
            number.map(|number| number.get() as i32).ok_or_else(|| Box::new(problem()))
        };
        let place = if x.is_empty() && y.is_empty() { None } else { Some([coordinate(x)?, coordinate(y)?]) };
        let effect = match effect_names().find(|known| known.eq_ignore_ascii_case(effect)) {
            Some(effect) => effect,
            None if effect.is_empty() && place.is_some() => "",
            None => {
                return Err(Problem::error(Code::UnknownName, span, format!("there is no effect `{effect}`"))
                    .suggest(effect, effect_names())
                    .into());
            }
        };
        let value = self.numerals.plain(value, true).map_err(bad)?;
        let amount = match effect {
            "damage" | "heal" => Num::<Amount>::read(&value).map(|amount| amount.get().milli()),
            "threat" => Num::<MilliThreat>::read(&value).map(|amount| amount.get().milli()),
            _ => None,
        };
        // With an outcome or a random `on`, a `place` row needs all that a line does, and dice of its own.
        let is_plain_place = effect == "place" && outcome == HitResult::default() && !on.contains("random");
        let kind = match (amount, read_point(&value).filter(|_| is_plain_place)) {
            _ if effect == SAW_TARGET => RowKind::Sighting,
            (Some(amount), _) => RowKind::Amount(amount),
            (None, Some(point)) => RowKind::Place(point),
            (None, None) => RowKind::AsWritten,
        };
        let pattern = self.pattern([who, on, effect, if amount.is_some() { "0" } else { &value }], kind, span)?;
        Ok(RecordedRow { time, line: span.start, pattern, kind, place, outcome })
    }

    fn pattern(
        &mut self,
        cells @ [who, on, effect, value]: [&str; 4],
        kind: RowKind,
        span: Span,
    ) -> Result<u32, Box<Problem>> {
        let (number, has_own_point) = (self.distinct.len(), matches!(kind, RowKind::Place(_)));
        self.key.clear();
        cells[..if has_own_point { 3 } else { 4 }].iter().for_each(|cell| self.key.extend([cell, "\n"]));
        let known = self.known.get(&self.key).copied();
        if has_own_point || known.is_none() {
            self.distinct.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(cells));
        }
        if let Some(known) = known {
            return Ok(known);
        }
        let field = |name: &str, value| Field { name: name.to_owned(), span, node: Node { span, value } };
        let mut fields = vec![field("at", Value::Int(0))];
        fields.extend(
            [("who", who), ("on", on)]
                .into_iter()
                .filter(|(_, name)| !name.is_empty())
                .map(|(column, name)| field(column, Value::Text(name.to_owned()))),
        );
        if !effect.is_empty() && effect != SAW_TARGET {
            let problem = || {
                Problem::error(Code::BadValue, span, format!("`{value}` is not a value for `{effect}`"))
                    .help("write it as a scenario would, with no unit")
            };
            fields.push(field(effect, read_value(effect, value, span).ok_or_else(problem)?));
        }
        let line = Node { span, value: Value::Record(None, Arc::new(fields)) };
        self.patterns.push(Pattern { line, is_sighting: effect == SAW_TARGET, number });
        Ok(*self.known.entry(self.key.clone()).or_insert(self.patterns.len() as u32 - 1))
    }
}

/// `(x, y)`, in thousandths of a block.
fn read_point(text: &str) -> Option<[i32; 2]> {
    let (x, y) = text.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
    let [x, y] = [x, y].map(|text| Num::<Coordinate>::read(text.trim()).map(|number| number.get() as i32));
    Some([x?, y?])
}

/// RON, but a spreadsheet drops the quotes around a key and writes TRUE.
fn read_value(effect: &str, text: &str, span: Span) -> Option<Value> {
    let shape = (Effects::INFO.fields.iter().find(|field| field.name() == effect)?.shape)();
    let takes_text = effect == "place" || SHORT_FOR_KEY.contains(&effect);
    match shape {
        Shape::Flag if text.is_empty() => Some(Value::Bool(true)),
        Shape::Flag => text.to_lowercase().parse().ok().map(Value::Bool),
        _ if takes_text && !text.is_empty() && !text.starts_with(['"', '(']) => Some(Value::Text(text.to_owned())),
        _ => {
            let mut problems = Problems::default();
            let node = tree::parse(text, Span::default(), &mut problems)
                .filter(|node| !node.is_none() && !problems.has_errors())?;
            Some(node.with_spans(&|_| span).value)
        }
    }
}

fn read_outcome(cell: &str, span: Span) -> Result<HitResult, Box<Problem>> {
    const WORDS: [&str; 4] = ["Miss", "Parry", "Block", "Crit"];
    match WORDS.iter().position(|word| word.eq_ignore_ascii_case(cell)) {
        Some(index) => Ok(HitResult {
            defence: [Defence::Miss, Defence::Parry, Defence::Block].get(index).copied(),
            critical: index == 3,
        }),
        None if cell.is_empty() => Ok(HitResult::default()),
        None => Err(Problem::error(Code::UnknownName, span, format!("`outcome` cannot be `{cell}`"))
            .help(QUOTE_COMMAS)
            .suggest(cell, WORDS)
            .into()),
    }
}
