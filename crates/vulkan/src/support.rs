//! What a GPU offers, less what the user has masked: its limits, and the features to enable.

use std::ffi::CStr;

use anywarp_ir::{MatrixOp, WARP_SIZE};
use anywarp_spirv::{Atomics, Features, Floats};
use ash::prelude::VkResult;
use ash::{Instance, amd, ext, khr, nv, vk};

use crate::adapter::offers;
use crate::{Feature, Settings};

/// For a driver that does not say.
const NOMINAL_MULTIPROCESSORS: u32 = 16;
const MAX_QUEUES: u32 = 4;
const MAX_PUSH_BYTES: u32 = 256;
/// The workgroups along an axis, without [`Feature::LargeGrids`]. Every driver allows 65,535.
const FEW_GROUPS: u32 = 255;

/// Declares the structures that extensions add to a query, and what chains those that are offered.
macro_rules! chain {
    ($name:ident, $head:ident: $($field:ident: $kind:ident = $extension:expr,)*) => {
        #[derive(Clone, Default)]
        struct $name {
            $($field: vk::$kind<'static>,)*
        }

        impl $name {
            fn link(&mut self, is_offered: impl Fn(Option<&CStr>) -> bool) -> vk::$head<'_> {
                let mut head = vk::$head::default();
                $(
                    self.$field.p_next = std::ptr::null_mut();
                    if is_offered($extension) {
                        head = head.push_next(&mut self.$field);
                    }
                )*
                head
            }
        }
    };
}

chain! { Switches, PhysicalDeviceFeatures2:
    v11: PhysicalDeviceVulkan11Features = None,
    v12: PhysicalDeviceVulkan12Features = None,
    sizes: PhysicalDeviceSubgroupSizeControlFeatures = Some(ext::subgroup_size_control::NAME),
    atomics: PhysicalDeviceShaderAtomicFloatFeaturesEXT = Some(ext::shader_atomic_float::NAME),
    layouts: PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR =
        Some(khr::workgroup_memory_explicit_layout::NAME),
    reconvergence: PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR =
        Some(khr::shader_maximal_reconvergence::NAME),
    clock: PhysicalDeviceShaderClockFeaturesKHR = Some(khr::shader_clock::NAME),
    matrices: PhysicalDeviceCooperativeMatrixFeaturesKHR = Some(khr::cooperative_matrix::NAME),
    placed: PhysicalDeviceMapMemoryPlacedFeaturesEXT = Some(ext::map_memory_placed::NAME),
    fault: PhysicalDeviceFaultFeaturesEXT = Some(ext::device_fault::NAME),
}

chain! { Properties, PhysicalDeviceProperties2:
    v11: PhysicalDeviceVulkan11Properties = None,
    v12: PhysicalDeviceVulkan12Properties = None,
    sizes: PhysicalDeviceSubgroupSizeControlProperties = Some(ext::subgroup_size_control::NAME),
    import: PhysicalDeviceExternalMemoryHostPropertiesEXT = Some(ext::external_memory_host::NAME),
    placed: PhysicalDeviceMapMemoryPlacedPropertiesEXT = Some(ext::map_memory_placed::NAME),
    nvidia: PhysicalDeviceShaderSMBuiltinsPropertiesNV = Some(nv::shader_sm_builtins::NAME),
    amd: PhysicalDeviceShaderCorePropertiesAMD = Some(amd::shader_core_properties::NAME),
}

/// The extensions that are enabled where offered, each with what masks it.
const EXTENSIONS: [(&CStr, Option<Feature>); 11] = [
    (ext::subgroup_size_control::NAME, None),
    (ext::shader_atomic_float::NAME, Some(Feature::FloatAtomics)),
    (khr::workgroup_memory_explicit_layout::NAME, Some(Feature::SharedLayouts)),
    (khr::shader_maximal_reconvergence::NAME, Some(Feature::Reconvergence)),
    (khr::shader_clock::NAME, Some(Feature::Clock)),
    (khr::cooperative_matrix::NAME, Some(Feature::Matrices)),
    (khr::map_memory2::NAME, Some(Feature::PlacedMemory)),
    (ext::map_memory_placed::NAME, Some(Feature::PlacedMemory)),
    (ext::external_memory_host::NAME, Some(Feature::HostImport)),
    (ext::device_fault::NAME, None),
    (khr::portability_subset::NAME, None),
];

fn on(switch: vk::Bool32) -> bool {
    switch != vk::FALSE
}

