//! Arrow's IPC file format, which is also Feather 2.
//!
//! Flat columns need only its metadata types. The `arrow` crates would add minutes to every first build.

use std::io::{self, BufWriter, Write};

use lockstride::Scalar;
use polars_arrow_format::ipc::planus::Builder;
use polars_arrow_format::ipc::{self, Block, FieldNode, MessageHeader, MetadataVersion, Precision, Schema, Type};

use super::sheet::{Cell, Heading, Sheet};
use crate::out_file::Destination;

/// A record batch is written once it has so many bytes.
const BATCH_BYTES: usize = 4 << 20;
const MAGIC: &[u8] = b"ARROW1";
/// What a message starts with. With a length of 0 after it, it ends the messages.
const MARKER: [u8; 4] = [0xff; 4];
/// Every message and buffer is padded to a multiple of this.
const ALIGN: usize = 8;

pub(super) struct ArrowSheet {
    out: Output,
    schema: Schema,
    /// Where each record batch is, for the footer.
    blocks: Vec<Block>,
    columns: Vec<Pending>,
    pending_bytes: usize,
}

impl ArrowSheet {
    pub(super) fn begin(out: Destination, headings: &[Heading]) -> io::Result<Self> {
        let mut out = Output { writer: BufWriter::new(out), position: 0 };
        let schema = schema(headings);
        out.padded(MAGIC)?;
        out.message(MessageHeader::Schema(Box::new(schema.clone())), &[])?;
        let columns = headings.iter().map(|heading| Pending::new(heading.scalar)).collect();
        Ok(Self { out, schema, blocks: Vec::new(), columns, pending_bytes: 0 })
    }

    fn write_batch(&mut self) -> io::Result<()> {
        let body: Vec<_> = self.columns.iter().flat_map(Pending::buffers).collect();
        let places = body.iter().scan(0, |end, buffer| {
            let offset = std::mem::replace(end, *end + padded_len(buffer));
            Some(ipc::Buffer { offset, length: buffer.len() as i64 })
        });
        let batch = ipc::RecordBatch {
            length: self.columns[0].len as i64,
            nodes: Some(self.columns.iter().map(Pending::node).collect()),
            buffers: Some(places.collect()),
            compression: None,
            variadic_buffer_counts: None,
        };
        self.blocks.push(self.out.message(MessageHeader::RecordBatch(Box::new(batch)), &body)?);
        self.columns.iter_mut().for_each(|column| *column = Pending::new(column.scalar));
        self.pending_bytes = 0;
        Ok(())
    }
}

impl Sheet for ArrowSheet {
    fn add(&mut self, line: &[Cell]) -> io::Result<()> {
        self.pending_bytes += self.columns.iter_mut().zip(line).map(|(column, cell)| column.push(cell)).sum::<usize>();
        if self.pending_bytes >= BATCH_BYTES { self.write_batch() } else { Ok(()) }
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        if self.pending_bytes > 0 {
            self.write_batch()?;
        }
        let footer = ipc::Footer {
            version: MetadataVersion::V5,
            schema: Some(Box::new(self.schema)),
            dictionaries: Some(Vec::new()),
            record_batches: Some(self.blocks),
            custom_metadata: None,
        };
        let mut builder = Builder::new();
        let mut writer = self.out.writer;
        let footer = builder.finish(&footer, None);
        writer.write_all(&[&MARKER[..], &[0; 4], footer, &(footer.len() as i32).to_le_bytes(), MAGIC].concat())?;
        writer.into_inner()?.commit()
    }
}

struct Output {
    writer: BufWriter<Destination>,
    position: i64,
}

