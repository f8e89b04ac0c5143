//! The checksum of what a frame draws. Recordings depend on every byte here: see docs/recording-format.md.
//!
//! Pixels differ between graphics cards, so it covers the calls. An object in a call counts by its *mark*: a checksum of
//! what it was made from and of what has been done to it. Each binding gets the table of marks first.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use flate2::Crc;
use smallvec::SmallVec;

use crate::api::filesystem::files;
use crate::buffer::Buffer;
use crate::context;
use crate::filesystem::File;
use crate::math::Transform;
use crate::script::{Call, Kind, Module, Table, Value};

/// Numbers count to the nearest such step, which hides most of the rounding that differs between systems.
const STEPS_PER_UNIT: f64 = 4096.0;
/// Deep enough for a list of matrices.
const DEPTH: usize = 3;
/// Added to the mark of an object that no other call has been given, so that changing it changes no picture.
const UNUSED: u64 = 1 << 32;
/// A larger file is read only once.
const LARGE_FILE: u64 = 256 << 10;

static FRAME: context::Slot<Cell<u32>> = context::Slot::new();
/// By name and size.
static LARGE_FILES: context::Slot<RefCell<HashMap<(String, u64), u32>>> = context::Slot::new();

pub fn add_functions(module: &Module) {
    module.function("note", |call| Checksum::of_call(call, Purpose::Use).map(add_to_frame));
    module.function("identify", |call| {
        let is_shader = matches!(call.get(2)?, "newShader" | "newComputeShader" | "newPixelEffect");
        Checksum::of_call(call, if is_shader { Purpose::MakeShader } else { Purpose::Make })
    });
    module.function("mark", |call| {
        let (marks, identity, object): (Table, u32, _) = (call.get(1)?, call.get(2)?, call.arg(3));
        // Data that was read back then counts only by what the game has changed in it.
        let mark = identity ^ contents(object);
        object.class().map_or(Ok(()), |_| marks.set(object, u64::from(mark) + UNUSED))
    });
    module.function("noteChange", note_change);
    module.function("noteInFormat1", format_1::note);
}

/// Ends the frame.
pub fn take() -> u32 {
    FRAME.with(Cell::take)
}

fn crc(bytes: &[u8]) -> u32 {
    let mut checksum = Crc::new();
    checksum.update(bytes);
    checksum.sum()
}

/// Returns the digest so far.
fn add_to_frame(checksum: u32) -> u32 {
    FRAME.set(crc([FRAME.get(), checksum].map(u32::to_le_bytes).as_flattened()));
    FRAME.get()
}

/// A method call: the marks, its name, the object and the arguments.
fn note_change(call: &Call) -> Result<()> {
    let (marks, object): (Table, _) = (call.get(1)?, call.arg(3));
    if object.class().is_none() {
        return Ok(());
    }
    let unused = marks.get::<Option<u64>>(object)?.map_or(0, |mark| mark & UNUSED);
    let checksum = Checksum::of_call(call, Purpose::Use)?;
    if unused == 0 {
        add_to_frame(checksum);
    }
    marks.set(object, u64::from(checksum) + unused)
}

fn contents(object: Value) -> u32 {
    let is_data = crate::api::data::is_data(object);
    is_data.then(|| object.get::<Buffer>().ok()).flatten().map_or(0, |buffer| crc(&buffer.read()))
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Use,
    /// A string may name a file, and a table may have settings.
    Make,
    /// Line ends differ between checkouts, too.
    MakeShader,
}

struct Checksum<'a> {
    marks: Table<'a>,
    purpose: Purpose,
    bytes: SmallVec<[u8; 256]>,
}

