//! Which share of a sweep's combinations one machine plays.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The `I/N` of `--shard`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1 to `of`.
    pub number: u32,
    pub of: u32,
}

impl Shard {
    /// Returns the indices of the combinations that this shard plays. Shards are consecutive ranges whose sizes differ
    /// by one at most.
    pub fn share_of(self, combinations: u64) -> Range<u64> {
        let end_of = |number: u32| (u64::from(number) * combinations).div_ceil(self.of.into());
        end_of(self.number - 1)..end_of(self.number)
    }

    pub(super) fn exists(self) -> bool {
        (1..=self.of).contains(&self.number)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |(number, of): (&str, &str)| Some(Self { number: number.parse().ok()?, of: of.parse().ok()? });
        match text.split_once('/').and_then(read) {
            Some(shard) if shard.exists() => Ok(shard),
            Some(Self { of, .. }) if of > 0 => Err(format!("shards are counted from 1, so write 1/{of} to {of}/{of}")),
            _ => Err("write which shard and of how many, such as 2/8 for the second of eight".to_owned()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}
