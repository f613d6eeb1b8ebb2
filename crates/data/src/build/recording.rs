//! A recording's patterns, as script lines that only its rows set off.

use aggro_rules::dice::Label;
use aggro_sim::encounter::{Doer, Recording, RowKind, ScriptLine, Selector, Trigger};
use aggro_sim::ground::Point;

use super::{Builder, every};
use crate::diagnostic::{Code, Problem};
use crate::schema::{self, At, Spot};

impl<'a> Builder<'a, '_> {
    /// `patterns` are those of the recording, decoded.
    pub(super) fn add_recording(&mut self, patterns: &'a [At<schema::ScriptLine>]) -> Option<()> {
        let recording = self.context.recording?;
        let lines = patterns.iter().zip(&recording.patterns).map(|(record, pattern)| {
            let line =
                self.line(record, "recording".to_owned(), Label::of(&["recording"]).numbered(pattern.number as _))?;
            if pattern.is_sighting && !self.is_a_sighting(&line) {
                let problem = Problem::error(
                    Code::BadValue,
                    record.span,
                    "`saw_target` needs one creature as `who`, and one member or nothing as `on`",
                );
                return self.problems.fail(problem);
            }
            Some(ScriptLine { trigger: Trigger::Recorded, ..line })
        });
        let lines = every(lines).filter(|lines| lines.len() == recording.patterns.len())?;

        let walkers: Vec<_> = lines.iter().map(|line| self.kinds_of_doer(line.who)).collect();
        let placed: Vec<_> =
            lines.iter().zip(&walkers).map(|(line, doers)| self.kinds_of_recipients(line.on.as_ref(), doers)).collect();
        for row in recording.rows.iter() {
            if let RowKind::Place([x, y]) = row.kind {
                let value = Spot::Point(Point { x: x.into(), y: y.into() });
                self.standing_point(
                    &At { value, span: recording.source.at_line(row.line) },
                    &placed[row.pattern as usize],
                );
            }
            let (Some([x, y]), span) = (row.place, recording.source.at_line(row.line)) else { continue };
            if matches!(lines[row.pattern as usize].who, Doer::Environment | Doer::Director(_)) {
                self.problems.add(
                    Problem::error(Code::BadValue, span, "x and y place `who`, which must then be an actor")
                        .help("leave them blank"),
                );
            } else if self.encounter.ground.map().is_some() {
                self.standing_point(
                    &At { value: Spot::Point(Point { x: x.into(), y: y.into() }), span },
                    &walkers[row.pattern as usize],
                );
            }
        }
        self.encounter.recording = Recording { first_line: self.encounter.script.len(), rows: recording.rows.clone() };
        self.encounter.script.extend(lines);
        Some(())
    }

    fn is_a_sighting(&self, line: &ScriptLine) -> bool {
        let sides = |actor| self.cast.sides(&self.cast.kinds_of_actor(actor));
        matches!(line.who, Doer::Actor(who) if sides(who).creature)
            && line.on.as_ref().is_none_or(|on| matches!(on, Selector::Actor(on) if sides(*on).member))
    }
}
