//! The limits that loading enforces, and that whatever writes a scenario must keep to.

pub const MOST_MEMBERS: usize = 256;
pub const MOST_POINTS: i64 = 1_000_000_000;
pub const MOST_ROWS: usize = 5_000_000;
