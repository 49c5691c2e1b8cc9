#include "cpu/arithmetic_kernel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/errors.h"
#include "core/estimate.h"
#include "cpu/isa.h"

namespace peakbench::cpu {
namespace {

constexpr int check_trips = 2;
constexpr int max_settling_rounds = 64;
constexpr std::uint64_t max_waking_trips = 600;  // more would mislead a timer outside run()
constexpr SamplingPlan latency_plan{.quorum = 3, .max_samples = 16, .tolerance = 0.01};

}  // namespace

SteadyLoop::SteadyLoop(LoopPlan plan, std::span<const std::uint8_t> code, Operands operands)
    : plan_(std::move(plan)),
      operations_per_trip_(rated_operations(plan_.work())),
      code_(code),
      registers_(1) {
  std::ranges::copy(settled(operands), registers_.front().steady.begin());
}

Image SteadyLoop::settled(Operands operands) const {
  Image image = make_image(plan_, timed_purpose(operands));
  Image next(image.size());
  for (int round = 0; round < max_settling_rounds; ++round) {
    execute(image, next, 1);
    if (!is_ordinary(plan_, next)) break;
    if (next == image) return image;
    execute(next, image, 16);
  }
  throw WrongResult("the accumulators did not settle on finite, normal values");
}

std::uint64_t SteadyLoop::run(std::size_t member, const std::atomic<std::uint64_t>& limit) {
  Registers& own = registers_[member];
  return code_.entry<LoopFunction>()(own.steady.data(), own.result.data(), &limit);
}

void SteadyLoop::execute(const Image& in, Image& out, std::uint64_t trips) const {
  const std::atomic<std::uint64_t> limit = trips;
  require_trips(code_.entry<LoopFunction>()(in.data(), out.data(), &limit), trips);
}

void SteadyLoop::execute(std::uint64_t trips) { require_trips(run(0, trips), trips); }

Sample SteadyLoop::time(TimedTeam& team, std::uint64_t trips) {
  registers_.resize(team.cpus().size(), registers_.front());
  Sample sample = team.time(
      trips, operations_per_trip_,
      [this](std::size_t member, const auto& limit) { return run(member, limit); },
      1 + std::min(trips / 8, max_waking_trips));
  for (std::size_t member = 0; member < registers_.size(); ++member) {
    const auto& [steady, result] = registers_[member];
    if (std::memcmp(result.data(), steady.data(), plan_.image_bytes()) != 0) {
      throw WrongResult(
          fmt::format("CPU {} gave a wrong result in a timed run", team.cpus()[member]));
    }
  }
  return sample;
}

ArithmeticKernel::ArithmeticKernel(const LoopPlan& plan, std::span<const std::uint8_t> code,
                                   Operands operands, Processor processor, const Topology& topology,
                                   const Scope& scope, int issue_width)
    : processor_(std::move(processor)),
      one_core_(scope.is_one_core()),
      loop_(plan, code, operands),
      team_(topology, scope, issue_width, tolerated_sharing) {}

void ArithmeticKernel::check() {
  const Image operands = make_image(loop_.plan(), Purpose::check);
  const Image expected = reference_result(loop_.plan(), operands, check_trips);
  team_.run([&](std::size_t member) {
    Image result(operands.size());
    loop_.execute(operands, result, check_trips);
    if (result != expected) {
      throw WrongResult(fmt::format("the result on CPU {} differs from the host reference",
                                    team_.cpus()[member]));
    }
  });
}

std::optional<double> ArithmeticKernel::chain_cycles(const Form& form) {
  const LoopPlan plan = plan_latency(form);
  SteadyLoop chain(plan, encode_loop(plan, processor_), Operands::random);
  std::vector<Sample> samples;
  Estimate estimate;
  while (estimate.status != Status::ok && std::ssize(samples) < latency_plan.max_samples) {
    samples.push_back(chain.time(team_, form.is_slow() ? 250 : 1000));
    samples.back().contended = false;  // one chain needs few issue slots
    estimate = estimate_burst(samples, latency_plan, std::nullopt);
  }
  if (estimate.status != Status::ok) return std::nullopt;
  return form.operations() / *estimate.per_cycle;
}

std::optional<double> ArithmeticKernel::latency_cycles() {
  if (!one_core_ || loop_.plan().forms.size() > 1) return std::nullopt;
  Form form = loop_.plan().forms.front();
  const std::optional<double> cycles = chain_cycles(form);
  if (!cycles || form.instruction.op != Op::sqrt) return cycles;
  // Each step of that chain is a square root and then a multiply.
  form.instruction.op = Op::mul;
  const std::optional<double> multiply = chain_cycles(form);
  return multiply ? std::optional(*cycles - *multiply) : std::nullopt;
}

}  // namespace peakbench::cpu
