//! The format strings of Lua 5.3's `string.pack`, and the numbers that they lay out.

use std::ffi::{c_int, c_long};

use anyhow::{Context, Result, bail, ensure};

const MAX_INTEGER_SIZE: usize = 16;
/// The size of `size_t` and `lua_Integer` on a desktop, so that what is packed there is read alike in a browser.
const WORD_SIZE: usize = 8;
/// The alignment that `!` asks for when it has no number.
const NATIVE_ALIGNMENT: usize = align_of::<f64>();

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Signed,
    Unsigned,
    Float,
    /// A string that is filled up with zeros.
    FixedString,
    /// A string after its length, which is what the field's size measures.
    CountedString,
    /// A string that a zero ends.
    TerminatedString,
    Padding,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub item: Item,
    pub size: usize,
    /// The bytes that come before the field to align it.
    pub gap: usize,
    is_little_endian: bool,
}

/// Reads a format string one field at a time.
pub struct Layout<'a> {
    rest: &'a [u8],
    is_little_endian: bool,
    max_alignment: usize,
}

impl<'a> Layout<'a> {
    pub fn new(format: &'a [u8]) -> Self {
        Self { rest: format, is_little_endian: cfg!(target_endian = "little"), max_alignment: 1 }
    }

    /// The next field, given that `offset` bytes come before it.
    pub fn next_field(&mut self, offset: usize) -> Result<Option<Field>> {
        while let Some(&letter) = self.rest.split_off_first() {
            let (item, size, alignment) = match letter {
                b'X' => (Item::Padding, 0, self.borrowed_alignment()?),
                _ => match self.option(letter)? {
                    Some((Item::FixedString, size)) => (Item::FixedString, size, 1),
                    Some((item, size)) => (item, size, size),
                    None => continue,
                },
            };
            let alignment = alignment.clamp(1, self.max_alignment);
            ensure!(alignment.is_power_of_two(), "format asks for alignment not power of 2");
            let gap = offset.next_multiple_of(alignment) - offset;
            return Ok(Some(Field { item, size, gap, is_little_endian: self.is_little_endian }));
        }
        Ok(None)
    }

    /// `X` aligns like the option after it, which takes no room itself.
    fn borrowed_alignment(&mut self) -> Result<usize> {
        let next = self.rest.split_off_first().filter(|&&letter| letter != b'X');
        match next.map(|&letter| self.option(letter)).transpose()?.flatten() {
            Some((item, size @ 1..)) if item != Item::FixedString => Ok(size),
            _ => bail!("invalid next option for option 'X'"),
        }
    }

    /// An item and its size, or `None` for an option that only changes a setting.
    fn option(&mut self, letter: u8) -> Result<Option<(Item, usize)>> {
        let integer = if letter.is_ascii_lowercase() { Item::Signed } else { Item::Unsigned };
        Ok(Some(match letter {
            b'b' | b'B' => (integer, 1),
            b'h' | b'H' => (integer, 2),
            b'i' | b'I' => (integer, self.integer_size(size_of::<c_int>())?),
            b'l' | b'L' => (integer, size_of::<c_long>()),
            b'j' | b'J' | b'T' => (integer, WORD_SIZE),
            b'f' => (Item::Float, 4),
            b'd' | b'n' => (Item::Float, 8),
            b'c' => (Item::FixedString, self.number().context("missing size for format option 'c'")?),
            b's' => (Item::CountedString, self.integer_size(WORD_SIZE)?),
            b'z' => (Item::TerminatedString, 0),
            b'x' => (Item::Padding, 1),
            _ => return self.setting(letter).map(|()| None),
        }))
    }

    fn setting(&mut self, letter: u8) -> Result<()> {
        match letter {
            b' ' => {}
            b'<' => self.is_little_endian = true,
            b'>' => self.is_little_endian = false,
            b'=' => self.is_little_endian = cfg!(target_endian = "little"),
            b'!' => self.max_alignment = self.integer_size(NATIVE_ALIGNMENT)?,
            _ => bail!("invalid format option '{}'", letter.escape_ascii()),
        }
        Ok(())
    }

