//! Doing numbered work on all threads, so that no result depends on how many there are.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::halt::Halt;
use crate::host::Host;

/// Results wait in memory until their round is over, so rounds stop growing at this time or this size.
const LONGEST_ROUND: Duration = Duration::from_millis(100);
pub(super) const LARGEST_ROUND: u64 = 4096;

/// Does `work` for each number in parallel, a *round* of numbers at a time, and hands the results to `take` in the
/// order of their numbers. When the host is cancelled it stops at the first number that did not finish, without an
/// error.
pub(crate) fn in_rounds<T: Send>(
    host: &Host,
    numbers: Range<u64>,
    work: impl Fn(u64) -> Result<T, Halt> + Sync,
    take: impl FnMut(u64, T) -> Result<(), Halt>,
) -> Result<(), Halt> {
    in_rounds_up_to(LARGEST_ROUND, host, numbers, work, take)
}

/// As [`in_rounds`], with another limit on the size of a round. Every thread has work all the same.
pub(crate) fn in_rounds_up_to<T: Send>(
    largest: u64,
    host: &Host,
    numbers: Range<u64>,
    work: impl Fn(u64) -> Result<T, Halt> + Sync,
    mut take: impl FnMut(u64, T) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let (mut start, mut size) = (numbers.start, 2 * host.thread_count() as u64);
    while start < numbers.end {
        let (round, began) = (start..numbers.end.min(start + size), Instant::now());
        let results: Vec<_> = round.clone().map(|_| Mutex::new(Err(Halt::Interrupted))).collect();
        host.in_parallel(round.clone(), &|number| {
            if !host.is_cancelled() {
                let result = work(number);
                *results[(number - start) as usize].lock().unwrap_or_else(PoisonError::into_inner) = result;
            }
        });
        start = round.end;
        if began.elapsed() < LONGEST_ROUND {
            size = (2 * size).min(largest).max(size);
        }
        for (number, result) in round.zip(results) {
            match result.into_inner().unwrap_or_else(PoisonError::into_inner) {
                Err(Halt::Interrupted) => return Ok(()),
                result => take(number, result?)?,
            }
        }
    }
    Ok(())
}