/// See the [module](self).
pub struct Support {
    device: vk::PhysicalDevice,
    pub name: String,
    pub is_software: bool,
    pub is_discrete: bool,
    pub limits: vk::PhysicalDeviceLimits,
    pub memory: vk::PhysicalDeviceMemoryProperties,
    /// Differs between drivers that compile differently.
    pub identity: Vec<u8>,
    /// The family of queues that is used, and how many of them.
    pub family: u32,
    pub queues: u32,
    pub timestamp_bits: u32,
    /// The page size for importing the program's memory, if that can be done.
    pub import_alignment: Option<u64>,
    /// The same for mapping memory at a chosen address.
    pub placement_alignment: Option<u64>,
    version: u32,
    extensions: Vec<&'static CStr>,
    base: vk::PhysicalDeviceFeatures,
    switches: Switches,
    properties: Properties,
}

// SAFETY: its only pointers are the links of chains, which are set anew before each use.
unsafe impl Send for Support {}
// SAFETY: as above.
unsafe impl Sync for Support {}

impl Support {
    pub fn of(instance: &Instance, device: vk::PhysicalDevice, settings: &Settings) -> Self {
        // SAFETY: the device is the instance's.
        let (basics, memory, families, offered) = unsafe {
            (
                instance.get_physical_device_properties(device),
                instance.get_physical_device_memory_properties(device),
                instance.get_physical_device_queue_family_properties(device),
                instance.enumerate_device_extension_properties(device).unwrap_or_default(),
            )
        };
        let extensions: Vec<_> = (EXTENSIONS.into_iter())
            .filter(|(name, mask)| {
                offers(&offered, name) && mask.is_none_or(|it| settings.allows(it))
            })
            .map(|(name, _)| name)
            .collect();
        let (mut switches, mut properties) = (Switches::default(), Properties::default());
        let mut base = vk::PhysicalDeviceFeatures::default();
        if basics.api_version >= vk::API_VERSION_1_2 {
            let mut head = switches.link(|name| name.is_none_or(|it| extensions.contains(&it)));
            let mut chain = properties.link(|name| name.is_none_or(|it| offers(&offered, it)));
            // SAFETY: the chains hold only what the device knows.
            unsafe {
                instance.get_physical_device_features2(device, &mut head);
                instance.get_physical_device_properties2(device, &mut chain);
            }
            base = head.features;
        }
        // Queues that do no graphics leave the desktop responsive.
        let family = ((0..).zip(&families))
            .filter(|(_, family)| family.queue_flags.contains(vk::QueueFlags::COMPUTE))
            .min_by_key(|(_, family)| family.queue_flags.contains(vk::QueueFlags::GRAPHICS));
        let mut support = Self {
            device,
            name: basics.device_name_as_c_str().unwrap_or_default().to_string_lossy().into(),
            is_software: basics.device_type == vk::PhysicalDeviceType::CPU,
            is_discrete: basics.device_type == vk::PhysicalDeviceType::DISCRETE_GPU,
            limits: basics.limits,
            memory,
            identity: [
                &basics.pipeline_cache_uuid[..],
                &[basics.vendor_id, basics.device_id, basics.driver_version]
                    .map(u32::to_le_bytes)
                    .concat(),
            ]
            .concat(),
            family: family.map_or(0, |(index, _)| index),
            queues: family.map_or(0, |(_, family)| family.queue_count.min(MAX_QUEUES)),
            timestamp_bits: family.map_or(0, |(_, family)| family.timestamp_valid_bits),
            import_alignment: (extensions.contains(&ext::external_memory_host::NAME))
                .then_some(properties.import.min_imported_host_pointer_alignment),
            placement_alignment: on(switches.placed.memory_map_placed)
                .then_some(properties.placed.min_placed_memory_map_alignment),
            version: basics.api_version,
            extensions,
            base,
            switches,
            properties,
        };
        support.narrow(settings);
        support
    }

