//! What every way is planned on.

use std::cell::RefCell;

use aggro_rules::units::{Distance, Ratio, Ticks};

use crate::encounter::{IdVec, KindId};
use crate::fight::stage::Stage;
use crate::ground::{DistanceFields, Ground, Point, Shortfall, Walker};

/// What all walkers share.
#[derive(Clone)]
pub(super) struct Atlas {
    pub(super) fields: DistanceFields,
    /// The first whole second after the latest tick on which walking was worked out. Every way is planned afresh then.
    pub(super) next_second: Ticks,
    pub(super) shortfalls: Shortfalls,
}

impl Atlas {
    pub(super) fn new(fields: DistanceFields) -> Self {
        Self { fields, next_second: Ticks::ZERO, shortfalls: Shortfalls::default() }
    }

    #[inline]
    pub(super) fn begin_tick(&mut self, stage: &Stage) {
        if stage.now() >= self.next_second {
            self.next_second = stage.next_whole_second();
            self.fields.begin_second();
        }
    }

    #[inline(always)]
    pub(super) fn terrain<'a>(&'a self, ground: &'a Ground, walker: Walker) -> Terrain<'a> {
        Terrain { ground, fields: &self.fields, walker, next_second: self.next_second, shortfalls: &self.shortfalls }
    }
}

/// What planning a way needs to know, apart from the actor.
pub(super) struct Terrain<'a> {
    pub(super) ground: &'a Ground,
    pub(super) fields: &'a DistanceFields,
    pub(super) walker: Walker,
    pub(super) next_second: Ticks,
    pub(super) shortfalls: &'a Shortfalls,
}

/// What the short steps of each kind of actor have lost to rounding.
#[derive(Clone, Default)]
pub(super) struct Shortfalls(RefCell<IdVec<KindId, Shortfall>>);

impl Shortfalls {
    /// The arguments after `kind` are those of [`Shortfall::add`].
    #[cold]
    pub(super) fn add(&self, kind: KindId, step: Distance, direction: Point, length: Distance, covered: Point) {
        let by_kind = &mut *self.0.borrow_mut();
        if by_kind.len() <= kind.index() {
            by_kind.resize(kind.index() + 1, Shortfall::default());
        }
        by_kind[kind].add(step, direction, length, covered);
    }

    pub(super) fn excessive(&self) -> Vec<(KindId, Ratio)> {
        self.0
            .borrow()
            .iter_enumerated()
            .filter_map(|(kind, shortfall)| Some((kind, shortfall.excessive_loss()?)))
            .collect()
    }
}
