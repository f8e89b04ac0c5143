//! `Mesh`.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use smallvec::SmallVec;

use super::DRAWABLE;
use super::arguments::{draw_range, index, optional_index, return_draw_range};
use crate::buffer::Buffer;
use crate::graphics::{AttributeFormat, AttributeStep, DataType, MAX_INDICES, Mesh, MeshMode};
use crate::named::named_enum;
use crate::script::{Call, Class, FromLua, Kind, Many, Module, Object, Table, Value};

pub static MESH: Class = Class { name: "Mesh", parent: Some(&DRAWABLE), methods };

named_enum! {
    /// Checked and then unused: where vertices are kept follows from how they really change.
    pub enum Usage("usage hint") { Stream = "stream", Dynamic = "dynamic", Static = "static" }
}

named_enum! {
    enum IndexType("index data type") { Uint16 = "uint16", Uint32 = "uint32" }
}

impl Object for Mesh {
    fn base_class() -> &'static Class {
        &MESH
    }

    fn native_size(&self) -> usize {
        self.count * self.stride
    }
}

impl FromLua<'_> for AttributeFormat {
    fn from_lua(value: Value) -> Result<Self> {
        value.check(value.kind() == Kind::Table, "table of tables expected")?;
        let table: Table = value.get()?;
        Ok(Self { name: table.at::<&str>(1)?.into(), data_type: table.at(2)?, components: table.at(3)? })
    }
}

pub fn add_functions(module: &Module) {
    module.function("newMesh", new_mesh);
}

fn new_mesh(call: &Call) -> Result<Rc<Mesh>> {
    call.arg(1).check(matches!(call.arg(1).kind(), Kind::Table | Kind::Number), "table or number expected")?;
    let has_format =
        call.arg(1).kind() == Kind::Table && matches!(call.arg(2).kind(), Kind::Table | Kind::Number | Kind::Userdata);
    let (format, first) = if has_format { (call.get(1)?, 2) } else { (AttributeFormat::standard(), 1) };
    let (vertices, mode, _) =
        (call.arg(first), call.opt(first + 1, MeshMode::Fan)?, call.get::<Option<Usage>>(first + 2)?);
    let count = match vertices.kind() {
        Kind::Number => vertices.get()?,
        Kind::Table => vertices.get::<Table>()?.len() as i64,
        _ => {
            let count = vertices.get::<Buffer>()?.len() / Mesh::stride_of(&format)?;
            ensure!(count > 0, "Data size is too small for specified vertex attribute formats.");
            count as i64
        }
    };
    let mesh = Mesh::new(format, count, mode)?;
    super::with_graphics(|graphics| graphics.load(|recorder| mesh.reserve(recorder)))??;
    if vertices.kind() != Kind::Number {
        set_vertices(&mesh, vertices, 0, None)?;
    }
    Ok(Rc::new(mesh))
}

fn data_types(format: &[AttributeFormat]) -> SmallVec<[DataType; 32]> {
    format.iter().flat_map(|attribute| std::iter::repeat_n(attribute.data_type, attribute.components)).collect()
}

/// `bytes` must have room for the components.
#[inline(always)]
fn encode(types: &[DataType], components: &[Option<f64>], mut bytes: &mut [u8]) {
    let mut put = |own: &[u8]| bytes.split_off_mut(..own.len()).expect("there is room").copy_from_slice(own);
    for (data_type, number) in types.iter().zip(components) {
        match data_type {
            DataType::Float => put(&(number.unwrap_or(0.0) as f32).to_ne_bytes()),
            DataType::Byte => put(&[(number.unwrap_or(1.0) * 255.0) as u8]),
            DataType::Unorm16 => put(&((number.unwrap_or(1.0) * 65535.0) as u16).to_ne_bytes()),
        }
    }
}

