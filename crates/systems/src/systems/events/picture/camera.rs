//! From the field's coordinates to pixels, and free places for labels.

use super::field::{Field, Point};
use super::text::text_width;
use crate::viewpoint::{Size, Viewpoint};

/// Kept clear at the sides for labels, and above and below for labels and captions.
const BORDER: [f64; 2] = [44.0, 30.0];
const LARGEST_SCALE: f64 = 30.0;
const LABEL_HEIGHT: f64 = 14.0;
/// How far above or below its subject a label may go to find a free place.
const MOST_ROWS: u8 = 4;
/// Labels are bold, and so wider than plain text.
const BOLD: f64 = 1.12;
/// The corner that the death counter takes.
const COUNTER: Rectangle = [[0.0, 0.0], [110.0, 22.0]];

/// Its least and greatest corners, in pixels.
type Rectangle = [Point; 2];

pub struct Camera {
    centre: Point,
    /// Pixels to a unit.
    scale: f64,
    size: [f64; 2],
}

/// Text for something on the field.
pub struct Label {
    pub text: String,
    pub at: Point,
    /// Of what it names, in pixels.
    pub radius: f64,
}

impl Camera {
    pub fn showing(view: Viewpoint<'_>, field: &Field, size: Size) -> Self {
        let points = field.extent(view);
        let mut camera = Self { centre: [0.0; 2], scale: LARGEST_SCALE, size: [size.width, size.height] };
        for (axis, length) in camera.size.into_iter().enumerate() {
            let along = || points.iter().map(|point| point[axis]);
            let least = along().reduce(f64::min).unwrap_or(0.0);
            let most = along().reduce(f64::max).unwrap_or(0.0);
            let room = (length - 2.0 * BORDER[axis]).max(length / 2.0);
            camera.centre[axis] = (least + most) / 2.0;
            camera.scale = camera.scale.min(room / (most - least).max(1.0));
        }
        camera
    }

    /// On the field, y grows upwards.
    pub fn pixel(&self, [x, y]: Point) -> Point {
        let across = (x - self.centre[0]) * self.scale;
        let up = (y - self.centre[1]) * self.scale;
        [self.size[0] / 2.0 + across, self.size[1] / 2.0 - up].map(|pixels| (pixels * 10.0).round() / 10.0)
    }

    /// The pixels between grid lines, which are a power of ten units apart.
    pub fn grid_step(&self) -> f64 {
        self.scale * 10f64.powf((9.0 / self.scale).log10().ceil().max(0.0))
    }

    /// The pixel at the middle of each label: the place near its subject that covers least.
    pub fn place(&self, field: &Field, labels: &[Label]) -> Vec<Point> {
        let square = |at, radius| rectangle(self.pixel(at), [radius; 2]);
        let mut taken = vec![COUNTER];
        taken.extend(labels.iter().map(|label| square(label.at, label.radius)));
        taken.extend(field.figures.iter().map(|figure| square(figure.at, 3.0)));
        for push in &field.pushes {
            let along =
                |share| [0, 1].map(|axis| push.from[axis] + (push.to[axis] - push.from[axis]) * share);
            taken.extend([0.0, 0.25, 0.5, 0.75, 1.0].map(|share: f64| square(along(share), 4.0)));
        }
        labels.iter().map(|label| self.take_place(label, &mut taken)).collect()
    }

    fn take_place(&self, label: &Label, taken: &mut Vec<Rectangle>) -> Point {
        let [x, y] = self.pixel(label.at);
        let half = [text_width(&label.text) * BOLD / 2.0 + 2.0, LABEL_HEIGHT / 2.0];
        let [dx, dy] = half.map(|half| label.radius + half + 3.0);
        let rows = (0..MOST_ROWS).map(|row| dy + f64::from(row) * LABEL_HEIGHT);
        let mut around: Vec<_> = rows.flat_map(|dy| [[x, y + dy], [x, y - dy]]).collect();
        around.splice(2..2, [[x + dx, y], [x - dx, y]]);
        let inside =
            |middle: Point| [0, 1].map(|axis| middle[axis].min(self.size[axis] - half[axis]).max(half[axis]));
        let covered =
            |middle: &Point| taken.iter().map(|other| overlap(rectangle(*middle, half), *other)).sum::<f64>();
        let best = around.into_iter().map(inside).min_by(|a, b| covered(a).total_cmp(&covered(b)));
        let best = best.unwrap_or([x, y]);
        taken.push(rectangle(best, half));
        best
    }
}

fn rectangle([x, y]: Point, half: [f64; 2]) -> Rectangle {
    [[x - half[0], y - half[1]], [x + half[0], y + half[1]]]
}

fn overlap(a: Rectangle, b: Rectangle) -> f64 {
    (0..2).map(|axis| (a[1][axis].min(b[1][axis]) - a[0][axis].max(b[0][axis])).max(0.0)).product()
}
