use crate::{labels, shown};

#[test]
fn cycles_is_explained_outside_comments() {
    assert!(shown(&[("test.rc", "row N=1 CYC‸LES=9")]).contains("cycle cap"));
    assert_eq!(shown(&[("test.rc", "row N=1 # CYC‸LES=9")]), "");
}

#[test]
fn variables_are_offered_after_a_row_has_its_name() {
    assert_eq!(labels(&[("test.rc", "a N=1 # M=2\nb N=2 ‸")]), ["N", "CYCLES"]);
    for text in ["a N=1\nb‸", "a N=‸", "a # ‸"] {
        assert_eq!(labels(&[("test.rc", text)]), [""; 0], "{text}");
    }
}