fn decode(format: &[AttributeFormat], mut bytes: &[u8]) -> Many<SmallVec<[f64; 16]>> {
    let number = |data_type: DataType| {
        let own = bytes.split_off(..data_type.size()).expect("the vertex is inside the mesh");
        match data_type {
            DataType::Float => bytemuck::pod_read_unaligned::<f32>(own).into(),
            DataType::Byte => f64::from(own[0]) / 255.0,
            DataType::Unorm16 => f64::from(bytemuck::pod_read_unaligned::<u16>(own)) / 65535.0,
        }
    };
    Many(data_types(format).into_iter().map(number).collect())
}

fn set_vertices(mesh: &Mesh, vertices: Value, start: i32, count: Option<usize>) -> Result<()> {
    ensure!((start as usize) < mesh.count, "Invalid vertex start index (must be between 1 and {})", mesh.count);
    let (offset, room) = (start as usize * mesh.stride, mesh.count - start as usize);
    let table = (vertices.kind() != Kind::Userdata).then(|| vertices.get::<Table>()).transpose()?;
    let count = table.map_or(count.unwrap_or(room), |table| table.len().min(count.unwrap_or(usize::MAX)));
    ensure!(count <= room, "Too many vertices (expected at most {room}, got {count})");
    let Some(table) = table else {
        let data: Buffer = vertices.get()?;
        mesh.write(offset, &data.read()[..data.len().min(count * mesh.stride)]);
        return Ok(());
    };
    let types = data_types(&mesh.format);
    let (mut bytes, mut components) = (vec![0; count * mesh.stride], vec![None; types.len()]);
    for (bytes, position) in bytes.chunks_exact_mut(mesh.stride).zip(1..) {
        if table.peek_numbers(position, &mut components).is_none() {
            vertices.scoped(|vertices| {
                let vertex: Value = vertices.get::<Table>()?.at(position)?;
                vertex.check(vertex.kind() == Kind::Table, "table of tables expected")?;
                let vertex: Table = vertex.get()?;
                components
                    .iter_mut()
                    .zip(1..)
                    .try_for_each(|(component, index)| vertex.at(index).map(|found| *component = found))
            })?;
        }
        encode(&types, &components, bytes);
    }
    mesh.write(offset, &bytes);
    Ok(())
}

/// Where the vertex that argument 2 names starts.
fn vertex_offset(mesh: &Mesh, call: &Call) -> Result<usize> {
    let vertex = index(call.arg(2))?;
    ensure!((vertex as usize) < mesh.count, "Invalid vertex index: {}", i64::from(vertex) + 1);
    Ok(vertex as usize * mesh.stride)
}

/// The format and the place of the attribute that arguments 2 and 3 name.
fn attribute<'a>(mesh: &'a Mesh, call: &Call) -> Result<(&'a [AttributeFormat], usize)> {
    let position = index(call.arg(3))?;
    let format = mesh
        .format
        .get(position as usize)
        .with_context(|| format!("Invalid vertex attribute index: {}", i64::from(position) + 1))?;
    Ok((std::slice::from_ref(format), vertex_offset(mesh, call)? + mesh.attribute_offset(position as usize)))
}

/// Writes the numbers in the table at `first`, or in the arguments from there on.
fn write(mesh: &Mesh, (format, offset): (&[AttributeFormat], usize), call: &Call, first: usize) -> Result<()> {
    let table = (call.arg(first).kind() == Kind::Table).then(|| call.get::<Table>(first)).transpose()?;
    let (types, mut bytes) =
        (data_types(format), SmallVec::<[u8; 64]>::from_elem(0, format.iter().map(AttributeFormat::size).sum()));
    let component = |index| table.map_or_else(|| call.get(first + index), |table| table.at(index + 1));
    encode(&types, &(0..types.len()).map(component).collect::<Result<SmallVec<[_; 16]>>>()?, &mut bytes);
    mesh.write(offset, &bytes);
    Ok(())
}

