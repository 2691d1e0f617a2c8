// Runs any operator for the device with PyTorch's CPU kernel.
#pragma once

#include <ATen/core/LegacyTypeDispatch.h>
#include <ATen/core/dispatch/Dispatcher.h>

namespace anywarp {

using c10::IValue;
using c10::OperatorHandle;
using torch::jit::Stack;

// How often each operator has copied its tensors to the host.
class Tally {
public:
  void add(const std::string& name) {
    std::lock_guard lock(mutex_);
    counts_[name]++;
  }

  // A line of a name and a count for each.
  std::string text() {
    std::lock_guard lock(mutex_);
    std::string text;
    for (const auto& [name, count] : counts_)
      text += c10::str(name, " ", count, "\n");
    return text;
  }

private:
  std::mutex mutex_;
  std::map<std::string, uint64_t> counts_;
};

Tally& tally = *new Tally;

// The thread's state while a CPU kernel works for the device.
class OnCpu {
  bool was_diverted_ = std::exchange(DivertingAllocator::is_diverted, memory_is_shared);
  at::AutoDispatchBelowADInplaceOrView no_autograd_;
  c10::impl::ExcludeDispatchKeyGuard no_autocast_{c10::autocast_dispatch_keyset};

public:
  ~OnCpu() { DivertingAllocator::is_diverted = was_diverted_; }
};

template <class Visit> void for_each_tensor(const IValue& value, const Visit& visit) {
  if (value.isTensor()) {
    if (value.toTensor().defined())
      visit(value.toTensor());
  } else if (value.isList()) {
    for (const IValue& element : value.toListRef())
      for_each_tensor(element, visit);
  }
}

// Lists are replaced, not changed: the caller may hold them.
template <class Change> void change_tensors(IValue& value, const Change& change) {
  if (value.isTensor()) {
    value = change(value.toTensor());
  } else if (value.isTensorList() || value.isOptionalTensorList()) {
    c10::impl::GenericList list = value.toList().copy();
    for (size_t i = 0; i < list.size(); i++) {
      if (IValue element = list.get(i); element.isTensor())
        list.set(i, change(element.toTensor()));
    }
    value = std::move(list);
  }
}

bool is_written(const c10::Argument& argument) {
  // Batch normalisation updates its statistics without declaring it.
  return (argument.alias_info() && argument.alias_info()->isWrite()) ||
         argument.name().starts_with("running_");
}

bool may_be_on_cpu(const Tensor& tensor, const c10::Argument& argument, const IValue& value) {
  const std::string& name = argument.name();
  return !is_written(argument) &&
         (tensor.dim() == 0 || name.ends_with("_lengths") || (name == "indices" && value.isList()));
}

bool is_generator(const c10::Argument& argument) {
  const auto& type = argument.type();
  return type->kind() == c10::OptionalType::Kind
             ? type->containedType(0)->kind() == c10::GeneratorType::Kind
             : type->kind() == c10::GeneratorType::Kind;
}

at::Generator cpu_generator(const IValue& given) {
  at::Generator generator = given.isNone() ? at::Generator() : given.toGenerator();
  if (!generator.defined())
    generator = default_generator(-1);
  TORCH_CHECK(generator.device().is_cuda(),
              "Expected a 'cuda' device type for generator but found '", generator.device().type(),
              "'");
  return generator.get<Generator>()->next_on_cpu();
}

Device device_of_call(c10::ArrayRef<IValue> values) {
  std::optional<Device> device;
  for (const IValue& value : values) {
    if (value.isDevice() && value.toDevice().is_cuda())
      device = value.toDevice();
    for_each_tensor(value, [&](const Tensor& tensor) {
      if (tensor.is_cuda())
        device = tensor.device();
    });
    if (device)
      break;
  }
  return cuda_device(device ? device->index() : -1);
}

void fall_back(const OperatorHandle& op, Stack* stack) {
  const c10::FunctionSchema& schema = op.schema();
  TORCH_CHECK_NOT_IMPLEMENTED(op.hasComputedKernelForDispatchKey(DispatchKey::CPU),
                              "anywarp does not implement ", op.operator_name(),
                              ", which has no CPU kernel to fall back on");
  const auto& arguments = schema.arguments();
  IValue* values = stack->data() + stack->size() - arguments.size();
  const Device device = device_of_call(torch::jit::last(stack, arguments.size()));
  c10::DeviceGuard guard(device);

  Mirrors mirrors;
  for (size_t i = 0; i < arguments.size(); i++) {
    for_each_tensor(values[i], [&](const Tensor& tensor) {
      if (tensor.device() == device)
        return mirrors.add(tensor, is_written(arguments[i]));
      TORCH_CHECK(tensor.is_cpu() && may_be_on_cpu(tensor, arguments[i], values[i]),
                  "Expected all tensors to be on the same device, but found at least two devices, ",
                  device, " and ", tensor.device(), "! (when checking argument for argument ",
                  arguments[i].name(), " in method ", schema.name(), ")");
    });
  }
  mirrors.open();
  for (size_t i = 0; i < arguments.size(); i++) {
    if (is_generator(arguments[i])) {
      values[i] = cpu_generator(values[i]);
    } else if (values[i].isDevice()) {
      values[i] = Device(c10::kCPU);
    } else {
      change_tensors(values[i],
                     [&](const Tensor& it) { return it.is_cuda() ? mirrors.host(it) : it; });
    }
  }

  {
    OnCpu on_cpu;
    op.redispatchBoxed(DispatchKeySet(DispatchKey::CPU), stack);
  }

  mirrors.close();
  for (size_t i = stack->size() - schema.returns().size(); i < stack->size(); i++) {
    change_tensors((*stack)[i], [&](const Tensor& it) { return mirrors.result(it); });
  }
  // Reading one number is a transfer on any CUDA.
  if (!memory_is_shared && schema.name() != "aten::_local_scalar_dense") {
    tally.add(c10::toString(op.operator_name()));
  }
}

} // namespace anywarp
