use lexical_parse_float::FromLexical;

/// A name as it is compared: editors differ on whether an accent is a character of its own.
pub fn composed(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { nfc(name) }
}

#[cfg(not(target_arch = "wasm32"))]
fn nfc(name: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(name).collect()
}

/// The browser has the tables, which would add 45 KB to the page's download.
#[cfg(target_arch = "wasm32")]
fn nfc(name: &str) -> String {
    js_sys::JsString::from(name).normalize("NFC").into()
}

/// Reads as `str::parse` does, whose table of powers would add 10 KB to the page's download.
pub fn parse_float(spelling: &str) -> Option<f64> {
    f64::from_lexical(spelling.as_bytes()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_library() {
        let digits =
            ["", ".", "1", "1.", ".5", "-0.1", "+3.14159", "9007199254740993", "1_0", "inf"];
        let halfway = "1.00000000000000011102230246251565404236316680908203125";
        for digits in digits.into_iter().chain([halfway, "4.9406564584124654"]) {
            let exponents = (-330..330).map(|exponent| format!("e{exponent}"));
            for exponent in exponents.chain(["", "e", "E+2", "x"].map(String::from)) {
                let spelling = format!("{digits}{exponent}");
                assert_eq!(parse_float(&spelling), spelling.parse().ok(), "{spelling}");
            }
        }
    }
}