    fn number(&mut self) -> Option<usize> {
        let count = self.rest.iter().take_while(|letter| letter.is_ascii_digit()).count();
        let digits = self.rest.split_off(..count).filter(|digits| !digits.is_empty())?;
        let add_digit = |number: u32, digit: &u8| number.saturating_mul(10).saturating_add(u32::from(digit - b'0'));
        Some(digits.iter().fold(0, add_digit) as usize)
    }

    fn integer_size(&mut self, default: usize) -> Result<usize> {
        let size = self.number().unwrap_or(default);
        ensure!((1..=MAX_INTEGER_SIZE).contains(&size), "integral size ({size}) out of limits [1,{MAX_INTEGER_SIZE}]");
        Ok(size)
    }
}

impl Field {
    /// Appends `number`, or returns false if the field cannot hold it.
    pub fn write_integer(self, number: i64, target: &mut Vec<u8>) -> bool {
        let wide = if self.item == Item::Signed { i128::from(number) } else { i128::from(number as u64) };
        let fits = self.widen(wide as u128) == wide;
        if fits {
            self.write_bits(wide as u128, target);
        }
        fits
    }

    pub fn write_float(self, number: f64, target: &mut Vec<u8>) {
        self.write_bits(
            if self.size == 4 { (number as f32).to_bits().into() } else { number.to_bits().into() },
            target,
        );
    }

    /// As in Lua, an unsigned number of 2^63 or more comes out negative.
    pub fn read_integer(self, bytes: &[u8]) -> Result<i64> {
        let wide = self.widen(self.read_bits(bytes));
        let narrow =
            if self.item == Item::Signed { wide.try_into() } else { u64::try_from(wide).map(u64::cast_signed) };
        narrow.ok().with_context(|| format!("{}-byte integer does not fit into Lua Integer", self.size))
    }

    pub fn read_float(self, bytes: &[u8]) -> f64 {
        let bits = self.read_bits(bytes);
        let number = if self.size == 4 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits as u64) };
        // LuaJIT keeps pointers in the spare bits of NaNs.
        if number.is_nan() { f64::NAN } else { number }
    }

    /// The number that the field's share of `bits` stands for.
    fn widen(self, bits: u128) -> i128 {
        let unused = 128 - 8 * self.size;
        if self.item == Item::Signed { (bits << unused) as i128 >> unused } else { (bits << unused >> unused) as i128 }
    }

    fn write_bits(self, bits: u128, target: &mut Vec<u8>) {
        let bytes = &mut bits.to_le_bytes()[..self.size];
        if !self.is_little_endian {
            bytes.reverse();
        }
        target.extend_from_slice(bytes);
    }

    fn read_bits(self, bytes: &[u8]) -> u128 {
        let add_byte = |bits: u128, &byte: &u8| bits << 8 | u128::from(byte);
        if self.is_little_endian { bytes.iter().rfold(0, add_byte) } else { bytes.iter().fold(0, add_byte) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_round_trip_exactly_when_they_fit() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..5000 {
            let (size, is_signed) = (random.usize(1..=MAX_INTEGER_SIZE), random.bool());
            let format =
                format!("{}{}{size}", if random.bool() { '<' } else { '>' }, if is_signed { 'i' } else { 'I' });
            let field = Layout::new(format.as_bytes()).next_field(0).unwrap().unwrap();
            let (number, mut bytes) = (random.i64(..) >> random.u32(..64), Vec::new());
            let half = 1i64 << (8 * size.min(7) - 1);
            let fits = size >= 8 || if is_signed { -half..half } else { 0..2 * half }.contains(&number);
            assert_eq!(field.write_integer(number, &mut bytes), fits, "{format} {number}");
            if fits {
                assert_eq!((bytes.len(), field.read_integer(&bytes).unwrap()), (size, number));
            }
        }
    }

    #[test]
    fn any_format_parses_or_fails() {
        const LETTERS: &[u8] = b"bBhHiIlLjJTfdncszxX<>=! 0123456789?";
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..20_000 {
            let format: Vec<_> = (0..random.usize(..12)).map(|_| LETTERS[random.usize(..LETTERS.len())]).collect();
            let (mut layout, mut offset) = (Layout::new(&format), 0);
            while let Ok(Some(field)) = layout.next_field(offset) {
                assert!(field.gap < MAX_INTEGER_SIZE);
                assert!(field.item == Item::FixedString || field.size <= MAX_INTEGER_SIZE);
                offset += field.gap + field.size;
            }
        }
    }
}
