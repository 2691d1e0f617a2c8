//! The products of matrices that a GPU lists.

use anywarp_ir::MatrixOp;
use ash::{khr, vk};

/// `device` must offer `VK_KHR_cooperative_matrix`.
pub fn listed(device: vk::PhysicalDevice) -> Vec<MatrixOp> {
    let Ok(loader) = crate::adapter::loader() else { return Vec::new() };
    let extension = khr::cooperative_matrix::Instance::new(&loader.entry, &loader.instance);
    // SAFETY: the device is the instance's, and has the extension.
    let forms = unsafe { extension.get_physical_device_cooperative_matrix_properties(device) };
    let forms = forms.unwrap_or_default();
    let is_listed = |&op: &MatrixOp| forms.iter().any(|form| serves(form, op));
    MatrixOp::ALL.iter().copied().filter(is_listed).collect()
}

fn serves(form: &vk::CooperativeMatrixPropertiesKHR, op: MatrixOp) -> bool {
    use vk::ComponentTypeKHR as Of;
    let (factor, sum) = match op {
        MatrixOp::HalvesToFloats => (Of::FLOAT16, Of::FLOAT32),
        MatrixOp::HalvesToHalves => (Of::FLOAT16, Of::FLOAT16),
        MatrixOp::BytesToWords => (Of::SINT8, Of::SINT32),
    };
    [form.m_size, form.n_size, form.k_size] == [16, 8, op.depth()]
        && [form.a_type, form.b_type, form.c_type, form.result_type] == [factor, factor, sum, sum]
        && form.saturating_accumulation == vk::FALSE
        && form.scope == vk::ScopeKHR::SUBGROUP
}
