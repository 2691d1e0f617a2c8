//! `cvt`.

use anywarp_ir::{ConvertOp, Type, UnaryOp};
use anywarp_ptx::Scalar;

use super::{BYTE_INTS, FLOATS, HALVES, INTS, WORD};
use crate::emit::Val;
use crate::error::{Result, unsupported};
use crate::float::narrow::{self, Fp8, TF32_UNUSED_BITS, widen};
use crate::float::{Format, Rounding};
use crate::function::Context;

const FP8_PAIRS: &[Scalar] = &[Scalar::E4m3x2, Scalar::E5m2x2];
const SINGLE_HALVES: &[Scalar] = &[Scalar::F16, Scalar::Bf16];
const TO_INTEGRAL: &[(&str, UnaryOp)] = &[
    ("rni", UnaryOp::FNearest),
    ("rzi", UnaryOp::FTrunc),
    ("rmi", UnaryOp::FFloor),
    ("rpi", UnaryOp::FCeil),
];

fn fp8(ty: Scalar) -> Option<Fp8> {
    match ty {
        Scalar::E4m3x2 => Some(Fp8::E4m3),
        Scalar::E5m2x2 => Some(Fp8::E5m2),
        _ => None,
    }
}

/// Clamps `x` to the range of an integer with `bits` bits.
pub(super) fn clamp(x: Val<'_>, is_signed: bool, bits: u64, to_signed: bool) -> Val<'_> {
    let (digits, source_digits) = (bits - u64::from(to_signed), x.width() - u64::from(is_signed));
    let x = if digits < source_digits { x.min((1 << digits) - 1, is_signed) } else { x };
    match (is_signed, to_signed) {
        (true, false) => x.smax(0),
        (true, true) if digits < source_digits => x.smax(!0 << digits),
        _ => x,
    }
}

pub(super) fn cvt(cx: &mut Context) -> Result<()> {
    if cx.flag("pack") {
        return pack(cx);
    }
    let to = cx.ty(&[BYTE_INTS, INTS, FLOATS, HALVES, FP8_PAIRS, &[Scalar::Tf32]])?;
    let from = match to {
        Scalar::Tf32 | Scalar::Bf16x2 => cx.ty(&[&[Scalar::F32]])?,
        Scalar::F16x2 => cx.ty(&[&[Scalar::F32], FP8_PAIRS])?,
        Scalar::E4m3x2 | Scalar::E5m2x2 => cx.ty(&[&[Scalar::F32, Scalar::F16x2]])?,
        _ => cx.ty(&[BYTE_INTS, INTS, FLOATS, SINGLE_HALVES])?,
    };
    let x = cx.src(1, from)?;
    let result = match (Format::of(to), Format::of(from)) {
        _ if to == Scalar::Tf32 => to_tf32(cx, x)?,
        _ if fp8(to).or(fp8(from)).is_some() => fp8_pair(cx, x, from, to)?,
        (Some(format), Some(_)) if format.ty().bits() < to.bits() => {
            let sources = [cx.src(2, from)?, x];
            let finish = Finish::take(cx, Format::F32, format);
            Val::join(&sources.map(|x| finish.convert(x)))
        }
        (Some(to), Some(from)) => Finish::take(cx, from, to).convert(x),
        (Some(to), None) => {
            let (finish, signed) = (Finish::take(cx, to, to), from.is_signed());
            let x = x.extend(x.ty().max(Type::B32), signed);
            finish.limit(narrow::from_integer(x, signed, to, finish.mode))
        }
        (None, Some(from)) => to_integer(cx, x, from, to)?,
        (None, None) => {
            let signed = from.is_signed();
            let x =
                if cx.flag("sat") { clamp(x, signed, to.bits().into(), to.is_signed()) } else { x };
            x.extend(Type::holding(to.bits()), signed)
        }
    };
    cx.results(&[result], to.is_signed())
}

/// The modifiers of a conversion to a float.
struct Finish {
    from: Format,
    to: Format,
    mode: Rounding,
    integral: Option<UnaryOp>,
    ftz: bool,
    sat: bool,
    relu: bool,
    finite: bool,
}

impl Finish {
    fn take(cx: &mut Context, from: Format, to: Format) -> Self {
        Self {
            from,
            to,
            mode: cx.choice(Rounding::MODIFIERS).unwrap_or(Rounding::Nearest),
            integral: cx.choice(TO_INTEGRAL),
            ftz: cx.flag("ftz"),
            sat: cx.flag("sat"),
            relu: cx.flag("relu"),
            finite: cx.flag("satfinite"),
        }
    }

    fn convert<'a>(&self, x: Val<'a>) -> Val<'a> {
        let Self { from, to, mode, .. } = *self;
        // A GPU does not flush on the way to `f16`.
        let mut x = from.flush(x, self.ftz && from == Format::F32 && to != Format::F16);
        if let Some(op) = self.integral {
            x = narrow::narrow(widen(x, from).unary(op), from);
        }
        let convert = |x| narrow::convert(x, from, to, mode);
        self.limit(match (from, to) {
            (Format::F64, Format::F32) if self.ftz => {
                to.flush_rounded(convert(x), convert(x.fadd(x)))
            }
            (Format::Bf16, Format::F32) => to.flush(convert(x), self.ftz),
            _ => convert(x),
        })
    }

    fn limit<'a>(&self, x: Val<'a>) -> Val<'a> {
        let x = if self.finite { self.to.make_finite(x, 1) } else { x };
        let x = if self.relu { self.to.relu(x) } else { x };
        if self.sat { self.to.saturate(x) } else { x }
    }
}

