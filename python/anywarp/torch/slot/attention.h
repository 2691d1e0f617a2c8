// Leads `scaled_dot_product_attention` to the CPU's fused kernel, which PyTorch takes only for
// tensors that are labelled "cpu".
#pragma once

#include <ATen/SDPBackend.h>
#include <ATen/TensorSubclassLikeUtils.h>
#include <ATen/ops/_fused_sdp_choice_ops.h>
#include <ATen/ops/_scaled_dot_product_flash_attention_for_cpu_ops.h>
#include <ATen/ops/scaled_dot_product_attention_native.h>

namespace anywarp {

Tensor attention(const Tensor& query, const Tensor& key, const Tensor& value,
                 const std::optional<Tensor>& mask, double dropout, bool is_causal,
                 std::optional<double> scale, bool is_grouped) {
  const bool has_mask = mask && mask->defined();
  // The choice cannot see that a mask wants a gradient, nor does it check types.
  const bool is_plain =
      query.is_cuda() && query.dim() == 4 && query.dtype() == key.dtype() &&
      query.dtype() == value.dtype() && query.numel() > 0 && key.numel() > 0 &&
      !(has_mask && (mask->requires_grad() || is_causal)) && !at::isTensorSubclassLike(query) &&
      (!has_mask || mask->dtype() == c10::kBool || mask->dtype() == query.dtype());
  if (!is_plain ||
      at::_ops::_fused_sdp_choice::call(query, key, value, mask, dropout, is_causal, scale,
                                        is_grouped) != int64_t(at::SDPBackend::flash_attention)) {
    return at::native::scaled_dot_product_attention(query, key, value, mask, dropout, is_causal,
                                                    scale, is_grouped);
  }
  std::optional<Tensor> bias = mask;
  if (has_mask && mask->dtype() == c10::kBool) {
    bias = query.new_full(mask->sizes(), -INFINITY).masked_fill_(*mask, 0);
  }
  return std::get<0>(at::_ops::_scaled_dot_product_flash_attention_for_cpu::call(
      query, key, value, dropout, is_causal, bias, scale));
}

} // namespace anywarp
