// Instruction counting as a source, for machines whose hardware counters are absent or closed.
#include <fmt/format.h>

#include "core/errors.h"
#include "counters/source.h"
#include "counters/x86/single_step.h"

namespace peakbench::counters {
namespace {

// The second trip shows that the loop repeats what the first one did.
constexpr std::uint64_t counted_trips = 2;

class InstructionSource : public Source {
 public:
  [[nodiscard]] std::string_view name() const override { return "instructions"; }
  [[nodiscard]] double tolerance() const override { return 0; }

  std::vector<Count> count(const Benchmark& benchmark, Kernel& kernel) override {
    x86::Trace trace = x86::single_step([&] { kernel.execute(counted_trips); });
    if (trace.undecoded > 0) {
      throw Unavailable(fmt::format(
          "{} of its instructions are newer than this Zydis. Build with a later release",
          trace.undecoded));
    }
    std::vector<Count> counts;
    for (const Work& work : benchmark.work) {
      const x86::Executed executed = trace.of(work.op, work.type);
      const auto instructions = static_cast<double>(executed.instructions);
      const auto elements = static_cast<double>(executed.elements);
      const int weight = operations_per_element(work.op);
      counts.push_back({.what = label(work),
                        .counter = "instructions stepped",
                        .declared = work.operations * counted_trips,
                        .raw = instructions,
                        .correction = describe_correction(
                            instructions > 0 ? elements / instructions : 1, weight),
                        .corrected = elements * weight});
    }
    return counts;
  }
};

}  // namespace

std::unique_ptr<Source> open_instruction_counter() {
  x86::single_step([] {});
  return std::make_unique<InstructionSource>();
}

}  // namespace peakbench::counters
