//! What outlasts the action that began it.

use super::luck::Luck;
use super::pulses::Pulses;
use super::tokens::TokenPools;

/// All that an effect may change besides the world. Like the world, it has no behaviour of its own.
#[derive(Clone)]
pub(super) struct Ongoing<'e> {
    pub(super) pulses: Pulses<'e>,
    pub(super) tokens: TokenPools,
    pub(super) luck: Luck,
}
