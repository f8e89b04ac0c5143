//! What the layers for older versions of LÖVE need from graphics, beyond the API of 11.

use std::rc::Rc;
use std::sync::Arc;

use super::sprite_batch::SpriteBatch;
use super::with_graphics;
use crate::api::filesystem::file_data;
use crate::graphics::shader::Scalar;
use crate::graphics::{Graphics, Numbers, Shader, Texture, Variable};
use crate::image;
use crate::script::{Many, Module};

pub fn add_functions(module: &Module) {
    module.function("screenshot", |_| with_graphics(Graphics::screenshot)?.map(Arc::new));
    module.function("drawAs", |call| call.get(1).and_then(|api| with_graphics(|graphics| graphics.set_api(api))));
    module.method("resizeBatch", |batch: &SpriteBatch, call| {
        call.get(2).and_then(|size| batch.borrow_mut().set_capacity(size))
    });
    module.function("exchangeImages", |call| {
        let (first, second): (Rc<Texture>, Rc<Texture>) = call.many(1)?;
        call.arg(1).check(!first.is_canvas && !second.is_canvas, "Image expected, got Canvas")?;
        first.exchange(&second);
        Ok(())
    });
    module.function("decodeGif", |call| Ok(image::decode_gif(&*file_data(call.arg(1))?)?.map(Arc::new)));
    module.method("describeUniform", |shader: &Shader, call| Ok(Many(shader.variable(call.get(2)?).map(describe))));
}

/// The type, the components, the length of the array, and whether it is a matrix.
fn describe(variable: Variable) -> (&'static str, usize, usize, bool) {
    match variable {
        Variable::Textures(textures) => ("image", 1, textures.count, false),
        Variable::Numbers(Numbers { scalar, rows, columns, count, .. }) => {
            let kind = match scalar {
                Scalar::Float => "float",
                Scalar::Int | Scalar::Uint => "int",
                Scalar::Bool => "bool",
            };
            (kind, rows, count, columns > 1)
        }
    }
}
