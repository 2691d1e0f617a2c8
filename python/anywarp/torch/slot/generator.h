// The device's generator. As in CUDA, its state is a seed and an offset. Each operator that runs on
// the CPU takes a step of the offset, and draws from a CPU generator that the pair determines.
#pragma once

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/EmptyTensor.h>

#include <random>

namespace anywarp {

class Generator final : public c10::GeneratorImpl {
public:
  explicit Generator(DeviceIndex device)
      : GeneratorImpl({c10::kCUDA, device}, c10::DispatchKeySet(c10::DispatchKey::CUDA)) {}

  void set_current_seed(uint64_t seed) override { state_ = {seed, 0}; }
  uint64_t current_seed() const override { return state_.seed; }
  void set_offset(uint64_t offset) override { state_.offset = offset; }
  uint64_t get_offset() const override { return state_.offset; }

  uint64_t seed() override {
    set_current_seed(c10::detail::getNonDeterministicRandom(true));
    return state_.seed;
  }

  void set_state(const c10::TensorImpl& state) override {
    at::detail::check_rng_state(state);
    TORCH_CHECK(state.numel() == sizeof state_, "RNG state is wrong size");
    std::memcpy(&state_, state.data(), sizeof state_);
  }

  c10::intrusive_ptr<c10::TensorImpl> get_state() const override {
    at::TensorBase state = at::detail::empty_cpu({sizeof state_}, c10::kByte);
    std::memcpy(state.data_ptr(), &state_, sizeof state_);
    return state.getIntrusivePtr();
  }

  at::Generator next_on_cpu() {
    std::unique_lock lock(mutex_);
    State state = state_;
    state_.offset += 4;
    lock.unlock();

    // The CPU's own seeding takes only 32 bits.
    std::seed_seq words{state.seed, state.seed >> 32, state.offset, state.offset >> 32};
    at::mt19937 engine;
    at::mt19937_data_pod data = engine.data();
    words.generate(data.state_.begin(), data.state_.end());
    engine.set_data(data);
    at::Generator result = at::detail::createCPUGenerator();
    result.get<at::CPUGeneratorImpl>()->set_engine(engine);
    return result;
  }

private:
  struct State {
    uint64_t seed = c10::default_rng_seed_val;
    uint64_t offset = 0;
  };

  Generator* clone_impl() const override {
    auto* copy = new Generator(device_.index());
    copy->state_ = state_;
    return copy;
  }

  State state_;
};

const at::Generator& default_generator(DeviceIndex device) {
  static auto& all = *[] {
    auto* all = new std::vector<at::Generator>;
    for (DeviceIndex i = 0; i < c10::cuda::device_count(); i++) {
      all->emplace_back(at::make_generator<Generator>(i)).seed();
    }
    return all;
  }();
  return all.at(or_current(device));
}

} // namespace anywarp
