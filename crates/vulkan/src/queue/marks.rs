//! Places in a queue, with the GPU's own timestamps.

use std::any::Any;
use std::sync::Arc;

use anywarp_device::{Fault, Mark};
use ash::prelude::VkResult;
use ash::vk;
use parking_lot::Mutex;

use super::Recorder;
use crate::gpu::Gpu;

const QUERIES_PER_POOL: u32 = 256;

type Query = (vk::QueryPool, u32);

/// A GPU's unused timestamp queries.
#[derive(Default)]
pub struct Queries(Mutex<Vec<Query>>);

impl Queries {
    fn take(&self, gpu: &Gpu) -> VkResult<Query> {
        let mut unused = self.0.lock();
        if let Some(query) = unused.pop() {
            return Ok(query);
        }
        let info = vk::QueryPoolCreateInfo::default()
            .query_type(vk::QueryType::TIMESTAMP)
            .query_count(QUERIES_PER_POOL);
        // SAFETY: the description is complete.
        let pool = unsafe { gpu.device.create_query_pool(&info, None) }?;
        unused.extend((1..QUERIES_PER_POOL).map(|index| (pool, index)));
        Ok((pool, 0))
    }
}

/// It outlives the commands before it.
pub struct GpuMark {
    gpu: &'static Gpu,
    /// Of its queue's timeline.
    pub value: u64,
    query: Option<Query>,
}

impl GpuMark {
    fn ticks(&self) -> Option<u64> {
        let (pool, index) = self.query.filter(|_| self.gpu.check().is_ok())?;
        let (mut ticks, flags) = ([0_u64], vk::QueryResultFlags::TYPE_64);
        // SAFETY: the query was reset by the commands that wrote it.
        unsafe { self.gpu.device.get_query_pool_results(pool, index, &mut ticks, flags) }.ok()?;
        Some(ticks[0])
    }
}

impl Mark for GpuMark {
    fn seconds_since(&self, other: &dyn Mark) -> Option<f64> {
        let other: &Self = (other as &dyn Any).downcast_ref()?;
        let support = &std::ptr::eq(self.gpu, other.gpu).then_some(self.gpu)?.support;
        let unused = 64 - support.timestamp_bits;
        let ticks = (self.ticks()?.wrapping_sub(other.ticks()?) << unused) as i64 >> unused;
        Some(ticks as f64 * f64::from(support.limits.timestamp_period) * 1e-9)
    }
}

impl Drop for GpuMark {
    fn drop(&mut self) {
        self.gpu.queries.0.lock().extend(self.query);
    }
}

impl Recorder {
    /// The batch ends here, but is submitted with the next: what a program times then follows the
    /// mark at once, even if it has to be compiled first.
    pub fn mark(&mut self, is_timed: bool) -> Result<Option<Arc<dyn Mark>>, Fault> {
        let gpu = self.gpu;
        if is_timed && gpu.support.timestamp_bits == 0 {
            return Ok(None);
        }
        let query = is_timed.then(|| gpu.queries.take(gpu)).transpose();
        let mut mark = GpuMark { gpu, value: 0, query: query.map_err(|error| gpu.fault(error))? };
        if let Some((pool, index)) = mark.query {
            let (commands, end) = (self.batch()?.commands, vk::PipelineStageFlags::BOTTOM_OF_PIPE);
            // SAFETY: the buffer is recording, and nothing else uses the query.
            unsafe {
                gpu.device.cmd_reset_query_pool(commands, pool, index, 1);
                gpu.device.cmd_write_timestamp(commands, end, pool, index);
            }
        }
        mark.value = self.close()?;
        Ok(Some(Arc::new(mark)))
    }
}
