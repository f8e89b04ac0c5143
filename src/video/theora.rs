//! libtheora's decoder behind a safe interface.

use std::ptr::{self, NonNull};

use anyhow::{Context, Result, ensure};
use theorafile_rs as ffi;

pub const SIGNATURE: &[u8] = b"\x80theora";
/// How many packets come before the first frame.
pub const HEADER_PACKETS: usize = 3;
/// The longest side of a video, in pixels.
const MAX_SIDE: u32 = 8192;

pub struct Theora {
    context: NonNull<ffi::th_dec_ctx>,
    info: ffi::th_info,
    has_picture: bool,
}

// SAFETY: a context has no ties to a thread, and is only used through `&mut self`.
unsafe impl Send for Theora {}

/// An empty packet repeats the frame before it.
pub fn is_keyframe(first_byte: Option<u8>) -> bool {
    first_byte.is_some_and(|byte| byte & 0xc0 == 0)
}

fn raw_packet(bytes: &[u8], is_first: bool) -> ffi::ogg_packet {
    let (packet, bytes) = (bytes.as_ptr().cast_mut(), bytes.len() as _);
    ffi::ogg_packet { packet, bytes, b_o_s: is_first.into(), e_o_s: 0, granulepos: -1, packetno: 0 }
}

impl Theora {
    pub fn new(headers: [Vec<u8>; HEADER_PACKETS]) -> Result<Self> {
        // SAFETY: zero is the initial state of both structs. libtheora only reads the packets, and
        // what it allocates for the comment and the set-up is freed once, after its last use.
        let (context, info) = unsafe {
            let (mut info, mut comment, mut setup) =
                (std::mem::zeroed::<ffi::th_info>(), std::mem::zeroed(), ptr::null_mut());
            let are_valid = headers.iter().enumerate().all(|(index, header)| {
                ffi::th_decode_headerin(&mut info, &mut comment, &mut setup, &mut raw_packet(header, index == 0)) > 0
            });
            let fits = info.frame_width.max(info.frame_height) <= MAX_SIDE;
            let context = if are_valid && fits { ffi::th_decode_alloc(&info, setup) } else { ptr::null_mut() };
            ffi::th_setup_free(setup);
            ffi::th_comment_clear(&mut comment);
            ensure!(fits, "it is more than {MAX_SIDE} pixels wide or high");
            (context, info)
        };
        let theora =
            Self { context: NonNull::new(context).context("its header is corrupt")?, info, has_picture: false };
        ensure!(info.pic_width > 0 && info.pic_height > 0, "its picture is empty");
        Ok(theora)
    }

    pub fn size(&self) -> [u32; 2] {
        [self.info.pic_width, self.info.pic_height]
    }

    pub fn frame_rate(&self) -> f64 {
        f64::from(self.info.fps_numerator) / f64::from(self.info.fps_denominator)
    }

    /// The frame that a granule position names: that of a keyframe in its high bits, and those since in the rest.
    pub fn frame_number(&self, granule: u64) -> u64 {
        let (info, shift) = (&self.info, self.info.keyframe_granule_shift);
        let counts_from_one = (info.version_major, info.version_minor, info.version_subminor) >= (3, 2, 1);
        ((granule >> shift) + (granule & ((1 << shift) - 1))).saturating_sub(counts_from_one.into())
    }

    /// Decodes the next frame. A corrupt one leaves the picture as it was.
    pub fn decode(&mut self, packet: &[u8]) {
        // SAFETY: the context is alive, and libtheora only reads the packet, during the call.
        let status =
            unsafe { ffi::th_decode_packetin(self.context.as_ptr(), &raw_packet(packet, false), ptr::null_mut()) };
        self.has_picture |= status == 0;
    }

    /// The last frame decoded, as RGBA.
    pub fn picture(&mut self) -> Option<Vec<u8>> {
        if !self.has_picture {
            return None;
        }
        let mut planes = [ffi::th_img_plane { width: 0, height: 0, stride: 0, data: ptr::null_mut() }; 3];
        // SAFETY: the context is alive, and fills in three planes.
        unsafe { ffi::th_decode_ycbcr_out(self.context.as_ptr(), planes.as_mut_ptr()) };
        let [left, top, width, height] =
            [self.info.pic_x, self.info.pic_y, self.info.pic_width, self.info.pic_height].map(|number| number as usize);
        let chroma_shift = usize::from(planes[1].width < planes[0].width);
        let mut pixels = vec![[0; 4]; width * height];
        for (y, row) in (top..).zip(pixels.chunks_exact_mut(width)) {
            let [luma, blue, red] = planes.map(|plane| {
                let y = y >> usize::from(plane.height < planes[0].height);
                assert!(y < plane.height as usize);
                // SAFETY: a plane has `height` rows of `width` bytes, valid until the next frame is decoded.
                unsafe {
                    std::slice::from_raw_parts(
                        plane.data.offset(y as isize * plane.stride as isize),
                        plane.width as usize,
                    )
                }
            });
            for (x, pixel) in (left..).zip(row) {
                *pixel = to_rgba(luma[x], blue[x >> chroma_shift], red[x >> chroma_shift]);
            }
        }
        Some(pixels.into_flattened())
    }
}

impl Drop for Theora {
    fn drop(&mut self) {
        // SAFETY: the context came from `th_decode_alloc`, and is not used again.
        unsafe { ffi::th_decode_free(self.context.as_ptr()) };
    }
}

/// ITU-R BT.601 with studio range, in 8-bit fixed point.
#[inline]
fn to_rgba(luma: u8, blue: u8, red: u8) -> [u8; 4] {
    let (luma, blue, red) = (298 * (i32::from(luma) - 16) + 128, i32::from(blue) - 128, i32::from(red) - 128);
    let channel = |chroma: i32| ((luma + chroma) >> 8).clamp(0, 255) as u8;
    [channel(409 * red), channel(-100 * blue - 208 * red), channel(516 * blue), 255]
}
