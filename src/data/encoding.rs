//! Bytes as text. Decoding forgives what LÖVE forgives, since games feed it whole map files.

use anyhow::Result;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD, STANDARD};
use base64::{Engine, alphabet};

use crate::buffer::check_size;
use crate::named::named_enum;

const BASE64_READER: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

named_enum! {
    pub enum Encoding("encode format") { Base64 = "base64", Hex = "hex" }
}

impl Encoding {
    /// Base64 gets a newline after every full line, unless `line_length` is 0.
    pub fn encode(self, bytes: &[u8], line_length: usize) -> Result<Vec<u8>> {
        match self {
            Self::Hex => {
                check_size(bytes.len() * 2)?;
                let mut text = vec![0; bytes.len() * 2];
                hex::encode_to_slice(bytes, &mut text)?;
                Ok(text)
            }
            Self::Base64 => {
                check_size(bytes.len().div_ceil(3) * 4)?;
                let text = STANDARD.encode(bytes).into_bytes();
                if line_length == 0 { Ok(text) } else { wrap(&text, (line_length / 4).max(1) * 4) }
            }
        }
    }

    pub fn decode(self, text: &[u8]) -> Result<Vec<u8>> {
        match self {
            Self::Hex => {
                let text = text.strip_prefix(b"0x").or(text.strip_prefix(b"0X")).unwrap_or(text);
                let mut digits: Vec<_> = text.iter().map(|&c| if c.is_ascii_hexdigit() { c } else { b'0' }).collect();
                digits.resize(text.len().next_multiple_of(2), b'0');
                let mut bytes = vec![0; digits.len() / 2];
                hex::decode_to_slice(digits, &mut bytes)?;
                Ok(bytes)
            }
            Self::Base64 => {
                let mut digits = text.to_vec();
                digits.retain(|digit| digit.is_ascii_alphanumeric() || matches!(digit, b'+' | b'/'));
                // One digit alone is less than a byte.
                digits.truncate(digits.len() - usize::from(digits.len() % 4 == 1));
                Ok(BASE64_READER.decode(digits)?)
            }
        }
    }
}

fn wrap(text: &[u8], width: usize) -> Result<Vec<u8>> {
    let mut wrapped = crate::buffer::reserve(text.len() + text.len() / width)?;
    for line in text.chunks(width) {
        wrapped.extend_from_slice(line);
        wrapped.extend((line.len() == width).then_some(b'\n'));
    }
    Ok(wrapped)
}
