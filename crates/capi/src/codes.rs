//! The APIs, and each one's numbers for the runtime's errors.

use anywarp_abi::*;
use anywarp_libraries::Library;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Api {
    Runtime,
    Driver,
    Management,
    Compiler,
    IrCompiler,
    Linker,
    Library(Library),
}

impl Api {
    /// Whether it starts the runtime and the primary context by itself.
    #[inline]
    pub fn is_implicit(self) -> bool {
        matches!(self, Self::Runtime | Self::Library(_))
    }

    /// This API's number for an outcome.
    pub fn code(self, result: Result) -> u32 {
        let Err(error) = result else { return 0 };
        match (self, error) {
            (Self::Runtime, _) => error as u32,
            (Self::Driver, Error::InvalidDeviceFunction) => CUDA_ERROR_INVALID_HANDLE,
            (Self::Driver, _) => ErrorText::find(DRIVER_ERRORS, error as u32)
                .map_or(CUDA_ERROR_INVALID_VALUE, |it| it.code),
            (Self::Management, Error::InitializationError) => NVML_ERROR_UNINITIALIZED,
            (Self::Management, Error::NoDevice) => NVML_ERROR_DRIVER_NOT_LOADED,
            (Self::Management, Error::InvalidValue) => NVML_ERROR_INVALID_ARGUMENT,
            (Self::Management, Error::InvalidDevice) => NVML_ERROR_NOT_FOUND,
            (Self::Management, Error::MemoryValueTooLarge) => NVML_ERROR_INSUFFICIENT_SIZE,
            (Self::Management, Error::NotSupported) => NVML_ERROR_NOT_SUPPORTED,
            (Self::Management, _) => NVML_ERROR_UNKNOWN,
            (Self::Compiler, _) => compiler_code(error),
            (Self::IrCompiler, _) => ir_compiler_code(error),
            (Self::Linker, _) => linker_code(error),
            (Self::Library(library), _) => library.code(error),
        }
    }
}

/// NVRTC's number for each failure that its functions give.
fn compiler_code(error: Error) -> u32 {
    match error {
        Error::InvalidValue => NVRTC_ERROR_INVALID_INPUT,
        Error::InvalidResourceHandle => NVRTC_ERROR_INVALID_PROGRAM,
        Error::InvalidConfiguration => NVRTC_ERROR_INVALID_OPTION,
        Error::InvalidSource => NVRTC_ERROR_COMPILATION,
        Error::JitCompilerNotFound => NVRTC_ERROR_BUILTIN_OPERATION_FAILURE,
        Error::IllegalState => NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION,
        Error::NotReady => NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION,
        Error::SymbolNotFound => NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID,
        _ => NVRTC_ERROR_INTERNAL_ERROR,
    }
}

/// libnvvm's number for each failure that its functions give.
fn ir_compiler_code(error: Error) -> u32 {
    match error {
        Error::InvalidValue => NVVM_ERROR_INVALID_INPUT,
        Error::InvalidResourceHandle => NVVM_ERROR_INVALID_PROGRAM,
        Error::InvalidConfiguration => NVVM_ERROR_INVALID_OPTION,
        Error::InvalidKernelImage => NVVM_ERROR_INVALID_IR,
        Error::NotReady => NVVM_ERROR_NO_MODULE_IN_PROGRAM,
        _ => NVVM_ERROR_COMPILATION,
    }
}

/// nvJitLink's number for each failure that its functions give.
fn linker_code(error: Error) -> u32 {
    match error {
        Error::InvalidValue => NVJITLINK_ERROR_NULL_INPUT,
        Error::InvalidConfiguration => NVJITLINK_ERROR_UNRECOGNIZED_OPTION,
        Error::MissingConfiguration => NVJITLINK_ERROR_MISSING_ARCH,
        Error::InvalidPtx | Error::NotSupported => NVJITLINK_ERROR_PTX_COMPILE,
        Error::Unknown => NVJITLINK_ERROR_INTERNAL,
        _ => NVJITLINK_ERROR_INVALID_INPUT,
    }
}
