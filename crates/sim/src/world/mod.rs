//! The ground that actors stand on.

mod geometry;

pub use geometry::{Arc, Point};

#[derive(Debug, Default)]
pub enum Ground {
    /// Flat and endless: everything is in sight and in reach.
    #[default]
    Open,
}

impl Ground {
    #[inline]
    pub fn sees(&self, _from: Point, _to: Point) -> bool {
        match self {
            Self::Open => true,
        }
    }
}
