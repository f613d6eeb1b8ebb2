//! The stage, with the three systems that stand directly on it.

use super::minds::Minds;
use super::motion::Motion;
use super::pacing::Pacing;
use super::stage::Stage;

/// All that an expression can read and an effect can change. It has no behaviour of its own: it saves naming the four
/// systems in every call that needs them all.
#[derive(Clone)]
pub(super) struct World<'e> {
    pub(super) stage: Stage<'e>,
    pub(super) motion: Motion<'e>,
    pub(super) minds: Minds<'e>,
    pub(super) pacing: Pacing<'e>,
}
