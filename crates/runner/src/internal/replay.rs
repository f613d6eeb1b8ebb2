//! One run, played for those who watch it.

use aggro_sim::Run;
use aggro_sim::event::Watch;
use aggro_sim::fight::Limit;

use super::Halt;
use super::batch::{Played, is_interrupted};
use super::load::Variant;

impl Variant {
    /// Plays run `number`, and shows `observe` each tick.
    pub fn replay<'e>(
        &'e self,
        number: u64,
        watch: Watch,
        mut observe: impl FnMut(&Run<'e>) -> Result<(), Halt>,
    ) -> Result<Played, Halt> {
        let mut run = Run::new(&self.encounter, number, watch);
        while !run.is_over() {
            if is_interrupted() {
                return Err(Halt::Interrupted);
            }
            run.step().map_err(|limit| self.halted(number, limit))?;
            observe(&run)?;
        }
        Played::finish(&mut run).map_err(|limit| self.halted(number, limit))
    }

    pub fn halted(&self, run: u64, limit: Limit) -> Halt {
        Halt::Limit { variant: self.name.clone(), run, limit }
    }
}
