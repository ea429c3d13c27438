//! Recognises UTF-16 by its first two bytes and turns it into UTF-8. Other input passes as it is.

#[derive(Default)]
pub(super) struct Decoder {
    encoding: Option<Encoding>,
    /// Bytes that are not a whole character yet.
    held: Vec<u8>,
    decoded: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Encoding {
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// A byte order mark gives UTF-16 away, and so does an ASCII character beside a zero byte.
    fn of(start: [u8; 2]) -> Self {
        match start {
            [0xff, 0xfe] | [b'\t'..=b'~', 0] => Self::Utf16(u16::from_le_bytes),
            [0xfe, 0xff] | [0, b'\t'..=b'~'] => Self::Utf16(u16::from_be_bytes),
            _ => Self::Bytes,
        }
    }
}

impl Decoder {
    /// The text that `piece` completes.
    pub fn decode<'a>(&'a mut self, piece: &'a [u8]) -> &'a [u8] {
        if self.encoding.is_none() {
            let mut start = self.held.iter().chain(piece).copied();
            self.encoding = start.next().zip(start.next()).map(|(a, b)| Encoding::of([a, b]));
        }
        if self.is_idle() {
            return piece;
        }
        self.held.extend_from_slice(piece);
        self.decoded.clear();
        match self.encoding {
            None => {}
            Some(Encoding::Bytes) => self.decoded.append(&mut self.held),
            Some(Encoding::Utf16(unit)) => self.decode_utf16(unit),
        }
        &self.decoded
    }

    /// Whether the input is known to pass as it is.
    pub fn is_idle(&self) -> bool {
        self.held.is_empty() && matches!(self.encoding, Some(Encoding::Bytes))
    }

    /// The text that is left at the end of the input.
    pub fn finish(&self) -> &[u8] {
        match self.encoding {
            Some(Encoding::Utf16(_)) if !self.held.is_empty() => "\u{fffd}".as_bytes(),
            _ => &self.held,
        }
    }

    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16) {
        let mut units = self.held.as_chunks().0;
        if let [whole @ .., last] = units
            && (0xd800..0xdc00).contains(&unit(*last))
        {
            units = whole; // The second half of this character is still to come.
        }
        for character in char::decode_utf16(units.iter().copied().map(unit)) {
            let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
            self.decoded.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
        self.held.drain(..2 * units.len());
    }
}
