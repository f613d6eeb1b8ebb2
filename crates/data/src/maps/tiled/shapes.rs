//! The geometry of Tiled's objects. All lengths are in pixels.

use std::ops::Range;

use crate::order::Order;

type Xy = [f64; 2];

/// Measured from the object's position, before it is turned.
pub(super) enum Form {
    /// A point or a text, which marks a place and has no inside.
    Mark(Xy),
    Line(Vec<Xy>),
    Polygon(Vec<Xy>),
    Rectangle {
        corner: Xy,
        size: Xy,
    },
    Ellipse {
        size: Xy,
    },
    /// A rectangle whose shorter sides are half circles.
    Capsule {
        size: Xy,
    },
}

pub(super) struct Shape {
    pub(super) form: Form,
    position: Xy,
    sin: f64,
    cos: f64,
}

impl Shape {
    pub(super) fn new(form: Form, position: Xy, degrees: f64) -> Self {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        Self { form, position, sin, cos }
    }

    /// The centre of the box around it.
    pub(super) fn centre(&self) -> Xy {
        self.on_map(bounds(&self.form.corners()).map(|Range { start, end }| start.midpoint(end)))
    }

    /// Points on the map that the shape stays between. For a polygon or a rectangle they are its corners.
    pub(super) fn corners(&self) -> Vec<Xy> {
        self.form.corners().into_iter().map(|corner| self.on_map(corner)).collect()
    }

    /// The stretches of the level line at `y` that are inside. `corners` are those of [`Self::corners`].
    pub(super) fn stretches_at(&self, y: f64, corners: &[Xy]) -> Vec<Range<f64>> {
        match self.form {
            Form::Mark(_) | Form::Line(_) => Vec::new(),
            Form::Polygon(_) | Form::Rectangle { .. } => inside_polygon(corners, y),
            Form::Ellipse { size } => {
                let radii = size.map(|side| side / 2.0);
                self.inside_ellipse(radii, radii, y).into_iter().collect()
            }
            Form::Capsule { size: [width, height] } => {
                let radius = width.min(height) / 2.0;
                let corner = if width > height { [radius, 0.0] } else { [0.0, radius] };
                let middle = rectangle(corner, [width - 2.0 * corner[0], height - 2.0 * corner[1]]);
                let ends = [[radius; 2], [width - radius, height - radius]];
                let mut stretches = inside_polygon(&middle.map(|corner| self.on_map(corner)), y);
                stretches.extend(ends.into_iter().filter_map(|centre| self.inside_ellipse(centre, [radius; 2], y)));
                stretches
            }
        }
    }

    fn inside_ellipse(&self, centre: Xy, radii: Xy, y: f64) -> Option<Range<f64>> {
        let [centre_x, centre_y] = self.on_map(centre);
        // Where the ellipse is a circle of radius 1, the line goes through `from` and moves by `along` for each pixel.
        let from = [(y - centre_y) * self.sin / radii[0], (y - centre_y) * self.cos / radii[1]];
        let along = [self.cos / radii[0], -self.sin / radii[1]];
        let dot = |one: Xy, other: Xy| one[0] * other[0] + one[1] * other[1];
        let nearest = -dot(from, along) / dot(along, along);
        let half_squared = nearest * nearest + (1.0 - dot(from, from)) / dot(along, along);
        let end = |side: f64| snapped(centre_x + nearest + side * half_squared.sqrt());
        (half_squared > 0.0).then(|| end(-1.0)..end(1.0))
    }

    fn on_map(&self, [x, y]: Xy) -> Xy {
        [self.position[0] + x * self.cos - y * self.sin, self.position[1] + x * self.sin + y * self.cos].map(snapped)
    }
}

impl Form {
    fn corners(&self) -> Vec<Xy> {
        match *self {
            Self::Mark(point) => vec![point],
            Self::Line(ref corners) | Self::Polygon(ref corners) => corners.clone(),
            Self::Rectangle { corner, size } => rectangle(corner, size).into(),
            Self::Ellipse { size } | Self::Capsule { size } => rectangle([0.0; 2], size).into(),
        }
    }
}

/// The least and the greatest x, and the same for y.
pub(super) fn bounds(corners: &[Xy]) -> [Range<f64>; 2] {
    [0, 1].map(|axis| {
        let values = corners.iter().map(|corner| corner[axis]);
        values.clone().fold(f64::MAX, f64::min)..values.fold(f64::MIN, f64::max)
    })
}

fn rectangle([left, top]: Xy, [width, height]: Xy) -> [Xy; 4] {
    [[left, top], [left + width, top], [left + width, top + height], [left, top + height]]
}

fn inside_polygon(corners: &[Xy], y: f64) -> Vec<Range<f64>> {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(from, to)| (from[1] <= y) != (to[1] <= y));
    let crossing = |(from, to): (&Xy, &Xy)| snapped(from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1]));
    let mut crossings: Vec<_> = edges.map(crossing).collect();
    crossings.order_by(f64::total_cmp);
    crossings.as_chunks().0.iter().map(|&[start, end]| start..end).collect()
}

/// Takes away the error that a quarter turn leaves, which would decide a point that lies right on an edge.
fn snapped(value: f64) -> f64 {
    const STEPS_PER_PIXEL: f64 = (1 << 24) as f64;
    (value * STEPS_PER_PIXEL).round() / STEPS_PER_PIXEL
}
