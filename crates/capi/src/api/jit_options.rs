//! The options of the driver's calls that load or link, and the logs that they name.

use anywarp_abi::*;
use anywarp_image::Image;
use anywarp_runtime::module::{Library, LoadError, Loading};

use crate::call::Call;

/// Each `CUjit_option`, its value, and where that is. Only those of the logs have an effect.
pub struct Options(pub Vec<(u32, u64, Ptr<u64>)>);

impl Options {
    pub fn read(count: u32, options: Ptr<u32>, values: Ptr<u64>) -> Result<Self> {
        let read = |(index, option)| {
            let place = values.required()?.element(index);
            Ok((option, place.read()?, place))
        };
        options.read_all(count)?.into_iter().enumerate().map(read).collect::<Result<_>>().map(Self)
    }

    /// Gives whether the program asked for this log. Its length replaces the buffer's size.
    fn log(&self, call: &Call, options: [u32; 2], text: &str) -> bool {
        let [Some(buffer), Some(size)] = options.map(|name| self.0.iter().find(|it| it.0 == name))
        else {
            return false;
        };
        let written = call.pointer(buffer.1).write_text(text, (size.1 as u32).into());
        written.and_then(|length| size.2.write(length as u64)).is_ok()
    }

    /// A failure goes to the error log, or to stderr if there is none.
    pub fn finish<T>(&self, call: &Call, outcome: Loading<T>) -> Result<T> {
        self.log(call, [CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES], "");
        let message = outcome.as_ref().err().map_or("", |error| &error.message);
        let is_logged =
            self.log(call, [CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES], message);
        outcome.map_err(|error| if is_logged { error.code } else { error.report() })
    }

    pub fn load(
        &self,
        call: &Call,
        image: std::result::Result<Image, anywarp_image::Error>,
    ) -> Result<Library> {
        self.finish(call, image.map_err(LoadError::from).and_then(|image| Library::load(&image)))
    }
}
