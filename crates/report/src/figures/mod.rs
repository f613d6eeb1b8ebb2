//! Verdicts, and the figures of batches, sweeps, tunings and diffs.
