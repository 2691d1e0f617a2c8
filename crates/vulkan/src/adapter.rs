//! The Vulkan loader, which is opened when it is first needed, and the GPUs that it finds.

use std::ffi::CStr;
use std::sync::OnceLock;

use ash::{Entry, Instance, khr, vk};

use crate::Settings;
use crate::support::Support;

/// A GPU, or a software driver, that Vulkan lists.
#[derive(Clone, Debug)]
pub struct Adapter {
    /// What its driver calls it.
    pub name: String,
    /// Whether it is this machine's processor.
    pub is_software: bool,
    /// Why it cannot be used.
    pub problem: Option<String>,
}

pub struct Loader {
    pub entry: Entry,
    pub instance: Instance,
    /// Usable and fast ones first.
    pub devices: Vec<vk::PhysicalDevice>,
}

/// The adapters, by the `N` of `vulkan:N`. There are none where Vulkan is not installed.
pub fn list() -> Vec<Adapter> {
    let Ok(loader) = loader() else { return Vec::new() };
    let describe = |&device| {
        let support = Support::of(&loader.instance, device, &Settings::default());
        Adapter { problem: support.problem(), name: support.name, is_software: support.is_software }
    };
    loader.devices.iter().map(describe).collect()
}

pub fn loader() -> Result<&'static Loader, String> {
    static LOADER: OnceLock<Result<Loader, String>> = OnceLock::new();
    LOADER.get_or_init(load).as_ref().map_err(String::clone)
}

fn load() -> Result<Loader, String> {
    // SAFETY: the system's loader is trusted, and is never unloaded.
    let entry = unsafe { Entry::load() }.map_err(|_| {
        "Vulkan is not installed; install its loader (libvulkan1) and your GPU's driver".to_owned()
    })?;
    let no_driver = |error| format!("Vulkan found no driver ({error}); install your GPU's");
    let application =
        vk::ApplicationInfo::default().engine_name(c"anywarp").api_version(vk::API_VERSION_1_3);
    let mut info = vk::InstanceCreateInfo::default().application_info(&application);
    // Drivers on top of Metal are listed only on request.
    let portability = [khr::portability_enumeration::NAME.as_ptr()];
    // SAFETY: the descriptions are complete.
    let (instance, mut devices) = unsafe {
        let extensions = entry.enumerate_instance_extension_properties(None).unwrap_or_default();
        if offers(&extensions, khr::portability_enumeration::NAME) {
            info = (info.enabled_extension_names(&portability))
                .flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
        }
        let instance = entry.create_instance(&info, None).map_err(no_driver)?;
        let devices = instance.enumerate_physical_devices().map_err(no_driver)?;
        (instance, devices)
    };
    devices.sort_by_cached_key(|&device| {
        let support = Support::of(&instance, device, &Settings::default());
        (support.problem().is_some(), support.is_software, !support.is_discrete)
    });
    Ok(Loader { entry, instance, devices })
}

pub fn offers(extensions: &[vk::ExtensionProperties], name: &CStr) -> bool {
    extensions.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name))
}