impl Output {
    fn message(&mut self, header: MessageHeader, body: &[&[u8]]) -> io::Result<Block> {
        let offset = self.position;
        let body_length = body.iter().map(|buffer| padded_len(buffer)).sum();
        let version = MetadataVersion::V5;
        let header = Some(header);
        let mut builder = Builder::new();
        let metadata = builder.finish(ipc::Message { version, header, body_length, custom_metadata: None }, None);
        self.padded([MARKER, (padded_len(metadata) as i32).to_le_bytes()].as_flattened())?;
        self.padded(metadata)?;
        let meta_data_length = (self.position - offset) as i32;
        body.iter().try_for_each(|buffer| self.padded(buffer))?;
        Ok(Block { offset, meta_data_length, body_length })
    }

    fn padded(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.position += padded_len(bytes);
        self.writer.write_all(bytes)?;
        self.writer.write_all(&[0; ALIGN][..padded_len(bytes) as usize - bytes.len()])
    }
}

fn padded_len(bytes: &[u8]) -> i64 {
    bytes.len().next_multiple_of(ALIGN) as i64
}

/// One column of the batch that is being gathered.
struct Pending {
    scalar: Option<Scalar>,
    len: usize,
    nulls: usize,
    /// A bit for each cell, which is set unless it is empty.
    validity: Vec<u8>,
    /// For text: where each cell starts among the values, and where the last one ends.
    offsets: Vec<[u8; 4]>,
    values: Vec<u8>,
}

impl Pending {
    fn new(scalar: Option<Scalar>) -> Self {
        Self { scalar, len: 0, nulls: 0, validity: Vec::new(), offsets: vec![[0; 4]], values: Vec::new() }
    }

    /// Returns the bytes that it has grown by.
    fn push(&mut self, cell: &Cell) -> usize {
        let size = self.scalar.map_or(0, Scalar::size);
        let bytes = match cell {
            Cell::Empty => &[0; 8][..size],
            Cell::Number(_, bytes) => &bytes[..size],
            Cell::Name(text) | Cell::Json(text) => text.as_bytes(),
        };
        self.values.extend_from_slice(bytes);
        self.count(!matches!(cell, Cell::Empty));
        if self.scalar.is_some() {
            return size;
        }
        // It fits: a batch is small, and no name is longer than the 64 MiB of a game file.
        self.offsets.push((self.values.len() as i32).to_le_bytes());
        bytes.len() + size_of::<i32>()
    }

    fn count(&mut self, is_valid: bool) {
        if self.len.is_multiple_of(8) {
            self.validity.push(0);
        }
        self.validity[self.len / 8] |= u8::from(is_valid) << (self.len % 8);
        self.nulls += usize::from(!is_valid);
        self.len += 1;
    }

    fn node(&self) -> FieldNode {
        FieldNode { length: self.len as i64, null_count: self.nulls as i64 }
    }

    fn buffers(&self) -> impl Iterator<Item = &[u8]> {
        let offsets = self.scalar.is_none().then_some(self.offsets.as_flattened());
        [Some(&self.validity[..]), offsets, Some(&self.values[..])].into_iter().flatten()
    }
}

fn schema(headings: &[Heading]) -> Schema {
    let field = |heading: &Heading| ipc::Field {
        name: Some(heading.name.clone()),
        nullable: true,
        type_: Some(data_type(heading.scalar)),
        dictionary: None,
        children: Some(Vec::new()),
        custom_metadata: None,
    };
    let fields = Some(headings.iter().map(field).collect());
    Schema { endianness: ipc::Endianness::Little, fields, custom_metadata: None, features: None }
}

fn data_type(scalar: Option<Scalar>) -> Type {
    let float = |precision| Type::FloatingPoint(Box::new(ipc::FloatingPoint { precision }));
    match scalar {
        None => Type::Utf8(Box::default()),
        Some(Scalar::F32) => float(Precision::Single),
        Some(Scalar::F64) => float(Precision::Double),
        Some(whole) => {
            let is_signed = matches!(whole, Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64);
            Type::Int(Box::new(ipc::Int { bit_width: whole.size() as i32 * 8, is_signed }))
        }
    }
}
