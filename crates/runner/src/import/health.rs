//! Choosing each unit's health so that it goes down when the log says, and no sooner.
//!
//! The health that a standing unit has lost does not depend on its maximum. So one pass over the rows finds the most
//! that it lost and survived, and what it had lost at each death.

use super::line::MOST_POINTS;
use super::rows::{ImportedRow, RecordingBuilder, RowEffect};
use super::{Error, count};

#[derive(Clone, Default)]
struct Wounds {
    missing: i64,
    worst_survived: i64,
    /// For each death that follows a blow at once: what was missing then, and the blow's overkill.
    fatal: Vec<(i64, i64)>,
}

/// Gives each unit's health, and turns the deaths that no blow causes into damage.
pub(super) fn settle(script: &mut RecordingBuilder) -> Result<Vec<i64>, Error> {
    let mut wounds = vec![Wounds::default(); script.units.len()];
    // By row: what the unit was missing, if the row is a death that follows a blow.
    let mut missing_at_death = vec![0; script.rows.len()];
    for (index, row) in script.rows.iter().enumerate() {
        let Some(unit) = row.on.map(|on| &mut wounds[on]) else { continue };
        match row.effect {
            RowEffect::Damage { amount, overkill, .. } => {
                unit.missing += amount;
                let is_death =
                    |next: &ImportedRow| next.effect == RowEffect::Death && (next.on, next.tick) == (row.on, row.tick);
                if script.rows.get(index + 1).is_some_and(is_death) {
                    unit.fatal.push((unit.missing, overkill));
                    missing_at_death[index + 1] = unit.missing;
                } else {
                    unit.worst_survived = unit.worst_survived.max(unit.missing);
                }
            }
            RowEffect::Heal(amount) => unit.missing = (unit.missing - amount).max(0),
            RowEffect::Revive => unit.missing = 0,
            _ => {}
        }
    }
    if wounds.iter().any(|unit| unit.worst_survived >= MOST_POINTS.max) {
        return Err(Error::Limit { what: "an estimated health", exceeded: MOST_POINTS.exceeded });
    }
    let health: Vec<_> =
        wounds.iter().zip(&script.units).map(|(wounds, unit)| wounds.health(unit.most_health)).collect();
    for (row, missing) in script.rows.iter_mut().zip(missing_at_death) {
        if let Some(on) = row.on.filter(|&on| row.effect == RowEffect::Death && missing < health[on]) {
            row.effect = RowEffect::Damage { amount: health[on], overkill: 0, outcome: "" };
            count(
                &mut script.adjusted,
                "killing rows with no `who`, for deaths that the imported damage does not explain",
            );
        }
    }
    script.rows.retain(|row| row.effect != RowEffect::Death);
    Ok(health)
}

impl Wounds {
    /// Estimates the maximum health. It is more than any loss that the unit survived. A death gives it as the loss less
    /// the overkill; without one it is the `logged` maximum, or else a quarter more than the worst loss.
    fn health(&self, logged: i64) -> i64 {
        // Some logs give health as a percentage, so a logged maximum of 100 or less is ignored.
        const PERCENT: i64 = 100;
        let least = self.worst_survived + 1;
        let killing = self.fatal.iter().filter(|&&(missing, _)| missing >= least);
        let guess = if logged > PERCENT { logged } else { (least + least / 4).max(PERCENT) };
        killing.map(|(missing, overkill)| missing - overkill).min().unwrap_or(guess).clamp(least, MOST_POINTS.max)
    }
}