    /// Keeps only the switches that are used, since some others cost speed, and applies the mask.
    fn narrow(&mut self, settings: &Settings) {
        let unless = |feature, switch| on(switch) && settings.allows(feature);
        let Self { base, switches: Switches { v11, v12, matrices, fault, .. }, limits, .. } = self;
        *base = vk::PhysicalDeviceFeatures::default()
            .shader_int16(on(base.shader_int16))
            .shader_int64(on(base.shader_int64))
            .shader_float64(unless(Feature::Doubles, base.shader_float64));
        *v11 = vk::PhysicalDeviceVulkan11Features::default()
            .storage_buffer16_bit_access(on(v11.storage_buffer16_bit_access));
        *v12 = vk::PhysicalDeviceVulkan12Features::default()
            .buffer_device_address(on(v12.buffer_device_address))
            .timeline_semaphore(on(v12.timeline_semaphore))
            .storage_buffer8_bit_access(on(v12.storage_buffer8_bit_access))
            .vulkan_memory_model(on(v12.vulkan_memory_model))
            .vulkan_memory_model_device_scope(on(v12.vulkan_memory_model_device_scope))
            .scalar_block_layout(on(v12.scalar_block_layout))
            .shader_int8(on(v12.shader_int8))
            .shader_float16(on(v12.shader_float16))
            .shader_subgroup_extended_types(on(v12.shader_subgroup_extended_types))
            .shader_buffer_int64_atomics(unless(
                Feature::Int64Atomics,
                v12.shader_buffer_int64_atomics,
            ))
            .shader_shared_int64_atomics(unless(
                Feature::Int64Atomics,
                v12.shader_shared_int64_atomics,
            ));
        matrices.cooperative_matrix_robust_buffer_access = vk::FALSE;
        fault.device_fault_vendor_binary = vk::FALSE;

        let least = Features::minimal();
        let cap = |limit: &mut u32, feature, without: u32| {
            *limit = if settings.allows(feature) { *limit } else { without.min(*limit) };
        };
        cap(
            &mut limits.max_compute_shared_memory_size,
            Feature::LargeShared,
            least.max_shared_bytes,
        );
        cap(
            &mut limits.max_compute_work_group_invocations,
            Feature::LargeBlocks,
            least.max_invocations,
        );
        cap(&mut limits.max_push_constants_size, Feature::LargeArguments, least.max_push_bytes);
        for groups in &mut limits.max_compute_work_group_count {
            cap(groups, Feature::LargeGrids, FEW_GROUPS);
        }
        limits.max_push_constants_size = limits.max_push_constants_size.min(MAX_PUSH_BYTES);
        if !settings.allows(Feature::Subgroups) {
            self.properties.v11.subgroup_supported_operations = vk::SubgroupFeatureFlags::empty();
        }
    }

    /// Why no kernel can run on it.
    pub fn problem(&self) -> Option<String> {
        let Switches { v11, v12, .. } = &self.switches;
        let needs = [
            ("Vulkan 1.2", self.version >= vk::API_VERSION_1_2),
            ("a compute queue", self.queues > 0),
            ("bufferDeviceAddress", on(v12.buffer_device_address)),
            ("timelineSemaphore", on(v12.timeline_semaphore)),
            ("shaderInt64", on(self.base.shader_int64)),
            ("storageBuffer8BitAccess", on(v12.storage_buffer8_bit_access)),
            ("storageBuffer16BitAccess", on(v11.storage_buffer16_bit_access)),
            ("vulkanMemoryModel", on(v12.vulkan_memory_model)),
            ("vulkanMemoryModelDeviceScope", on(v12.vulkan_memory_model_device_scope)),
        ];
        let (missing, _) = needs.into_iter().find(|&(_, is_met)| !is_met)?;
        Some(format!("its driver lacks {missing}"))
    }

