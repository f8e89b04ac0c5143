//! Gradient noise from 0 to 1: simplex in one and two dimensions, Perlin's in three and four.
//!
//! The gradients and scale factors are those of Stefan Gustavson's public-domain noise, and the
//! rounding is chosen so that the values equal LÖVE's bit for bit.

use std::array::from_fn;

use glam::Vec3A;

/// Ken Perlin's permutation.
const PERMUTATION: [u8; 256] = [
    151, 160, 137, 91, 90, 15, 131, 13, 201, 95, 96, 53, 194, 233, 7, 225, 140, 36, 103, 30, 69, 142, 8, 99, 37, 240,
    21, 10, 23, 190, 6, 148, 247, 120, 234, 75, 0, 26, 197, 62, 94, 252, 219, 203, 117, 35, 11, 32, 57, 177, 33, 88,
    237, 149, 56, 87, 174, 20, 125, 136, 171, 168, 68, 175, 74, 165, 71, 134, 139, 48, 27, 166, 77, 146, 158, 231, 83,
    111, 229, 122, 60, 211, 133, 230, 220, 105, 92, 41, 55, 46, 245, 40, 244, 102, 143, 54, 65, 25, 63, 161, 1, 216,
    80, 73, 209, 76, 132, 187, 208, 89, 18, 169, 200, 196, 135, 130, 116, 188, 159, 86, 164, 100, 109, 198, 173, 186,
    3, 64, 52, 217, 226, 250, 124, 123, 5, 202, 38, 147, 118, 126, 255, 82, 85, 212, 207, 206, 59, 227, 47, 16, 58, 17,
    182, 189, 28, 42, 223, 183, 170, 213, 119, 248, 152, 2, 44, 154, 163, 70, 221, 153, 101, 155, 167, 43, 172, 9, 129,
    22, 39, 253, 19, 98, 108, 110, 79, 113, 224, 232, 178, 185, 112, 104, 218, 246, 97, 228, 251, 34, 242, 193, 238,
    210, 144, 12, 191, 179, 162, 241, 81, 51, 145, 235, 249, 14, 239, 107, 49, 192, 214, 31, 181, 199, 106, 157, 184,
    84, 204, 176, 115, 121, 50, 45, 127, 4, 150, 254, 138, 236, 205, 93, 222, 114, 67, 29, 24, 72, 243, 141, 128, 195,
    78, 66, 215, 61, 156, 180,
];

pub fn noise1(x: f32) -> f32 {
    let cell = cell_of(x);
    let share = |corner: u8, x: f32| {
        let hash = hash([(cell as u8).wrapping_add(corner)]);
        falloff(1.0 - x * x) * signed(hash & 8, f32::from(1 + (hash & 7)) * x)
    };
    let x = x - cell as f32;
    to_unit(0.395 * (share(0, x) + share(1, x - 1.0)))
}

pub fn noise2(x: f32, y: f32) -> f32 {
    const SKEW: f64 = 0.366_025_403;
    const UNSKEW: f64 = 0.211_324_865;
    let skew = (f64::from(x + y) * SKEW) as f32;
    let (column, row) = (cell_of(x + skew), cell_of(y + skew));
    let unskew = (f64::from(column.wrapping_add(row) as f32) * UNSKEW) as f32;
    let (x, y) = (x - (column as f32 - unskew), y - (row as f32 - unskew));
    // The three corners are worked out side by side, with no branch for a processor to guess wrongly.
    const GRADIENTS: [[f32; 2]; 8] =
        [[1.0, 2.0], [-1.0, 2.0], [1.0, -2.0], [-1.0, -2.0], [2.0, 1.0], [2.0, -1.0], [-2.0, 1.0], [-2.0, -1.0]];
    let right = u8::from(x > y);
    let gradient = |right, down| {
        GRADIENTS[usize::from(hash([(column as u8).wrapping_add(right), (row as u8).wrapping_add(down)]) & 7)]
    };
    let [first, second, third] = [gradient(0, 0), gradient(right, 1 - right), gradient(1, 1)];
    let offsets = |along: f32, step: u8| {
        let [second, third] = [f64::from(along - f32::from(step)) + UNSKEW, f64::from(along - 1.0) + 2.0 * UNSKEW];
        Vec3A::new(along, second as f32, third as f32)
    };
    let (x, y) = (offsets(x, right), offsets(y, 1 - right));
    let reach = 0.5 - x * x - y * y;
    let slopes = Vec3A::new(first[0], second[0], third[0]) * x + Vec3A::new(first[1], second[1], third[1]) * y;
    let shares = Vec3A::select(reach.cmplt(Vec3A::ZERO), Vec3A::ZERO, (reach * reach) * (reach * reach) * slopes);
    to_unit(45.23 * (shares.x + shares.y + shares.z))
}

