//! Drawing a mesh.

use anyhow::{Result, ensure};
use glam::Affine2;
use smallvec::SmallVec;

use super::mesh::{Attached, MAX_MESH_BYTES, Mesh};
use super::retained::Retained;
use crate::graphics::gpu::{Indices, Role, STANDARD_ATTRIBUTES, Slice, Stream};
use crate::graphics::painter::{Feed, Feeds, POINT_CORNERS, Painter, Vertices, supply};
use crate::graphics::recorder::Recorder;
use crate::graphics::shader::Program;
use crate::graphics::state::DrawState;
use crate::graphics::values::{AttributeStep, DataType, MeshMode, Winding};

const MAX_INSTANCES: i64 = 1 << 24;

impl Mesh {
    pub fn draw(&self, painter: &mut Painter, state: &DrawState, local: Affine2, instances: i64) -> Result<()> {
        ensure!(instances <= MAX_INSTANCES, "A Mesh cannot be drawn more than {MAX_INSTANCES} times in one call.");
        let (attributes, texture, shape) =
            (self.attributes.borrow(), self.texture.borrow(), &mut *self.shape.borrow_mut());
        let has_position =
            attributes.iter().any(|attached| attached.enabled && &*attached.name == STANDARD_ATTRIBUTES[0]);
        ensure!(has_position, "Mesh must have an enabled VertexPosition attribute to be drawn.");
        let drawn = shape.drawn(self.count);
        if instances <= 0 || drawn.len() < if shape.mode == MeshMode::Points { 1 } else { 3 } {
            return Ok(());
        }
        painter.draw_alone(state, texture.as_deref(), local, |draws, builtins| {
            let program = draws.program(state, texture.as_ref().map(|texture| texture.kind()));
            let points = (shape.mode == MeshMode::Points).then(|| shape.drawn_vertices(self.count));
            let needed = [if shape.used_map().is_some() { self.count } else { drawn.end }, instances as usize];
            let mut feeds =
                attached_feeds(&mut draws.recorder, &attributes, Some(self), &program, needed, points.as_deref())?;

            let recorder = &mut draws.recorder;
            let (indices, range) = if let Some(points) = &points {
                let slice =
                    recorder.frame.add_bytes(Role::Vertices, bytemuck::cast_slice(&POINT_CORNERS.repeat(points.len())));
                let stream = Stream { stride: size_of::<[f32; 2]>() as u16, per_instance: false };
                feeds.push((
                    STANDARD_ATTRIBUTES[3],
                    Feed { slice, stream, offset: 0, data_type: DataType::Float, components: 2 },
                ));
                (Indices::Quads, 0..points.len() as u32 * 6)
            } else if shape.mode == MeshMode::Triangles && shape.used_map().is_none() {
                (Indices::None, drawn.start as u32..drawn.end as u32)
            } else {
                let triangles = shape.triangles.take();
                let triangles =
                    triangles.unwrap_or_else(|| Retained::new(Role::Indices, shape.triangle_list(self.count)));
                let triangles = shape.triangles.insert(triangles);
                (Indices::List(triangles.slice(triangles.len(), recorder)), 0..triangles.len() as u32)
            };

            let mut raster = state.raster();
            if points.is_none() {
                raster.0.cull = state.settings().style.cull;
            }
            raster.0.front_is_clockwise = state.settings().style.winding == Winding::Clockwise;
            let own = texture.as_ref().map(|texture| texture.bind(&mut draws.recorder));
            let vertices = Vertices { supply: supply(&program, &feeds), indices, range, instances: instances as u32 };
            draws.vertices(state, program, vertices, own, raster, builtins);
            Ok(())
        })
    }
}

/// The attributes that `program` reads. They must cover `needed` vertices and instances. With
/// `points`, each of those vertices is repeated for the four corners of a square.
pub(super) fn attached_feeds<'a>(
    recorder: &mut Recorder,
    attributes: &'a [Attached],
    owner: Option<&Mesh>,
    program: &Program,
    needed: [usize; 2],
    points: Option<&[u32]>,
) -> Result<Feeds<'a>> {
    let (mut feeds, mut sources) = (Feeds::new(), SmallVec::<[((*const Mesh, bool), Slice); 2]>::new());
    let is_read =
        |attached: &&Attached| attached.enabled && program.attributes.iter().any(|read| read.name == *attached.name);
    for attached in attributes.iter().filter(is_read) {
        let Some(mesh) = attached.mesh.as_deref().or(owner) else { continue };
        let (name, per_instance) = (&*attached.name, attached.step == AttributeStep::PerInstance);
        let needed = needed[usize::from(per_instance)];
        ensure!(
            mesh.count >= needed,
            "The Mesh with attribute '{name}' has too few vertices: {needed} are needed, and it has {}.",
            mesh.count
        );
        let key = (std::ptr::from_ref(mesh), per_instance);
        let slice = match sources.iter().find(|(known, _)| *known == key) {
            Some((_, slice)) => slice.clone(),
            None => {
                let slice = vertex_slice(recorder, mesh, points.filter(|_| !per_instance))?;
                sources.push((key, slice.clone()));
                slice
            }
        };
        let (format, offset) = (&mesh.format[attached.index], mesh.attribute_offset(attached.index) as u16);
        let stream = Stream { stride: mesh.stride as u16, per_instance };
        feeds.push((
            name,
            Feed { slice, stream, offset, data_type: format.data_type, components: format.components as u8 },
        ));
    }
    // Two more streams may hold corners and default values.
    let limit = recorder.device().capabilities()?.max_streams - 2;
    ensure!(sources.len() <= limit, "This system cannot draw with attributes from more than {limit} Meshes.");
    Ok(feeds)
}

fn vertex_slice(recorder: &mut Recorder, mesh: &Mesh, points: Option<&[u32]>) -> Result<Slice> {
    let mut vertices = mesh.vertices.borrow_mut();
    let Some(points) = points else { return Ok(vertices.slice(mesh.count * mesh.stride, recorder)) };
    let most = MAX_MESH_BYTES / (mesh.stride * 2);
    ensure!(points.len() <= most, "A Mesh of this format cannot be drawn as more than {most} points.");
    let slice = recorder.frame.add_bytes(Role::Vertices, &[]);
    for vertex in points.iter().flat_map(|&vertex| [vertex as usize; 4]) {
        recorder.frame.vertices.extend_from_slice(&vertices[vertex * mesh.stride..][..mesh.stride]);
    }
    Ok(slice)
}
