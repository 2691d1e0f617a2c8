//! Finds floating-point constants that are converted to an integer type too small for them.
//!
//! nvcc saturates, and programs lean on it, as in `int best = 1e10`. clang drops whatever uses the
//! value. Its flag against that slows every conversion, so it is given only where the need shows.

use super::tokens::Tokens;
use crate::diagnostics::Diagnostic;

pub(super) const SATURATING: &str = "-fno-strict-float-cast-overflow";

const HUGE_NAMES: &str =
    "INFINITY NAN HUGE_VAL HUGE_VALF FLT_MAX DBL_MAX CUDART_INF CUDART_INF_F CUDART_NAN_F";

/// clang warns of the implicit ones.
pub(super) fn is_reported(diagnostic: &Diagnostic) -> bool {
    diagnostic.message.text.starts_with("implicit conversion of out of range value")
}

/// Looks for `(int)1e20f`, `unsigned(-1.0f)`, `static_cast<int>(INFINITY)` and their like.
pub(super) fn is_spelled_in(tokens: &Tokens) -> bool {
    tokens
        .indices()
        .filter(|&at| is_integer_type(tokens, at) && tokens.is_any(at + 1, ") > ("))
        .any(|at| {
            let value = (at + 1..).find(|&at| !tokens.is_any(at, ") > ( -")).unwrap_or(at);
            let text = String::from_utf8_lossy(tokens.get(value));
            let number = text.trim_end_matches(['f', 'F']).parse::<f64>().ok();
            let number = number.filter(|_| {
                text.starts_with(|c: char| c.is_ascii_digit()) && text.contains(['.', 'e', 'E'])
            });
            let is_unsigned =
                tokens.get(at).starts_with(b"u") || tokens.is(at.wrapping_sub(1), "unsigned");
            let is_below_zero = is_unsigned && tokens.is(value - 1, "-");
            tokens.is_any(value, HUGE_NAMES)
                || number.is_some_and(|number| is_below_zero || number > f64::from(i32::MAX))
        })
}

fn is_integer_type(tokens: &Tokens, index: usize) -> bool {
    tokens.is_any(index, "int unsigned long uint int32_t uint32_t int64_t uint64_t")
}
