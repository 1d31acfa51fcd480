//! Rust counts a text's bytes, and the editor its UTF-16 units.

pub fn utf16(text: &str, byte: usize) -> u32 {
    let before = text.char_indices().take_while(|&(at, _)| at < byte);
    before.map(|(_, it)| it.len_utf16() as u32).sum()
}

pub fn byte(text: &str, utf16: u32) -> usize {
    let mut units = 0;
    let found = text.char_indices().find(|(_, it)| {
        units += it.len_utf16() as u32;
        units > utf16
    });
    found.map_or(text.len(), |(at, _)| at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_agree_at_every_character_and_stop_at_the_end() {
        let text = "∀i 𝔁é";
        for (at, units) in [(0, 0), (3, 1), (5, 3), (9, 5), (11, 6)] {
            assert_eq!((utf16(text, at), byte(text, units)), (units, at));
        }
        assert_eq!((utf16(text, 99), byte(text, 99), byte(text, 4)), (6, 11, 5));
    }
}
