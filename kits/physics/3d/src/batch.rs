//! Numbers of a batch of bodies, as a struct of arrays.

/// How many bodies there are in one.
pub(crate) const BATCH: usize = 32;

pub(crate) type Batch<T> = [T; BATCH];

/// A point or a direction for each body, axis by axis.
#[derive(Clone, Debug, Default)]
#[repr(C, align(32))]
pub(crate) struct Points<T>([Batch<T>; 3]);

impl<T: Copy> Points<T> {
    #[inline(always)]
    pub(crate) fn get<P: From<[T; 3]>>(&self, index: usize) -> P {
        let [x, y, z] = &self.0;
        [x[index], y[index], z[index]].into()
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, point: impl Into<[T; 3]>) {
        let [x, y, z] = &mut self.0;
        [x[index], y[index], z[index]] = point.into();
    }
}
