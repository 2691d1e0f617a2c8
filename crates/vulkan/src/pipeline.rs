//! A shader in the driver's own form, which is cached on disk.

use anywarp_spirv::Shader;
use anywarp_system::{Hasher, cache};
use ash::prelude::VkResult;
use ash::vk;

use crate::gpu::Gpu;

pub const CACHE_KIND: &str = "vulkan";

pub struct Pipeline {
    gpu: &'static Gpu,
    pub handle: vk::Pipeline,
}

pub fn module_bytes(shader: &Shader) -> Vec<u8> {
    shader.words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// The key of something that follows from a shader and the driver.
pub fn cache_key(gpu: &Gpu, what: &str, shader: &Shader) -> impl AsRef<[u8]> + use<> {
    let mut hasher = Hasher::new();
    hasher.field(what).field(&gpu.support.identity).field(module_bytes(shader)).finish().to_bytes()
}

impl Pipeline {
    pub fn new(gpu: &'static Gpu, shader: &Shader) -> VkResult<Self> {
        let (device, key) = (&gpu.device, cache_key(gpu, "pipeline", shader));
        let stored = cache::read(CACHE_KIND, &key).unwrap_or_default();
        // SAFETY: the module is valid, and the stored data is this driver's and intact.
        unsafe {
            let info = vk::PipelineCacheCreateInfo::default().initial_data(&stored);
            let compiled = device.create_pipeline_cache(&info, None)?;
            let info = vk::ShaderModuleCreateInfo::default().code(&shader.words);
            let pipeline = device.create_shader_module(&info, None).and_then(|module| {
                let pipeline = Self::build(gpu, shader, module, compiled);
                device.destroy_shader_module(module, None);
                pipeline
            });
            if pipeline.is_ok()
                && stored.is_empty()
                && let Ok(data) = device.get_pipeline_cache_data(compiled)
            {
                cache::write(CACHE_KIND, &key, &data);
            }
            device.destroy_pipeline_cache(compiled, None);
            pipeline
        }
    }

    fn build(
        gpu: &'static Gpu,
        shader: &Shader,
        module: vk::ShaderModule,
        cache: vk::PipelineCache,
    ) -> VkResult<Self> {
        let mut stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(vk::ShaderStageFlags::COMPUTE)
            .module(module)
            .name(c"main");
        let mut size = vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo::default();
        if let Some(lanes) = shader.subgroup_size {
            stage.flags = vk::PipelineShaderStageCreateFlags::REQUIRE_FULL_SUBGROUPS;
            if gpu.support.chooses_subgroup_size() {
                size.required_subgroup_size = lanes;
                stage = stage.push_next(&mut size);
            }
        }
        let info = [vk::ComputePipelineCreateInfo::default().stage(stage).layout(gpu.layout)];
        // SAFETY: the shader uses only what is enabled.
        let made = unsafe { gpu.device.create_compute_pipelines(cache, &info, None) };
        made.map(|handles| Self { gpu, handle: handles[0] }).map_err(|(_, error)| error)
    }
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        // SAFETY: a kernel outlives its queued launches.
        self.gpu.destroy(|device| unsafe { device.destroy_pipeline(self.handle, None) });
    }
}
