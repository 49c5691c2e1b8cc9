#include "cpu/arithmetic_kernel.h"

#include <fmt/format.h>

#include <algorithm>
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
      code_(code),
      steady_(make_image(plan_, timed_purpose(operands))),
      results_{steady_} {
  Image& next = results_.front();
  for (int round = 0; round < max_settling_rounds; ++round) {
    execute(steady_, next, 1);
    if (!is_ordinary(plan_, next)) break;
    if (next == steady_) return;
    execute(next, steady_, 16);
  }
  throw WrongResult("the accumulators did not settle on finite, normal values");
}

void SteadyLoop::execute(const Image& in, Image& out, std::uint64_t trips) const {
  const std::atomic<std::uint64_t> limit = trips;
  const std::uint64_t done = code_.entry<LoopFunction>()(in.data(), out.data(), &limit);
  if (done != trips) throw WrongResult(fmt::format("the loop ran {} of {} trips", done, trips));
}

void SteadyLoop::execute(std::uint64_t trips) { execute(steady_, results_.front(), trips); }

Sample SteadyLoop::time(TimedTeam& team, std::uint64_t trips) {
  results_.resize(team.cpus().size(), steady_);
  // Wide units go to sleep during the clock probe, so a short run wakes them before the window.
  team.run([&](std::size_t member) {
    execute(steady_, results_[member], 1 + std::min(trips / 8, max_waking_trips));
    std::ranges::fill(results_[member], std::byte{0xFF});
  });
  Sample sample =
      team.time(trips, rated_operations(plan_.work()), [&](std::size_t member, const auto& limit) {
        return code_.entry<LoopFunction>()(steady_.data(), results_[member].data(), &limit);
      });
  for (std::size_t member = 0; member < results_.size(); ++member) {
    if (results_[member] != steady_) {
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
  const bool slow = loop_.plan().steps.size() < 100;
  std::vector<Sample> samples;
  Estimate estimate;
  while (estimate.status != Status::ok && std::ssize(samples) < latency_plan.max_samples) {
    samples.push_back(chain.time(team_, slow ? 250 : 1000));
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
