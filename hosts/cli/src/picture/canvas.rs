//! Pixels, and the part of the plane that they show.

use tiny_skia::{BlendMode, Color, ColorU8, Mask, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::area::{Area, Point};

pub(super) type Rgba = [u8; 4];

/// The most pixels on a side.
pub(super) const MAX_SIDE: f64 = 2048.0;
/// The most pixels for one unit of the level.
const MAX_SCALE: f64 = 32.0;
/// Lines stroked in one go. The cost of a stroke grows faster than its length where it crosses itself.
const BATCH: usize = 32;
const PAPER: Rgba = [226, 226, 222, 255];

pub(super) struct Canvas {
    pixmap: Pixmap,
    area: Area,
    /// Pixels for one unit.
    scale: f64,
}

impl Canvas {
    /// A blank canvas that shows an area.
    pub(super) fn new(shown: Area) -> Option<Self> {
        let area = Area { min: shown.min.map(f64::floor), max: shown.max.map(f64::ceil) };
        let fit = (MAX_SIDE / area.longest_side()).min(MAX_SCALE);
        // A whole number of pixels keeps every tile the same size.
        let scale = if fit >= 2.0 { fit.floor() } else { fit };
        let [width, height] = area.size().map(|side| (side * scale).ceil().clamp(1.0, MAX_SIDE) as u32);
        let mut pixmap = Pixmap::new(width, height)?;
        pixmap.fill(colour(PAPER));
        Some(Self { pixmap, area, scale })
    }

    pub(super) fn area(&self) -> Area {
        self.area
    }

    pub(super) fn pixel_side(&self) -> f64 {
        1.0 / self.scale
    }

    /// Colours each pixel by the area that it covers. `None` leaves it as it is.
    pub(super) fn shade(&mut self, mut colour_of: impl FnMut(Area) -> Option<Rgba>) {
        let width = self.pixmap.width() as usize;
        let origin = self.area.min;
        let scale = self.scale;
        let corner = |x: usize, y: usize| [origin[0] + x as f64 / scale, origin[1] + y as f64 / scale];
        for (y, row) in self.pixmap.pixels_mut().chunks_mut(width).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                if let Some([r, g, b, a]) = colour_of(Area { min: corner(x, y), max: corner(x + 1, y + 1) }) {
                    *pixel = ColorU8::from_rgba(r, g, b, a).premultiply();
                }
            }
        }
    }

    /// Fills an area, which takes at least two pixels each way.
    pub(super) fn fill(&mut self, area: Area, rgba: Rgba) {
        let least = Area { min: area.centre(), max: area.centre() }.grown(1.0 / self.scale);
        let area = area.union(least).within(self.area);
        let [left, top] = self.pixel(area.min);
        let [right, bottom] = self.pixel(area.max);
        if let Some(rect) = Rect::from_ltrb(left, top, right, bottom).filter(|_| left < right && top < bottom) {
            self.pixmap.fill_rect(rect, &Paint { anti_alias: false, ..paint(rgba) }, Transform::identity(), None);
        }
    }

    /// Tints some areas evenly, however they overlap. What is dark stays so.
    pub(super) fn wash(&mut self, areas: &[Area], rgba: Rgba) {
        let Some(mut mask) = Mask::new(self.pixmap.width(), self.pixmap.height()) else { return };
        let width = mask.width() as usize;
        for area in areas.iter().map(|area| area.within(self.area)) {
            let [left, top] = self.pixel(area.min).map(|edge| edge as usize);
            let [right, bottom] = self.pixel(area.max).map(|edge| edge.ceil() as usize);
            let rows = mask.data_mut().chunks_mut(width).take(bottom).skip(top);
            rows.for_each(|row| row[left.min(width)..right.min(width)].fill(u8::MAX));
        }
        if let Some(all) = Rect::from_xywh(0.0, 0.0, width as f32, mask.height() as f32) {
            let paint = Paint { blend_mode: BlendMode::Multiply, ..paint(rgba) };
            self.pixmap.fill_rect(all, &paint, Transform::identity(), Some(&mask));
        }
    }

    /// Joins points by lines that are `width` pixels wide. If they are longer than `ink` pixels in all, an even sample
    /// of them stands for the rest.
    pub(super) fn path(&mut self, points: &[Point], width: f32, rgba: Rgba, ink: f32) {
        // Clipped here, in f64: far outside, a place does not fit the f32 of a pixel.
        let lines = points.windows(2).filter_map(|ends| self.area.clip(ends[0], ends[1]));
        let lines: Vec<_> = lines.map(|ends| ends.map(|end| self.pixel(end))).collect();
        let length: f32 = lines.iter().map(|[from, to]| (to[0] - from[0]).hypot(to[1] - from[1])).sum();
        let lines: Vec<_> = lines.into_iter().step_by((length / ink) as usize + 1).collect();
        for batch in lines.chunks(BATCH) {
            let mut path = PathBuilder::new();
            for &[[x0, y0], [x1, y1]] in batch {
                if path.last_point().is_none_or(|last| (last.x, last.y) != (x0, y0)) {
                    path.move_to(x0, y0);
                }
                path.line_to(x1, y1);
            }
            if let Some(path) = path.finish() {
                let stroke = Stroke { width, miter_limit: 1.0, ..Stroke::default() };
                self.pixmap.stroke_path(&path, &paint(rgba), &stroke, Transform::identity(), None);
            }
        }
    }

    pub(super) fn into_png(self) -> Option<Vec<u8>> {
        self.pixmap.encode_png().ok()
    }

    fn pixel(&self, point: Point) -> [f32; 2] {
        [0, 1].map(|axis| ((point[axis] - self.area.min[axis]) * self.scale) as f32)
    }
}

fn colour([r, g, b, a]: Rgba) -> Color {
    Color::from_rgba8(r, g, b, a)
}

fn paint(rgba: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(colour(rgba));
    paint
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_past_its_ink_is_thinned() {
        let zigzag: Vec<_> = (0..40).map(|n| [f64::from(n % 2) * 10.0, f64::from(n) / 4.0]).collect();
        let inked = |ink| {
            let mut canvas = Canvas::new(Area::new([-1.0; 2], [12.0; 2])).unwrap();
            canvas.path(&zigzag, 1.0, [0, 0, 0, 255], ink);
            canvas.pixmap.pixels().iter().filter(|pixel| pixel.red() != PAPER[0]).count()
        };
        assert!((1..inked(1e6) / 5).contains(&inked(1e3)));
    }
}