    /// Opens the device with all that it supports.
    pub fn create_device(&self, instance: &Instance) -> VkResult<ash::Device> {
        let mut switches = self.switches.clone();
        let features = switches.link(|name| name.is_none_or(|it| self.extensions.contains(&it)));
        let mut features = features.features(self.base);
        let priorities = vec![0.5; self.queues as usize];
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(self.family)
            .queue_priorities(&priorities)];
        let names: Vec<_> = self.extensions.iter().map(|name| name.as_ptr()).collect();
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&names)
            .push_next(&mut features);
        // SAFETY: everything that is asked for is supported.
        unsafe { instance.create_device(self.device, &info, None) }
    }

    /// Whether a pipeline can, and so must, choose among sizes of subgroups.
    pub fn chooses_subgroup_size(&self) -> bool {
        let sizes = &self.properties.sizes;
        on(self.switches.sizes.subgroup_size_control)
            && sizes.min_subgroup_size < sizes.max_subgroup_size
            && sizes.required_subgroup_size_stages.contains(vk::ShaderStageFlags::COMPUTE)
    }

    fn subgroup_size(&self) -> Option<u32> {
        use vk::SubgroupFeatureFlags as Has;
        let Properties { v11, sizes, .. } = &self.properties;
        let operations = Has::BASIC | Has::VOTE | Has::BALLOT | Has::SHUFFLE | Has::ARITHMETIC;
        let is_usable = v11.subgroup_supported_operations.contains(operations)
            && v11.subgroup_supported_stages.contains(vk::ShaderStageFlags::COMPUTE)
            && on(self.switches.sizes.compute_full_subgroups);
        let (least, most) = (sizes.min_subgroup_size, sizes.max_subgroup_size);
        (is_usable && (least == most || self.chooses_subgroup_size()))
            .then(|| WARP_SIZE.clamp(least, most))
    }

    fn matrix_ops(&self) -> Vec<MatrixOp> {
        let Switches { v12, matrices, .. } = &self.switches;
        let switches = [matrices.cooperative_matrix, v12.shader_float16, v12.shader_int8];
        let is_usable = switches.into_iter().all(on) && self.subgroup_size() == Some(WARP_SIZE);
        if is_usable { crate::matrices::listed(self.device) } else { Vec::new() }
    }

    /// What shaders may use, as far as the driver says.
    pub fn features(&self) -> Features {
        let (Switches { v12, atomics, layouts, .. }, limits) = (&self.switches, &self.limits);
        let (floats, subgroup_size) = (&self.properties.v12, self.subgroup_size());
        let pair = |global, shared| Atomics { global: on(global), shared: on(shared) };
        let is_free = |independence| independence == vk::ShaderFloatControlsIndependence::ALL;
        let modes = |subnormals, specials, rounding| Floats {
            can_preserve_subnormals: on(subnormals) && is_free(floats.denorm_behavior_independence),
            can_preserve_specials: on(specials),
            can_round_to_even: on(rounding) && is_free(floats.rounding_mode_independence),
            ..Floats::default()
        };
        let in_subgroups = (subgroup_size.filter(|_| self.chooses_subgroup_size()))
            .map(|size| size.saturating_mul(self.properties.sizes.max_compute_workgroup_subgroups));
        Features {
            subgroup_size,
            max_invocations: (limits.max_compute_work_group_invocations)
                .min(limits.max_compute_work_group_size[0])
                .min(in_subgroups.unwrap_or(u32::MAX)),
            max_shared_bytes: limits.max_compute_shared_memory_size,
            max_push_bytes: limits.max_push_constants_size,
            doubles: on(self.base.shader_float64),
            int64_atomics: pair(v12.shader_buffer_int64_atomics, v12.shader_shared_int64_atomics),
            float_atomics: pair(
                atomics.shader_buffer_float32_atomic_add,
                atomics.shader_shared_float32_atomic_add,
            ),
            double_atomics: pair(
                atomics.shader_buffer_float64_atomic_add & self.base.shader_float64,
                atomics.shader_shared_float64_atomic_add & self.base.shader_float64,
            ),
            shared_layouts: on(layouts.workgroup_memory_explicit_layout)
                && on(layouts.workgroup_memory_explicit_layout8_bit_access)
                && on(layouts.workgroup_memory_explicit_layout16_bit_access),
            maximal_reconvergence: on(self.switches.reconvergence.shader_maximal_reconvergence),
            clock: on(self.switches.clock.shader_device_clock),
            matrix_ops: self.matrix_ops(),
            matrix_quarters_by_rows: false,
            single: modes(
                floats.shader_denorm_preserve_float32,
                floats.shader_signed_zero_inf_nan_preserve_float32,
                floats.shader_rounding_mode_rte_float32,
            ),
            double: modes(
                floats.shader_denorm_preserve_float64,
                floats.shader_signed_zero_inf_nan_preserve_float64,
                floats.shader_rounding_mode_rte_float64,
            ),
            concurrent_subgroups: !self.is_software,
            is_lavapipe: floats.driver_id == vk::DriverId::MESA_LLVMPIPE,
            ..Features::minimal()
        }
    }

    /// Whether the driver can say why a device was lost.
    pub fn explains_loss(&self) -> bool {
        on(self.switches.fault.device_fault)
    }

    pub fn multiprocessors(&self) -> u32 {
        let Properties { nvidia, amd, .. } = &self.properties;
        let arrays = amd.shader_engine_count * amd.shader_arrays_per_engine_count;
        match nvidia.shader_sm_count + arrays * amd.compute_units_per_shader_array {
            0 if self.is_software => {
                std::thread::available_parallelism().map_or(1, |it| it.get() as u32)
            }
            0 => NOMINAL_MULTIPROCESSORS,
            count => count,
        }
    }

    /// What the driver promises; it may grant more.
    pub fn largest_allocation(&self) -> u64 {
        self.properties.v11.max_memory_allocation_size
    }

    pub fn largest_heap(&self) -> u64 {
        self.memory.memory_heaps_as_slice().iter().map(|heap| heap.size).max().unwrap_or(0)
    }

    /// How much device memory there is. An integrated GPU's may lie in any heap.
    pub fn capacity(&self) -> u64 {
        let heaps = self.memory.memory_heaps_as_slice().iter();
        let own = heaps.filter(|heap| heap.flags.contains(vk::MemoryHeapFlags::DEVICE_LOCAL));
        let own = own.map(|heap| heap.size).max().filter(|_| self.is_discrete);
        own.unwrap_or_else(|| self.largest_heap())
    }
}
