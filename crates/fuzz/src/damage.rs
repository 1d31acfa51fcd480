//! Changes to a text of the kind that a hurried author makes.

use fastrand::Rng;

const NUMBERS: &str = "0 1 2 3 -1 7 24 63 64 255 1024 32767 32768 65535 65536 4294967295 \
    9223372036854775807 0.5 1e39 0x7c00 0x7b80";
const WORDS: &str = "sp hp ep xp u1 u16 u32 u64 wv ∀ ∞ ∑ & <+- [] .base .len ( ) [ ] { } ; , : | * \
    - / % @i ring tip const param socket fifo stream iterator forever parallel return flip reset";

pub fn damaged(text: &str, seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let changes = random.usize(1..3);
    (0..changes).fold(text.to_owned(), |text, _| change(&text, &mut random))
}

fn change(text: &str, random: &mut Rng) -> String {
    let by_lines = random.u8(..3) == 0;
    let mut parts = if by_lines { text.split_inclusive('\n').collect() } else { words(text) };
    if parts.is_empty() {
        return String::new();
    }
    let [here, there] = [(); 2].map(|()| random.usize(..parts.len()));
    let next = |from: usize, is_wanted: fn(&u8) -> bool| {
        let found = (from..parts.len()).find(|&at| is_wanted(&parts[at].as_bytes()[0]));
        found.unwrap_or(from)
    };
    let number = next(here, u8::is_ascii_digit);
    let [name, other_name] = [here, there].map(|it| next(it, u8::is_ascii_alphabetic));
    match random.u8(..if by_lines { 3 } else { 9 }) {
        0 => _ = parts.remove(here),
        1 => parts.insert(here, parts[there]),
        2 => parts.swap(here, there),
        3 => parts.insert(here, one_of(WORDS, random)),
        4 => parts[name] = one_of(WORDS, random),
        5 => parts[name] = parts[other_name],
        _ => parts[number] = one_of(NUMBERS, random),
    }
    parts.concat()
}

/// Runs of letters and digits, and the single characters between them.
fn words(text: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let end = rest.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(rest.len());
        let (word, after) = rest.split_at(end.max(first.len_utf8()));
        words.push(word);
        rest = after;
    }
    words
}

fn one_of(list: &'static str, random: &mut Rng) -> &'static str {
    random.choice(list.split_whitespace().collect::<Vec<_>>()).unwrap_or_default()
}