pub fn noise3(x: f32, y: f32, z: f32) -> f32 {
    to_unit(0.936 * perlin::<3, 8>([x, y, z], gradient3))
}

pub fn noise4(x: f32, y: f32, z: f32, w: f32) -> f32 {
    to_unit(0.87 * perlin::<4, 16>([x, y, z, w], gradient4))
}

/// What [`noise3`] was in LÖVE 0.9.
pub fn simplex3(x: f32, y: f32, z: f32) -> f32 {
    to_unit(32.74 * simplex([x, y, z], gradient3))
}

/// What [`noise4`] was in LÖVE 0.9.
pub fn simplex4(x: f32, y: f32, z: f32, w: f32) -> f32 {
    to_unit(27.3 * simplex([x, y, z, w], gradient4))
}

fn gradient3(hash: u8, offset: [f32; 3]) -> f32 {
    // Looked up, since a processor cannot guess a branch on a hash.
    const SECOND_AXIS: [usize; 16] = [1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 0, 2, 0, 2];
    let [first, second] = [usize::from(hash >> 3 & 1), SECOND_AXIS[usize::from(hash & 15)]];
    signed(hash & 1, offset[first]) + signed(hash & 2, offset[second])
}

fn gradient4(hash: u8, [x, y, z, w]: [f32; 4]) -> f32 {
    let [a, b, c] = [[x, y, z], [x, y, w], [x, z, w], [y, z, w]][usize::from(hash >> 3 & 3)];
    signed(hash & 1, a) + signed(hash & 2, b) + signed(hash & 4, c)
}

/// Sums the gradients at the corners of the simplex around `point`.
fn simplex<const AXES: usize>(point: [f32; AXES], gradient: impl Fn(u8, [f32; AXES]) -> f32) -> f32 {
    let root = (AXES as f32 + 1.0).sqrt();
    let (skew, unskew) = (point.iter().sum::<f32>() * (root - 1.0) / AXES as f32, (1.0 - root.recip()) / AXES as f32);
    let cell = point.map(|along| cell_of(along + skew));
    let shift = cell.iter().map(|&along| along as f32).sum::<f32>() * unskew;
    let within: [f32; AXES] = from_fn(|axis| point[axis] - (cell[axis] as f32 - shift));
    // Each corner is one step from the last, along the axis on which the point is next farthest.
    let goes_before = |a: usize, b: usize| within[a] > within[b] || within[a] == within[b] && a < b;
    let turn: [usize; AXES] = from_fn(|axis| (0..AXES).filter(|&other| goes_before(other, axis)).count());
    let share = |corner: usize| {
        let step = |axis: usize| u8::from(turn[axis] < corner);
        let offset: [f32; AXES] = from_fn(|axis| within[axis] - f32::from(step(axis)) + corner as f32 * unskew);
        let reach = 0.6 - offset.iter().map(|along| along * along).sum::<f32>();
        let hash = hash::<AXES>(from_fn(|axis| (cell[axis] as u8).wrapping_add(step(axis))));
        falloff(reach.max(0.0)) * gradient(hash, offset)
    };
    (0..=AXES).map(share).sum()
}

/// Blends the gradients at the corners of the cell around `point`, last axis first.
#[inline]
fn perlin<const AXES: usize, const CORNERS: usize>(
    point: [f32; AXES],
    gradient: impl Fn(u8, [f32; AXES]) -> f32,
) -> f32 {
    let cell = point.map(cell_of);
    let within: [f32; AXES] = from_fn(|axis| point[axis] - cell[axis] as f32);
    let mut values: [f32; CORNERS] = from_fn(|corner| {
        let step = |axis: usize| (corner >> axis & 1) as u8;
        let hash = hash::<AXES>(from_fn(|axis| (cell[axis] as u8).wrapping_add(step(axis))));
        gradient(hash, from_fn(|axis| within[axis] - f32::from(step(axis))))
    });
    for (axis, t) in within.into_iter().enumerate().rev() {
        let fade = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
        for low in 0..1 << axis {
            values[low] += fade * (values[low + (1 << axis)] - values[low]);
        }
    }
    values[0]
}

/// Like `floor`, but a whole number of 0 or less belongs to the cell below it.
fn cell_of(coordinate: f32) -> i32 {
    (coordinate as i32).wrapping_sub(if coordinate > 0.0 { 0 } else { 1 })
}

fn hash<const AXES: usize>(corner: [u8; AXES]) -> u8 {
    corner.into_iter().rfold(0, |hash, coordinate| PERMUTATION[usize::from(coordinate.wrapping_add(hash))])
}

fn signed(bit: u8, value: f32) -> f32 {
    f32::from_bits(value.to_bits() ^ u32::from(bit != 0) << 31)
}

fn falloff(reach: f32) -> f32 {
    (reach * reach) * (reach * reach)
}

fn to_unit(noise: f32) -> f32 {
    noise * 0.5 + 0.5
}
