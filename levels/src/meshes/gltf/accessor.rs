//! Arrays of numbers, read in place. So a count that a file merely claims costs no memory.

use super::buffers::{Buffers, Bytes};
use super::component::Component;
use super::raw::{self, Document, Whole};
use super::views::Views;
use crate::source::excerpt;

/// The indices of a sparse accessor are checked at each use, and any number of primitives can use one.
const MAX_SPARSE_ELEMENTS: u64 = 1 << 27;

/// Elements of `N` numbers, which are known to lie inside their buffer.
struct Run<const N: usize> {
    bytes: Bytes,
    start: usize,
    stride: usize,
    count: u32,
    component: Component,
}

impl<const N: usize> Run<N> {
    fn get(&self, index: u32) -> [f64; N] {
        let element = &self.bytes[self.start + index as usize * self.stride..];
        std::array::from_fn(|part| self.component.read(&element[part * self.component.size()..]))
    }
}

impl Run<1> {
    /// Where a value is, among values that rise.
    fn find(&self, value: u32) -> Option<u32> {
        let mut low = 0;
        let mut high = self.count;
        while low < high {
            let middle = low.midpoint(high);
            match (self.get(middle)[0] as u32).cmp(&value) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}

pub(super) struct Accessor<const N: usize> {
    pub(super) count: u32,
    dense: Option<Run<N>>,
    /// Which elements are replaced, and by what.
    sparse: Option<Box<(Run<1>, Run<N>)>>,
    component: Component,
    is_normalised: bool,
}

impl<const N: usize> Accessor<N> {
    /// Over elements with no gaps.
    fn packed(bytes: Bytes, component: Component, is_normalised: bool) -> Self {
        let stride = N * component.size();
        let count = (bytes.len() / stride) as u32;
        let dense = Some(Run { bytes, start: 0, stride, count, component });
        Self { count, dense, sparse: None, component, is_normalised }
    }

    /// `index` must be below `count`.
    pub(super) fn get(&self, index: u32) -> [f64; N] {
        let replaced = self.sparse.as_deref().and_then(|(indices, values)| Some(values.get(indices.find(index)?)));
        let element = replaced.or_else(|| self.dense.as_ref().map(|run| run.get(index))).unwrap_or([0.0; N]);
        if self.is_normalised { element.map(|part| self.component.normalised(part)) } else { element }
    }
}

pub(super) struct Accessors<'a> {
    document: &'a Document,
    views: Views<'a>,
    sparse_elements: u64,
}

impl<'a> Accessors<'a> {
    pub(super) fn new(document: &'a Document, buffers: Buffers<'a>) -> Self {
        Self { document, views: Views::new(&document.buffer_views, buffers), sparse_elements: 0 }
    }

    /// Indices if `N` is 1, and otherwise vectors.
    pub(super) fn open<const N: usize>(&mut self, index: Whole) -> Result<Accessor<N>, String> {
        let accessor = index.of(&self.document.accessors, "accessor")?;
        self.checked(accessor).map_err(|cause| format!("accessor {}: {cause}", index.0))
    }

    pub(super) fn has_view(&self, index: Whole) -> bool {
        self.document.accessors.get(index.index()).is_some_and(|accessor| accessor.buffer_view.is_some())
    }

    /// The positions and the indices in a Draco stream. Their accessor says only whether the positions are normalised.
    pub(super) fn open_draco(
        &mut self,
        draco: &raw::Draco,
        positions: Whole,
    ) -> Result<(Accessor<3>, Accessor<1>), String> {
        let is_normalised = positions.of(&self.document.accessors, "accessor")?.normalized;
        let mesh = self.views.draco(draco)?;
        let indices = Accessor::packed(mesh.indices, Component::U32, false);
        Ok((Accessor::packed(mesh.positions, mesh.component, is_normalised), indices))
    }

    fn checked<const N: usize>(&mut self, accessor: &raw::Accessor) -> Result<Accessor<N>, String> {
        let shape = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        if *accessor.shape != *shape {
            return Err(format!("its type is {}, where {shape:?} is needed", excerpt(&accessor.shape)));
        }
        let code = accessor.component_type;
        let count = accessor.count;
        if accessor.buffer_view.is_none() && accessor.sparse.is_none() && count.0 > 0 {
            return Err(
                "it has no bufferView; if the file is compressed, export it with Draco, meshopt or neither".into()
            );
        }
        let component = if N == 1 { Component::for_indices(code) } else { Component::new(code) }?;
        let dense =
            accessor.buffer_view.map(|view| self.run(view, accessor.byte_offset, count, component)).transpose()?;
        let sparse = accessor.sparse.as_ref().map(|sparse| self.sparse(sparse, count, component)).transpose()?;
        let is_normalised = accessor.normalized && N > 1;
        Ok(Accessor { count: count.0, dense, sparse: sparse.map(Box::new), component, is_normalised })
    }

    fn sparse<const N: usize>(
        &mut self,
        raw::Sparse { count, indices, values }: &raw::Sparse,
        elements: Whole,
        component: Component,
    ) -> Result<(Run<1>, Run<N>), String> {
        self.sparse_elements += u64::from(count.0);
        if self.sparse_elements > MAX_SPARSE_ELEMENTS {
            return Err(format!("sparse accessors replace more than the limit of {MAX_SPARSE_ELEMENTS} elements"));
        }
        let kind = Component::for_indices(indices.component_type)?;
        let indices: Run<1> = self.run(indices.buffer_view, indices.byte_offset, *count, kind)?;
        let with_end = (0..count.0).map(|place| indices.get(place)[0] as u32).chain([elements.0]);
        if !with_end.is_sorted_by(|a, b| a < b) {
            return Err(format!("its sparse indices must rise, and stay below its count of {}", elements.0));
        }
        Ok((indices, self.run(values.buffer_view, values.byte_offset, *count, component)?))
    }

    fn run<const N: usize>(
        &mut self,
        index: Whole,
        offset: Whole,
        Whole(count): Whole,
        component: Component,
    ) -> Result<Run<N>, String> {
        let view = self.views.get(index)?;
        let fault = |cause: String| Err(format!("bufferView {}: {cause}", index.0));
        let [length, stride] = [view.range.len(), view.stride].map(|bytes| bytes as u64);
        let size = (N * component.size()) as u64;
        let stride = if stride == 0 { size } else { stride };
        if stride < size {
            return fault(format!("its byteStride is {stride}, and an element takes {size} bytes"));
        }
        let end = u64::from(offset.0) + count.checked_sub(1).map_or(0, |last| u64::from(last) * stride + size);
        if end > length {
            return fault(format!("it has {length} bytes, and {count} elements end at byte {end}"));
        }
        Ok(Run {
            bytes: view.buffer,
            start: view.range.start + offset.index(),
            stride: stride as usize,
            count,
            component,
        })
    }
}
