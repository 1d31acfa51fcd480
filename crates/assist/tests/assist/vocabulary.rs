//! Every word in the languages' own tables has a description.

use fabricscope_assist::{Kind, hover};
use fabricscope_paint::vocabulary as paint;
use fabricscope_tungsten::vocabulary as tungsten;

use crate::{ask, offers};

#[track_caller]
fn described(file: &str, text: &str) -> String {
    let found = ask(&[(file, text)], hover).unwrap_or_else(|| panic!("describe {text}"));
    assert!(!found.signature.is_empty() && found.text.ends_with('.'), "{found:?}");
    found.text
}

#[test]
fn tungsten_is_described() {
    let symbols = tungsten::SYMBOLS.iter().map(|(spelling, _)| *spelling);
    let unlike_c = symbols.filter(|it| !it.is_ascii() || it.starts_with('<') && it.ends_with('-'));
    let constants = tungsten::ARCH_CONSTANTS.map(|(name, _)| name);
    for word in tungsten::KEYWORDS.split(' ').chain(unlike_c).chain(constants) {
        described("k.w", &format!("‸{word}"));
    }
    for name in tungsten::TYPES {
        described("reference.w", &format!("‸{name} x;"));
    }
    for name in tungsten::STATEMENT_ATTRIBUTES.iter().chain(&tungsten::SOCKET_ATTRIBUTES) {
        described("k.w", &format!("[[‸{name}]]"));
    }
    for (file, builtins) in
        [("k.w", &tungsten::BUILTINS[..]), ("reference.w", &tungsten::HOST_BUILTINS)]
    {
        for name in builtins {
            described(file, &format!("‸{name}()"));
        }
    }
}

/// The parser matches its contextual keywords as literals, which no table need list.
#[test]
fn each_word_that_the_parser_matches_is_described() {
    let parser = concat!(
        include_str!("../../../tungsten/src/parser/statement.rs"),
        include_str!("../../../tungsten/src/parser/declaration.rs"),
        include_str!("../../../tungsten/src/parser/expression.rs"),
    );
    let refused_or_in_a_pragma = ["for", "forall", "teardown", "on"];
    let is_word = |it: &&str| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_lowercase());
    let words: Vec<_> = parser.split('"').filter(is_word).collect();
    assert!(words.contains(&"parallel"));
    for word in words.into_iter().filter(|word| !refused_or_in_a_pragma.contains(word)) {
        described("k.w", &format!("‸{word}"));
    }
}

#[test]
fn paint_is_described() {
    let keywords = paint::KEYWORDS.iter().map(|(word, _)| *word);
    for word in keywords.chain(paint::ANGLES.map(|(name, _)| name)) {
        described("bench.paint", &format!("‸{word}"));
    }
    for name in paint::BUILTINS.iter().map(|builtin| builtin.name) {
        described("bench.paint", &format!("‸{name}()"));
    }
    let plain = described("bench.paint", "‸[L>R]");
    for modifier in paint::MODIFIERS {
        let modified = described("bench.paint", &format!("‸[L>R ; {modifier}]"));
        assert_eq!(modified == plain, modifier == "pop=never", "{modifier}");
    }
}

#[test]
fn no_function_or_type_is_offered_that_a_language_lacks() {
    let of_kind = |file, kind| offers(&[(file, "‸")]).into_iter().filter(move |it| it.kind == kind);
    let builtins = [&tungsten::BUILTINS[..], &tungsten::HOST_BUILTINS].concat();
    for file in ["k.w", "reference.w"] {
        assert!(of_kind(file, Kind::Function).all(|it| builtins.contains(&&*it.label)));
        assert!(of_kind(file, Kind::Type).all(|it| tungsten::TYPES.contains(&&*it.label)));
    }
    assert_eq!(of_kind("bench.paint", Kind::Function).count(), paint::BUILTINS.len());
}
