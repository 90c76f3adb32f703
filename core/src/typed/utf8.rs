//! Characters from bytes that come in chunks.

/// Decodes UTF-8, and lets its reader put one character back.
#[derive(Clone, Debug, Default)]
pub struct Decoder {
    /// The start of a character that a chunk has cut short.
    bytes: [u8; 4],
    len: u8,
    put_back: Option<char>,
}

impl Decoder {
    /// `None` once `input` is used up.
    #[inline]
    pub fn next(&mut self, input: &mut &[u8]) -> Option<char> {
        if let Some(character) = self.put_back.take() {
            return Some(character);
        }
        match input.split_first()? {
            (&byte, rest) if byte.is_ascii() && self.len == 0 => {
                *input = rest;
                Some(byte.into())
            }
            _ => self.next_wide(input),
        }
    }

    /// Makes `character` the next one again, for a parser that must first report what came before it.
    #[inline]
    pub fn put_back(&mut self, character: char) {
        self.put_back = Some(character);
    }

    #[cold]
    fn next_wide(&mut self, input: &mut &[u8]) -> Option<char> {
        loop {
            let ((&byte, rest), held) = (input.split_first()?, usize::from(self.len));
            *self.bytes.get_mut(held)? = byte;
            let decoded = str::from_utf8(self.bytes.get(..=held)?);
            let is_broken = decoded.is_err_and(|error| error.error_len().is_some());
            // A byte that breaks a character off may begin the next.
            if !is_broken || held == 0 {
                *input = rest;
            }
            self.len = 0;
            match decoded {
                Ok(text) => return text.chars().next(),
                Err(_) if is_broken => return Some(char::REPLACEMENT_CHARACTER),
                Err(_) => self.len = held as u8 + 1,
            }
        }
    }
}