fn vertex_map(call: &Call) -> Result<Option<Vec<u32>>> {
    let from_one = |number: i32| number.wrapping_sub(1) as u32;
    Ok(Some(match call.arg(2).kind() {
        Kind::None | Kind::Nil => return Ok(None),
        Kind::Table => call.get::<Vec<i32>>(2)?.into_iter().map(from_one).collect(),
        Kind::Userdata => {
            let (data, size) =
                (call.get::<Buffer>(2)?, if call.get::<IndexType>(3)? == IndexType::Uint16 { 2 } else { 4 });
            let count = call.opt(4, (data.len() / size) as i64)?;
            ensure!((1..=MAX_INDICES.min(data.len() / size) as i64).contains(&count), "Invalid index count: {count}");
            let read = |bytes: &[u8]| {
                if size == 2 {
                    bytemuck::pod_read_unaligned::<u16>(bytes).into()
                } else {
                    bytemuck::pod_read_unaligned(bytes)
                }
            };
            data.read().chunks_exact(size).take(crate::buffer::to_size(count)).map(read).collect()
        }
        _ => call.rest(2).map(|value| value.get().map(from_one)).collect::<Result<_>>()?,
    }))
}

fn methods(class: &Table) -> Result<()> {
    class.method("setVertices", |mesh, call| {
        let count: Option<i64> = call.get(4)?;
        ensure!(count.is_none_or(|count| count > 0), "Vertex count must be greater than 0.");
        set_vertices(mesh, call.arg(2), optional_index(call.arg(3))?, count.map(crate::buffer::to_size))
    });
    class.method("setVertex", |mesh: &Mesh, call| write(mesh, (&mesh.format, vertex_offset(mesh, call)?), call, 3));
    class.method("getVertex", |mesh: &Mesh, call| {
        vertex_offset(mesh, call).map(|offset| decode(&mesh.format, &mesh.bytes()[offset..]))
    });
    class.method("setVertexAttribute", |mesh, call| write(mesh, attribute(mesh, call)?, call, 4));
    class.method("getVertexAttribute", |mesh: &Mesh, call| {
        attribute(mesh, call).map(|(format, offset)| decode(format, &mesh.bytes()[offset..]))
    });
    class.method("getVertexCount", |mesh: &Mesh, _| Ok(mesh.count));
    class.method("getVertexFormat", |mesh: &Mesh, _| {
        Ok(mesh
            .format
            .iter()
            .map(|format| vec![(format.name.to_string(), format.data_type, format.components)])
            .collect::<Vec<_>>())
    });
    class.method("setAttributeEnabled", |mesh: &Mesh, call| {
        let (name, wanted) = call.many(2)?;
        mesh.with_enabled(name, |enabled| *enabled = wanted)
    });
    class.method("isAttributeEnabled", |mesh: &Mesh, call| mesh.with_enabled(call.get(2)?, |enabled| *enabled));
    class.method("attachAttribute", |mesh: &Mesh, call| {
        let (name, source) = call.many(2)?;
        mesh.attach(name, source, call.opt(5, name)?, call.opt(4, AttributeStep::PerVertex)?)
    });
    class.method("detachAttribute", |mesh: &Mesh, call| Ok(mesh.detach(call.get(2)?)));
    // Every draw sees the vertices as they are, so there is never anything left to send.
    class.method("flush", |_: &Mesh, _| Ok(()));
    class.method("setVertexMap", |mesh: &Mesh, call| mesh.set_map(vertex_map(call)?));
    class.method("getVertexMap", |mesh: &Mesh, _| {
        Ok(mesh.shape().map.as_ref().map(|map| map.iter().map(|index| index + 1).collect::<Vec<_>>()))
    });
    class.method("setTexture", |mesh: &Mesh, call| call.get(2).map(|texture| *mesh.texture.borrow_mut() = texture));
    class.method("getTexture", |mesh: &Mesh, _| Ok(Many(mesh.texture.borrow().clone())));
    class.method("setDrawMode", |mesh: &Mesh, call| {
        call.get(2).map(|mode| mesh.change_shape(|shape| shape.mode = mode))
    });
    class.method("getDrawMode", |mesh: &Mesh, _| Ok(mesh.shape().mode));
    class.method("setDrawRange", |mesh: &Mesh, call| draw_range(call).map(|range| mesh.set_range(range)));
    class.method("getDrawRange", |mesh: &Mesh, call| return_draw_range(call, mesh.shape().range.clone()));
    Ok(())
}
