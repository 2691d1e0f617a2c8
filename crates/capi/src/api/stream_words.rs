//! Writing and awaiting single words in a stream's order.

use anywarp_abi::*;
use anywarp_runtime::memory::Residence;
use anywarp_runtime::unsupported;
use anywarp_runtime::work::{Watch, Work};

use crate::call::Call;

pub use self::{
    cuStreamBatchMemOp as cuStreamBatchMemOp_v2, cuStreamWaitValue32 as cuStreamWaitValue32_v2,
    cuStreamWaitValue64 as cuStreamWaitValue64_v2, cuStreamWriteValue32 as cuStreamWriteValue32_v2,
    cuStreamWriteValue64 as cuStreamWriteValue64_v2,
};

fn submit_on_word(call: &Call, stream: u64, address: u64, bytes: u64, work: Work) -> Result {
    let stream = call.stream(stream)?;
    let residence = call.runtime()?.residence(address..address.saturating_add(bytes))?;
    require(residence != Residence::Pageable && address.is_multiple_of(bytes))?;
    stream.submit(work)
}

fn wait_value(
    call: &Call,
    stream: u64,
    address: u64,
    bytes: u64,
    value: u64,
    flags: u32,
) -> Result {
    if flags & CU_STREAM_WAIT_VALUE_FLUSH != 0 {
        return Err(unsupported("flushing remote writes"));
    }
    require(flags <= CU_STREAM_WAIT_VALUE_NOR)?;
    let watch = Watch { address, bytes, value, relation: flags };
    submit_on_word(call, stream, address, bytes, Work::Watch(watch))
}

pub fn cuStreamWaitValue32(
    call: &Call,
    stream: u64,
    address: u64,
    value: u32,
    flags: u32,
) -> Result {
    wait_value(call, stream, address, 4, value.into(), flags)
}

pub fn cuStreamWaitValue64(
    call: &Call,
    stream: u64,
    address: u64,
    value: u64,
    flags: u32,
) -> Result {
    wait_value(call, stream, address, 8, value, flags)
}

pub fn cuStreamWriteValue32(
    call: &Call,
    stream: u64,
    address: u64,
    value: u32,
    _flags: u32,
) -> Result {
    submit_on_word(call, stream, address, 4, Work::Write(address, value.to_le_bytes().into()))
}

pub fn cuStreamWriteValue64(
    call: &Call,
    stream: u64,
    address: u64,
    value: u64,
    _flags: u32,
) -> Result {
    submit_on_word(call, stream, address, 8, Work::Write(address, value.to_le_bytes().into()))
}

pub fn cuStreamBatchMemOp(
    call: &Call,
    stream: u64,
    count: u32,
    operations: Ptr<CUstreamBatchMemOpParams>,
    flags: u32,
) -> Result {
    require(flags == 0)?;
    operations.read_all(count)?.iter().try_for_each(|operation| {
        // Waits and writes have one layout.
        let word = operation.waitValue();
        let (address, flags) = (word.address, word.flags);
        let (narrow, wide) = (word.unnamed.value(), word.unnamed.value64());
        match word.operation {
            CU_STREAM_MEM_OP_WAIT_VALUE_32 => {
                cuStreamWaitValue32(call, stream, address, narrow, flags)
            }
            CU_STREAM_MEM_OP_WAIT_VALUE_64 => {
                cuStreamWaitValue64(call, stream, address, wide, flags)
            }
            CU_STREAM_MEM_OP_WRITE_VALUE_32 => {
                cuStreamWriteValue32(call, stream, address, narrow, flags)
            }
            CU_STREAM_MEM_OP_WRITE_VALUE_64 => {
                cuStreamWriteValue64(call, stream, address, wide, flags)
            }
            // Each piece of a stream's work is already complete before the next begins.
            CU_STREAM_MEM_OP_BARRIER => Ok(()),
            CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES => Err(unsupported("flushing remote writes")),
            _ => Err(Error::InvalidValue),
        }
    })
}
