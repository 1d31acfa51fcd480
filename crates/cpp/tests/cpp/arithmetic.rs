//! Random expressions against a model of C++'s rules, in numbers of unbounded width.

use crate::{in_main, printed, random};

/// A type's name, and the least and the greatest of its values.
type Type = (&'static str, i128, i128);

const BOOL: Type = ("bool", 0, 1);
/// From `int` on, in the order in which the later one wins when two meet.
const TYPES: [Type; 9] = [
    BOOL,
    ("int8_t", -128, 127),
    ("uint8_t", 0, 255),
    ("int16_t", -32768, 32767),
    ("uint16_t", 0, 65535),
    ("int32_t", i32::MIN as i128, i32::MAX as i128),
    ("uint32_t", 0, u32::MAX as i128),
    ("int64_t", i64::MIN as i128, i64::MAX as i128),
    ("uint64_t", 0, u64::MAX as i128),
];
const INT: usize = 5;

#[derive(Clone)]
struct Term {
    text: String,
    ty: usize,
    value: i128,
}

fn converted(value: i128, ty: usize) -> i128 {
    let (_, least, greatest) = TYPES[ty];
    if ty == 0 {
        (value != 0).into()
    } else {
        value.wrapping_sub(least).rem_euclid(greatest - least + 1) + least
    }
}

fn term(below: &mut impl FnMut(usize) -> usize, leaves: &[Term], depth: u32) -> Term {
    if depth == 0 {
        return leaves[below(leaves.len())].clone();
    }
    let [left, right, test] =
        [depth - 1, below(depth as usize) as u32, 0].map(|it| term(below, leaves, it));
    let (promoted, common) = (left.ty.max(INT), left.ty.max(right.ty).max(INT));
    let (a, b) = (converted(left.value, common), converted(right.value, common));
    let (count, cast) = (below(32), below(TYPES.len()));
    let infix = |symbol, ty, value| (format!("{} {symbol} {}", left.text, right.text), ty, value);
    let (text, ty, value) = match below(21) {
        0 => infix("+", common, a + b),
        1 => infix("*", common, a.wrapping_mul(b)),
        2 if b != 0 && b != -1 => infix("/", common, a / b),
        3 if b != 0 && b != -1 => infix("%", common, a % b),
        4 => infix("&", common, a & b),
        5 => infix("|", common, a | b),
        6 => infix("^", common, a ^ b),
        7 => infix("<", 0, (a < b).into()),
        8 => infix(">=", 0, (a >= b).into()),
        9 => infix("==", 0, (a == b).into()),
        10 => infix("&&", 0, (a != 0 && b != 0).into()),
        11 => infix("||", 0, (a != 0 || b != 0).into()),
        12 => (format!("{} << {count}", left.text), promoted, left.value << count),
        13 => (format!("{} >> {count}", left.text), promoted, left.value >> count),
        14 => (format!("-{}", left.text), promoted, -left.value),
        15 => (format!("~{}", left.text), promoted, !left.value),
        16 => (format!("!{}", left.text), 0, (left.value == 0).into()),
        17 => (format!("({}){}", TYPES[cast].0, left.text), cast, left.value),
        18 => {
            let text = format!("{} ? {} : {}", test.text, left.text, right.text);
            (
                text,
                if left.ty == right.ty { left.ty } else { common },
                if test.value != 0 { a } else { b },
            )
        }
        _ => infix("-", common, a - b),
    };
    Term { text: format!("({text})"), ty, value: converted(value, ty) }
}

#[test]
fn expressions_have_the_values_that_cpp_gives_them() {
    let mut below = random(7);
    for _ in 0..60 {
        let (mut body, mut leaves) = (String::new(), Vec::new());
        for index in 0..12 {
            let ty = below(TYPES.len());
            let (name, least, greatest) = TYPES[ty];
            let any = (below(1 << 31) as i128) << below(34);
            let value = converted([least, greatest, -1, 0, 1, any, any, -any][below(8)], ty);
            // Constants are folded by the compiler, and variables are worked on by the thread.
            let qualifier = ["constexpr ", "", ""][index % 3];
            body += &format!("{qualifier}{name} v{index} = ({name}){}ull;\n", value as u64);
            leaves.push(Term { text: format!("v{index}"), ty, value });
        }
        let terms: Vec<_> = (0..50).map(|_| term(&mut below, &leaves, 4)).collect();
        body.extend(terms.iter().map(|it| format!("print({});\n", it.text)));
        let found = printed(&in_main(&body));
        assert_eq!(found.len(), terms.len());
        for (found, term) in found.into_iter().zip(terms) {
            assert_eq!(found, term.value as i64, "{} in\n{body}", term.text);
        }
    }
}