impl Checksum<'_> {
    fn of_call(call: &Call, purpose: Purpose) -> Result<u32> {
        let mut checksum = Checksum { marks: call.get(1)?, purpose, bytes: SmallVec::new() };
        let given =
            call.rest(2).enumerate().filter(|(_, value)| !value.is_nil()).last().map_or(0, |(last, _)| last + 1);
        call.rest(2).take(given).try_for_each(|value| checksum.add(value, 0))?;
        Ok(crc(&checksum.bytes))
    }

    fn put(&mut self, tag: u8, bytes: &[u8]) {
        self.bytes.push(tag);
        self.bytes.extend_from_slice(bytes);
    }

    fn add_number(&mut self, number: f64) {
        self.put(b'n', &((number * STEPS_PER_UNIT).round() as i64).to_le_bytes());
    }

    fn add(&mut self, value: Value, depth: usize) -> Result<()> {
        match value.kind() {
            Kind::Number => self.add_number(value.get()?),
            Kind::Boolean => self.put(b'b', &[value.is_truthy().into()]),
            Kind::String if self.purpose == Purpose::Use => self.put(b's', value.get()?),
            Kind::String => self.add_source(value.get()?),
            Kind::Table if depth < DEPTH => self.add_table(value.get()?, depth + 1)?,
            Kind::Userdata => self.add_object(value)?,
            _ => self.put(b'-', &[]),
        }
        Ok(())
    }

    fn add_table(&mut self, table: Table, depth: usize) -> Result<()> {
        self.put(b'{', &[]);
        table.for_each(|_, item| self.add(item, depth))?;
        let mut settings = 0_u32;
        if self.purpose != Purpose::Use {
            table.for_each_pair(|key, value| {
                if key.kind() == Kind::String {
                    let start = self.bytes.len();
                    self.put(b's', key.get()?);
                    self.add(value, depth)?;
                    settings = settings.wrapping_add(crc(&self.bytes[start..]));
                    self.bytes.truncate(start);
                }
                Ok(())
            })?;
        }
        self.put(b'}', &settings.to_le_bytes());
        Ok(())
    }

    /// A file counts by its contents, and any other text as it is.
    fn add_source(&mut self, text: &[u8]) {
        let sum = |bytes: &[u8]| match self.purpose {
            Purpose::MakeShader => crc(&Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != b'\r'))),
            _ => crc(bytes),
        };
        let of_file = || {
            let (files, name) = (files().ok()?, str::from_utf8(text).ok()?);
            let key = (name.to_owned(), files.info(name)?.size?);
            let known = LARGE_FILES.with(|large| large.borrow().get(&key).copied());
            let checksum = known.or_else(|| Some(sum(&files.read(name, None).ok()?)))?;
            if key.1 > LARGE_FILE {
                LARGE_FILES.with(|large| large.borrow_mut().insert(key, checksum));
            }
            Some(checksum)
        };
        let checksum = of_file().unwrap_or_else(|| sum(text));
        self.put(b'o', &checksum.to_le_bytes());
    }

    fn add_object(&mut self, object: Value) -> Result<()> {
        // The call itself reports an object that has been released.
        if object.is::<Transform>() {
            let matrix = object.get::<Arc<Transform>>().map(|transform| transform.matrix()).unwrap_or_default();
            matrix.to_cols_array().into_iter().for_each(|number| self.add_number(number.into()));
        } else if object.is::<File>() {
            object.get::<Arc<File>>().iter().for_each(|file| self.add_source(file.name().as_bytes()));
        } else {
            let mark = self.take_mark(object)?;
            self.put(b'o', &(mark ^ contents(object)).to_le_bytes());
        }
        Ok(())
    }

    /// The object counts as used from now on.
    fn take_mark(&self, object: Value) -> Result<u32> {
        let mark = self.marks.get::<Option<u64>>(object)?.unwrap_or(0);
        if mark & UNUSED != 0 {
            self.marks.set(object, mark - UNUSED)?;
        }
        Ok(mark as u32)
    }
}

/// The digest of format 1 has only numbers and text, and the order of the calls does not count.
mod format_1 {
    use super::*;

    const STEPS_PER_UNIT: f64 = 256.0;
    const DEPTH: usize = 2;

    pub fn note(call: &Call) -> Result<()> {
        let mut bytes = SmallVec::new();
        call.rest(1).try_for_each(|value| add(value, 0, &mut bytes))?;
        FRAME.set(FRAME.get().wrapping_add(crc(&bytes)));
        Ok(())
    }

    fn add(value: Value, depth: usize, bytes: &mut SmallVec<[u8; 128]>) -> Result<()> {
        match value.kind() {
            Kind::Number => bytes.extend(((value.get::<f64>()? * STEPS_PER_UNIT).round() as i64).to_le_bytes()),
            Kind::String => bytes.extend_from_slice(value.get()?),
            Kind::Table if depth < DEPTH => value.get::<Table>()?.for_each(|_, item| add(item, depth + 1, bytes))?,
            _ => {}
        }
        Ok(())
    }
}
