//! Types and operations.

use std::sync::Arc;

use crate::{FuncId, VarId};

/// Declares a fieldless enum together with the names that the text form gives its variants.
macro_rules! named_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`.")] $(#[$doc])* $variant,)*
        }

        impl $name {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in the text form.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }

            /// The variant with this name in the text form.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|variant| variant.name() == name)
            }
        }
    };
}
pub(crate) use named_enum;

named_enum! {
    /// The width of a value.
    Type {
        B1 = "b1",
        B8 = "b8",
        B16 = "b16",
        B32 = "b32",
        B64 = "b64",
    }
}

impl Type {
    /// The width in bits.
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        match self {
            Self::B1 => 1,
            Self::B8 => 8,
            Self::B16 => 16,
            Self::B32 => 32,
            Self::B64 => 64,
        }
    }

    /// The narrowest type that holds `bits` bits, or else a word of so wide a value.
    pub fn holding(bits: u32) -> Self {
        Self::ALL.iter().copied().find(|ty| ty.bits() >= bits).unwrap_or(Self::B64)
    }

    /// The size in memory.
    #[inline(always)]
    pub const fn bytes(self) -> u32 {
        self.bits().div_ceil(8)
    }

    /// The value with all bits set.
    #[inline(always)]
    pub const fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    /// Reads `bits` as a signed number of this width.
    #[inline(always)]
    pub const fn signed(self, bits: u64) -> i64 {
        let unused = 64 - self.bits();
        (bits << unused) as i64 >> unused
    }
}

named_enum! {
    /// `(T) -> T`. Float operations take `b32` or `b64`; only `not` takes `b1`.
    UnaryOp {
        Not = "not",
        Popcount = "popcount",
        /// Zero has as many as its width.
        LeadingZeros = "clz",
        ReverseBits = "brev",
        /// Flips the sign bit, of a NaN too.
        FNeg = "fneg",
        /// Clears the sign bit, of a NaN too.
        FAbs = "fabs",
        FSqrt = "fsqrt",
        /// `1 / sqrt(x)`, rounded twice. Hardware may use its own, within two ulp.
        FRsqrt = "frsqrt",
        FFloor = "ffloor",
        FCeil = "fceil",
        FTrunc = "ftrunc",
        /// To an integral value, ties to even.
        FNearest = "fnearest",
    }
}

named_enum! {
    /// `(T, T) -> T`. Integers wrap. Float operations take `b32` or `b64`; only `and`, `or` and
    /// `xor` take `b1`.
    BinaryOp {
        Add = "add",
        Sub = "sub",
        Mul = "mul",
        UMulHigh = "umulhi",
        SMulHigh = "smulhi",
        /// Division by zero gives all ones.
        UDiv = "udiv",
        /// Truncates. Division by zero gives all ones.
        SDiv = "sdiv",
        /// Division by zero gives the dividend.
        URem = "urem",
        /// Has the dividend's sign. Division by zero gives the dividend.
        SRem = "srem",
        UMin = "umin",
        UMax = "umax",
        SMin = "smin",
        SMax = "smax",
        And = "and",
        Or = "or",
        Xor = "xor",
        /// A count of the width or more gives zero.
        Shl = "shl",
        /// A count of the width or more gives zero.
        UShr = "ushr",
        /// A count of the width or more gives the sign in every bit.
        SShr = "sshr",
        FAdd = "fadd",
        FSub = "fsub",
        FMul = "fmul",
        FDiv = "fdiv",
        /// Prefers a number to a NaN; -0 is below +0.
        FMin = "fmin",
        /// Prefers a number to a NaN; -0 is below +0.
        FMax = "fmax",
    }
}

impl BinaryOp {
    /// Whether the operands may be swapped.
    pub fn is_commutative(self) -> bool {
        use BinaryOp::*;
        !matches!(self, Sub | UDiv | SDiv | URem | SRem | Shl | UShr | SShr | FSub | FDiv)
    }
}

named_enum! {
    /// `(T, T) -> b1`, for `T` wider than `b1`. Float comparisons are false if either side is NaN,
    /// but for `funordered`; the other relations swap the operands or negate the result.
    CompareOp {
        Eq = "eq",
        Ne = "ne",
        ULt = "ult",
        ULe = "ule",
        SLt = "slt",
        SLe = "sle",
        FEq = "feq",
        FLt = "flt",
        FLe = "fle",
        FUnordered = "funordered",
    }
}

named_enum! {
    /// `(T) -> U`.
    ConvertOp {
        /// To a wider type.
        ZeroExtend = "zext",
        /// To a wider type.
        SignExtend = "sext",
        /// To a narrower type.
        Truncate = "trunc",
        /// Between `b32` and `b64`, or between `b32` and IEEE half precision in `b16`.
        FloatToFloat = "fconvert",
        /// Both sides are `b32` or `b64`.
        SignedToFloat = "stof",
        /// Both sides are `b32` or `b64`.
        UnsignedToFloat = "utof",
        /// Both sides are `b32` or `b64`. Truncates and saturates; NaN gives zero.
        FloatToSigned = "ftos",
        /// Both sides are `b32` or `b64`. Truncates and saturates; NaN gives zero.
        FloatToUnsigned = "ftou",
    }
}

named_enum! {
    /// Where an address points.
    Space {
        /// Any of the others; a global or constant address is its own generic address.
        Generic = "generic",
        Global = "global",
        /// Global memory that kernels only read.
        Const = "const",
        /// An offset into the block's shared memory.
        Shared = "shared",
        /// An offset into the thread's stack.
        Local = "local",
        /// An offset into the kernel's parameters, which are read-only.
        Param = "param",
    }
}

impl Space {
    /// The type of an address in this space.
    #[inline(always)]
    pub const fn address_type(self) -> Type {
        match self {
            Self::Generic | Self::Global | Self::Const => Type::B64,
            Self::Shared | Self::Local | Self::Param => Type::B32,
        }
    }
}

named_enum! {
    /// What an access promises to other threads. `volatile` and all after it are seen by them.
    Order {
        /// Nothing writes the location while the kernel runs.
        Invariant = "invariant",
        Plain = "plain",
        Volatile = "volatile",
        Relaxed = "relaxed",
        Acquire = "acquire",
        Release = "release",
        AcquireRelease = "acq_rel",
        Sequential = "seq_cst",
    }
}

named_enum! {
    /// The threads towards which an [`Order`] holds.
    Scope {
        Block = "block",
        Device = "device",
        System = "system",
    }
}

/// The manner of a load, store or atomic operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    /// Where the address points.
    pub space: Space,
    /// What is promised to other threads.
    pub order: Order,
    /// To which threads.
    pub scope: Scope,
}

impl Access {
    /// An access that promises nothing.
    pub const fn plain(space: Space) -> Self {
        Self { space, order: Order::Plain, scope: Scope::Device }
    }

    /// Whether threads may communicate through this access without a barrier.
    pub fn is_strong(self) -> bool {
        self.order >= Order::Volatile
    }
}

named_enum! {
    /// The update of an atomic operation, on `b32` or `b64`; `cas` also takes `b16`.
    AtomicOp {
        Add = "add",
        FAdd = "fadd",
        UMin = "umin",
        UMax = "umax",
        SMin = "smin",
        SMax = "smax",
        And = "and",
        Or = "or",
        Xor = "xor",
        /// `old >= operand ? 0 : old + 1`
        Increment = "inc",
        /// `old == 0 || old > operand ? operand : old - 1`
        Decrement = "dec",
        Exchange = "exch",
        /// Has two operands: the expected value, then the new one.
        CompareExchange = "cas",
    }
}

named_enum! {
    /// An operation among the lanes of a warp. The first operand is the `b32` mask of members.
    ///
    /// A lane waits until every member that exists and has not exited waits at the same
    /// `WarpOp` with the same mask, which may be another instruction.
    WarpOp {
        /// `(members)`
        Sync = "sync",
        /// `(members, b32 value, b32 lane) -> b32`: the value of lane `lane % 32`; unspecified if
        /// that lane takes no part.
        Shuffle = "shuffle",
        /// `(members, b1) -> b32`: the lanes that take part and passed true.
        Ballot = "ballot",
        /// `(members, T) -> b32`: the lanes that take part and passed the same value.
        Match = "match",
        /// `(members, b32) -> b32`, as are all that follow.
        Add = "add",
        UMin = "umin",
        UMax = "umax",
        SMin = "smin",
        SMax = "smax",
        And = "and",
        Or = "or",
        Xor = "xor",
    }
}

named_enum! {
    /// `(a0, a1, a2, a3, b0, b1, c...) -> d...`, all `b32`: `d = a * b + c` by a whole warp, with 16
    /// rows and 8 columns in `d`. The words hold what the registers of PTX's `mma` do.
    ///
    /// Only a device that asks for one gets it. For others it is shuffles and arithmetic.
    MatrixOp {
        /// `m16n8k16`, from `f16` to `f32`.
        HalvesToFloats = "f16_f32",
        /// `m16n8k16`, all in `f16`.
        HalvesToHalves = "f16_f16",
        /// `m16n8k32`, from `s8` to `s32`.
        BytesToWords = "s8_s32",
    }
}

impl MatrixOp {
    /// The width of an element of `a` and `b`, and of one of `c` and `d`.
    pub const fn elements(self) -> (Type, Type) {
        match self {
            Self::HalvesToFloats => (Type::B16, Type::B32),
            Self::HalvesToHalves => (Type::B16, Type::B16),
            Self::BytesToWords => (Type::B8, Type::B32),
        }
    }

    /// The columns of `a`, and rows of `b`.
    pub const fn depth(self) -> u32 {
        32 / self.elements().0.bytes()
    }

    /// How many words `c` and `d` take.
    pub const fn sum_words(self) -> usize {
        self.elements().1.bytes() as usize
    }
}

named_enum! {
    /// A barrier among threads of a block. The first operands are its `b32` number (below 16) and
    /// the `b32` count of threads expected, a multiple of 32 in which a warp counts in full, or
    /// zero for all that have not exited. Threads meet by number, at any instruction.
    BarrierOp {
        /// `(number, count)`
        Sync = "sync",
        /// `(number, count)`: counts as arrived and goes on.
        Arrive = "arrive",
        /// `(number, count, b1) -> b32`: waits, and gives how many threads passed true.
        Count = "count",
    }
}

named_enum! {
    /// An axis of a block or grid.
    Dim {
        X = "x",
        Y = "y",
        Z = "z",
    }
}

/// A value that is fixed for a thread's whole life; `b32` unless stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Special {
    /// `threadIdx`
    ThreadId(Dim),
    /// `blockDim`
    BlockDim(Dim),
    /// `blockIdx`
    BlockId(Dim),
    /// `gridDim`
    GridDim(Dim),
    /// The thread's place in its warp.
    LaneId,
    /// The size of dynamic shared memory.
    DynamicSharedBytes,
    /// The `b64` address of the scratch memory of a cooperative launch, else zero.
    GridWorkspace,
}

/// What an instruction does, with its operands and results.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// `() -> T`; the bits above `T` are zero.
    Const(u64),
    /// See [`UnaryOp`].
    Unary(UnaryOp),
    /// See [`BinaryOp`].
    Binary(BinaryOp),
    /// See [`CompareOp`].
    Compare(CompareOp),
    /// See [`ConvertOp`].
    Convert(ConvertOp),
    /// `(T, T, T) -> T`: `a * b + c` in floating point, rounded once.
    Fma,
    /// `(b1, T, T) -> T`
    Select,
    /// See [`Special`].
    Special(Special),

    /// `() -> b64`: the address of a global or constant variable of the module.
    GlobalAddr(VarId),
    /// `() -> b32`: the shared address of this element of [`Kernel::shared`](crate::Kernel).
    SharedAddr(u32),
    /// `() -> b32`: the local address of this element of [`Function::locals`](crate::Function).
    LocalAddr(u32),
    /// `(b32) -> b64`: the generic address of a shared, local or parameter address.
    ToGeneric(Space),
    /// `(b64) -> b32`: the inverse of [`Op::ToGeneric`].
    FromGeneric(Space),
    /// `(b64) -> b1`: whether a generic address lies in this space.
    InSpace(Space),

    /// `(address) -> T...`: one, two or four consecutive elements, aligned to their total size.
    Load(Access),
    /// `(address, T...)`: the counterpart of [`Op::Load`].
    Store(Access),
    /// `(address, T operand...) -> T`: updates memory and gives the old value.
    Atomic(AtomicOp, Access),
    /// Orders the thread's accesses; the order is `acq_rel` or `seq_cst`.
    Fence(Order, Scope),
    /// `() -> b32`: the local address of the first free byte of the stack, which grows upwards.
    StackTop,
    /// `(b32)`: moves the top of the stack, until the function returns.
    SetStackTop,

    /// See [`WarpOp`].
    Warp(WarpOp),
    /// See [`MatrixOp`].
    Matrix(MatrixOp),
    /// `() -> b32`: the lanes that execute this instruction together.
    ActiveMask,
    /// See [`BarrierOp`].
    Barrier(BarrierOp),
    /// A hint that the thread waits for another one.
    Pause,
    /// `(b64)`: a hint that global memory at this address, which need not be valid, is used soon.
    Prefetch,
    /// `() -> b64`: a clock in nanoseconds.
    Clock,

    /// `(arguments...) -> results...`
    Call(FuncId),
    /// `(b64 address, arguments...) -> results...`: calls the candidate with that
    /// [address](FuncId::address); any other address traps with [`Trap::BadCall`](crate::Trap).
    CallIndirect(Arc<[FuncId]>),
    /// `(arguments...) -> T?`: a service of the runtime such as `vprintf` or `malloc`, called once
    /// for each thread in lane order. Pointers are generic, and a device may take any `b64` with
    /// bits in its top byte for one.
    CallHost(Arc<str>),
}

impl Op {
    /// Whether the result depends on the operands and the thread alone, and nothing else happens.
    pub fn is_pure(&self) -> bool {
        matches!(
            self,
            Self::Const(_)
                | Self::Unary(_)
                | Self::Binary(_)
                | Self::Compare(_)
                | Self::Convert(_)
                | Self::Fma
                | Self::Select
                | Self::Special(_)
                | Self::GlobalAddr(_)
                | Self::SharedAddr(_)
                | Self::LocalAddr(_)
                | Self::ToGeneric(_)
                | Self::FromGeneric(_)
                | Self::InSpace(_)
        )
    }

    /// Whether executing it matters even if its results go unused. A load's fault does not count.
    pub fn has_effect(&self) -> bool {
        match self {
            Self::Load(access) => access.is_strong(),
            Self::StackTop | Self::ActiveMask | Self::Clock => false,
            _ => !self.is_pure(),
        }
    }

    /// The manner of a load, store or atomic operation.
    pub fn access(&self) -> Option<Access> {
        match *self {
            Self::Load(access) | Self::Store(access) | Self::Atomic(_, access) => Some(access),
            _ => None,
        }
    }
}