fn to_integer<'a>(cx: &mut Context<'a>, x: Val<'a>, from: Format, to: Scalar) -> Result<Val<'a>> {
    let (op, ftz) = (cx.required(TO_INTEGRAL)?, cx.flag("ftz"));
    cx.ignore(&["sat"]);
    // Only the modes that can round away from zero see subnormals.
    let x = widen(from.flush(x, ftz && matches!(op, UnaryOp::FFloor | UnaryOp::FCeil)), from);
    let whole = if op == UnaryOp::FTrunc { x } else { x.unary(op) };
    let (ty, signed) = (Type::holding(to.bits()), to.is_signed());
    let op = if signed { ConvertOp::FloatToSigned } else { ConvertOp::FloatToUnsigned };
    let result = whole.convert(op, ty.max(Type::B32));
    let result = clamp(result, signed, to.bits().into(), signed).resize(ty);
    // With 64 bits on either side, a GPU turns NaN into the top bit and not into zero.
    let is_long = x.ty().max(ty) == Type::B64;
    Ok(if is_long { result.unless(x.unordered(x), 1 << (to.bits() - 1)) } else { result })
}

fn to_tf32<'a>(cx: &mut Context<'a>, x: Val<'a>) -> Result<Val<'a>> {
    let modes = [("rna", None), ("rn", Some(Rounding::Nearest)), ("rz", Some(Rounding::Zero))];
    let x = narrow::to_tf32(x, cx.required(&modes)?);
    let x =
        if cx.flag("satfinite") { Format::F32.make_finite(x, 1 << TF32_UNUSED_BITS) } else { x };
    Ok(if cx.flag("relu") { Format::F32.relu(x) } else { x })
}

fn fp8_pair<'a>(cx: &mut Context<'a>, x: Val<'a>, from: Scalar, to: Scalar) -> Result<Val<'a>> {
    cx.required(&[("rn", ())])?;
    let has_relu = cx.flag("relu");
    let relu = |format: Format, x| if has_relu { format.relu(x) } else { x };
    let halves = match (fp8(from), fp8(to)) {
        (Some(format), _) => {
            [0, 8].map(|at| relu(Format::F16, format.decode(x.part(at, Type::B8))))
        }
        (_, Some(format)) if cx.flag("satfinite") => {
            let singles = match from {
                Scalar::F32 => [cx.src(2, from)?, x],
                _ => [0, 16].map(|at| widen(x.part(at, Type::B16), Format::F16)),
            };
            singles.map(|x| format.encode(relu(Format::F32, x)))
        }
        _ => return Err(unsupported("needs .satfinite")),
    };
    Ok(Val::join(&halves))
}

/// `cvt.pack`: clamps two integers and shifts them into a word.
fn pack(cx: &mut Context) -> Result<()> {
    use Scalar::{S2, S4, S16, U2, U4, U16};
    cx.required(&[("sat", ())])?;
    let (to, from) = (cx.ty(&[BYTE_INTS, &[U2, S2, U4, S4, U16, S16]])?, cx.ty(&[&[Scalar::S32]])?);
    let bits = to.bits().into();
    let [high, low] =
        cx.srcs(1, from)?.map(|x| clamp(x, true, bits, to.is_signed()).field(0, bits, false));
    let mut result = (high << bits) | low;
    if bits < 16 {
        let ty = cx.ty(&[WORD])?;
        result = result | (cx.src(3, ty)? << (2 * bits));
    }
    cx.result(result)
}
