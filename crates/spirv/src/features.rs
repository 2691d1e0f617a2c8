//! What a device offers, and what a kernel is specialised on.

use anywarp_ir::MatrixOp;

/// What a device offers beyond what every shader needs, which is Vulkan 1.2 with
/// `bufferDeviceAddress`, `shaderInt64`, `storageBuffer8BitAccess`, `storageBuffer16BitAccess`,
/// `vulkanMemoryModel` and `vulkanMemoryModelDeviceScope`.
///
/// Whatever is named here must be enabled on the device. Whatever is not is emulated.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Features {
    /// The size of full subgroups that a pipeline can count on, with basic, ballot, shuffle and
    /// arithmetic operations. With any but 32 or 64, warps meet in shared memory.
    pub subgroup_size: Option<u32>,
    /// The lesser of `maxComputeWorkGroupInvocations` and `maxComputeWorkGroupSize[0]`.
    pub max_invocations: u32,
    /// `maxComputeSharedMemorySize`
    pub max_shared_bytes: u32,
    /// The size of the pipeline layout's range of push constants, which starts at zero.
    pub max_push_bytes: u32,
    /// `shaderFloat64`
    pub doubles: bool,
    /// `shaderBufferInt64Atomics` and `shaderSharedInt64Atomics`
    pub int64_atomics: Atomics,
    /// `shaderBufferFloat32AtomicAdd` and `shaderSharedFloat32AtomicAdd`
    pub float_atomics: Atomics,
    /// `shaderBufferFloat64AtomicAdd` and `shaderSharedFloat64AtomicAdd`
    pub double_atomics: Atomics,
    /// `workgroupMemoryExplicitLayout`, with its 8-bit and 16-bit access.
    pub shared_layouts: bool,
    /// `shaderMaximalReconvergence`
    pub maximal_reconvergence: bool,
    /// `shaderDeviceClock`
    pub clock: bool,
    /// The products whose shapes and types `VK_KHR_cooperative_matrix` lists, on subgroups of 32,
    /// and that hold their elements in CUDA's lanes. The last is [measured](crate::probe::matrices).
    pub matrix_ops: Vec<MatrixOp>,
    /// Whether a lane holds its quarters of a first factor row by row, as under NVIDIA's driver.
    /// CUDA has them column by column. Measured with `matrix_ops`.
    pub matrix_quarters_by_rows: bool,
    /// How `f32` behaves.
    pub single: Floats,
    /// How `f64` behaves, if there are [`doubles`](Self::doubles).
    pub double: Floats,
    /// Whether packing to and unpacking from `f16` is exact. [Measured](crate::probe).
    pub exact_halves: bool,
    /// Whether a subgroup that spins lets the others go on: true of GPUs, false of CPU drivers.
    pub concurrent_subgroups: bool,
    /// Whether the driver is Mesa's lavapipe. It silently ends long loops, which shaders then notice
    /// and report as a fault. They also avoid what its older versions get wrong.
    pub is_lavapipe: bool,
    /// What is added to a kernel's pointer to get a buffer device address.
    pub address_offset: u64,
}

/// Where a kind of atomic operation exists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Atomics {
    /// In buffers.
    pub global: bool,
    /// In workgroup memory.
    pub shared: bool,
}

/// The arithmetic of one float format. Vulkan promises little, so [`probe`](crate::probe) measures
/// all but the first three fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Floats {
    /// `shaderDenormPreserveFloatN`, if it can be set for this width alone.
    pub can_preserve_subnormals: bool,
    /// `shaderSignedZeroInfNanPreserveFloatN`
    pub can_preserve_specials: bool,
    /// `shaderRoundingModeRTEFloatN`, if it can be set for this width alone.
    pub can_round_to_even: bool,
    /// Whether arithmetic takes and gives subnormal numbers.
    pub keeps_subnormals: bool,
    /// Whether `fma` rounds once.
    pub fuses: bool,
    /// Whether division is correctly rounded.
    pub exact_division: bool,
    /// Whether the square root is correctly rounded.
    pub exact_root: bool,
    /// Whether minimum and maximum prefer numbers to NaNs, and order the zeros.
    pub exact_extremes: bool,
}

impl Features {
    /// The least that Vulkan allows.
    pub fn minimal() -> Self {
        Self {
            subgroup_size: None,
            max_invocations: 128,
            max_shared_bytes: 16 << 10,
            max_push_bytes: 128,
            doubles: false,
            int64_atomics: Atomics::default(),
            float_atomics: Atomics::default(),
            double_atomics: Atomics::default(),
            shared_layouts: false,
            maximal_reconvergence: false,
            clock: false,
            matrix_ops: Vec::new(),
            matrix_quarters_by_rows: false,
            single: Floats::default(),
            double: Floats::default(),
            exact_halves: false,
            concurrent_subgroups: false,
            is_lavapipe: false,
            address_offset: 0,
        }
    }
}

/// What a shader is specialised on. Launches with equal options can share a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    /// Threads of a block along each axis.
    pub block: [u32; 3],
    /// The most dynamic shared memory that a launch has.
    pub dynamic_shared_bytes: u32,
    /// The stack that each thread has for recursion and `alloca`.
    pub stack_bytes: u32,
    /// Whether any block may wait for any other.
    pub cooperative: bool,
    /// Whether subnormal numbers are emulated where the device flushes them.
    pub exact_subnormals: bool,
    /// The start and end of addresses that are no memory. If set, each global access is tested
    /// first, and one in that range or in the first page is a fault.
    pub forbidden: Option<[u64; 2]>,
    /// The [bits](Self::bit_of) of the pointers that are null. An access through one is a fault.
    pub null_params: u64,
}

impl Options {
    /// The bit for the word at this offset in the parameters. Distant words share one.
    pub fn bit_of(offset: u32) -> u64 {
        1 << (offset / 8 % u64::BITS)
    }

    /// The options for `launch`. Sizes are rounded up, which bounds the number of variants.
    pub fn of(launch: &anywarp_device::Launch, exact_subnormals: bool) -> Self {
        Self {
            block: launch.block,
            dynamic_shared_bytes: launch.dynamic_shared_bytes.next_multiple_of(1024),
            stack_bytes: launch.stack_bytes,
            cooperative: launch.grid_workspace != 0,
            exact_subnormals,
            forbidden: None,
            null_params: 0,
        }
    }
}
