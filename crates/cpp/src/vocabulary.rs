//! The words that the subset knows, and those that it knows to lie outside it.

use fabricscope_source::{Diagnostic, Span};

/// With a space between each two, as in all these lists.
pub const KEYWORDS: &str = "break case class const const_cast constexpr continue default do else \
    enum false for if inline namespace nullptr reinterpret_cast return sizeof static static_assert \
    static_cast struct switch true typedef using volatile while";

/// The keywords of which a type is made.
pub const TYPE_KEYWORDS: &str = "auto bool char int long short signed unsigned void";

/// What may stand among a type's words, and changes nothing here.
pub const IDLE_QUALIFIERS: &str = "volatile tt_l1_ptr inline FORCE_INLINE ALWI __restrict__";

pub const INTEGER_TYPES: &str = "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t \
    size_t ptrdiff_t intptr_t uintptr_t";

pub const LIBRARY_TYPES: &str = "km_command_t km::Reader km::Writer km::Compute km::Movement \
    km::Stream km::Pattern km::BufferPair TensorAccessor TensorAccessorArgs tt::CBIndex";

pub const FUNCTIONS: &str = "km::handler km::first km::count km::core km::rank km::mover \
    km::Pattern::of km::block_half noc_async_read_tile noc_async_read_page noc_async_write_tile \
    noc_async_write_page noc_async_read_barrier noc_async_write_barrier noc_async_writes_flushed \
    get_read_ptr get_write_ptr get_tile_size cb_reserve_back cb_push_back cb_wait_front \
    cb_pop_front get_compile_time_arg_val std::min std::max";

pub const CONSTANTS: &str = "km::kMoveRead km::kMoveWrite UINT8_MAX UINT16_MAX UINT32_MAX \
    UINT64_MAX INT32_MAX INT32_MIN";

/// What they declare is built in, so including one does nothing.
pub const HEADERS: &str = "stdint.h cstdint stddef.h cstddef limits.h climits algorithm \
    dataflow_api.h api/dataflow/dataflow_api.h api/compile_time_args.h compile_time_args.h \
    api/tensor/tensor_accessor.h compute_kernel_api.h compute_kernel_api/common.h \
    compute_kernel_api/cb_api.h api/compute/compute_kernel_api.h api/compute/common.h \
    api/compute/cb_api.h komorebi/device/km_worker.hpp komorebi/device/km_movement.hpp";

pub fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

pub fn is_library_type(path: &str) -> bool {
    has(LIBRARY_TYPES, path) || has(INTEGER_TYPES, path.strip_prefix("std::").unwrap_or(path))
}

pub fn library_names() -> impl Iterator<Item = &'static str> {
    [INTEGER_TYPES, LIBRARY_TYPES, FUNCTIONS, CONSTANTS].into_iter().flat_map(|it| it.split(' '))
}

/// The error for something that C++ has and the subset lacks.
pub fn outside(at: Span, what: impl AsRef<str>) -> Diagnostic {
    let message = format!("{} is outside the subset of C++ that is simulated", what.as_ref());
    Diagnostic::error("outside-subset", at, message)
}

/// The error for a keyword that the subset lacks.
pub fn foreign_keyword(word: &str, at: Span) -> Option<Diagnostic> {
    let (what, hint) = match word {
        "template" | "typename" | "concept" | "requires" => {
            ("a template", "a parameter may be `auto` or `const auto&`")
        }
        "class" | "struct" | "union" | "this" | "virtual" | "operator" | "friend" => {
            ("a class of your own", "use separate variables, or an array")
        }
        "float" | "double" => ("floating point", "use integers"),
        "new" | "delete" => ("the heap", "use a local array, or a circular buffer's pages"),
        "goto" => ("`goto`", "use `break`, `continue` or `return`"),
        "try" | "catch" | "throw" => ("an exception", "a handler gives up by returning `false`"),
        "asm" | "__asm__" | "__attribute__" | "alignas" | "alignof" | "decltype" | "typeid"
        | "dynamic_cast" | "extern" | "register" | "thread_local" | "consteval" | "constinit"
        | "co_await" | "co_return" | "co_yield" => return Some(outside(at, format!("`{word}`"))),
        _ => return None,
    };
    Some(outside(at, what).with_hint(hint))
}

/// The error for an undeclared name that tt-metal or the standard library has.
pub fn foreign_name(path: &str, at: Span) -> Option<Diagnostic> {
    let starts = |list: &str| list.split(' ').any(|it| path.starts_with(it));
    let ends = |list: &str| list.split(' ').any(|it| path.ends_with(it));
    let hint = if starts("get_arg_ get_common_arg_") {
        "a command brings its arguments, as `command.a0` to `command.a9`"
    } else if starts("noc_semaphore get_semaphore") {
        "cores do not signal to each other here"
    } else if starts("noc_ get_noc_ InterleavedAddrGen InterleavedPow2AddrGen") {
        "move whole pages, with a `TensorAccessor` and `noc_async_read_tile` or `noc_async_write_tile`"
    } else if starts(
        "tile_regs_ mm_ matmul_ acquire_dst release_dst binary_op_ unary_op_ init_sfpu",
    ) || starts("compute_kernel_ pack_ unpack_ reduce_ tilize_ untilize_ ckernel::")
        || ends("_tile _tile_init _tiles_init")
        || has("add_tiles sub_tiles mul_tiles", path)
    {
        "the matrix and vector units are not modelled; reach a page through an L1 pointer"
    } else if starts("std:: tt:: km:: DPRINT WAYPOINT __builtin_")
        || has("printf puts memcpy memset malloc free assert ASSERT abs get_dataformat", path)
    {
        "the manual's page on C++ lists all that is built in"
    } else {
        return None;
    };
    Some(outside(at, format!("`{path}`")).with_hint(hint))
}
