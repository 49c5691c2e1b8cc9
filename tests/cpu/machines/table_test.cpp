// The default table of machines with several kinds of core, or several sockets.
#include <gmock/gmock.h>

#include "core/text.h"
#include "cpu/peak_rows.h"
#include "results/run_document.h"
#include "tests/cpu/machines/machines.h"
#include "tests/results/invented.h"

namespace peakbench::cpu {
namespace {

using testing::ContainsRegex;
using MachineTable = FakeSystem;

// The default rows, as if each reached its limit at 4 GHz.
std::string table_of(const Machine& machine) {
  DeviceRecord device = describe_machine(machine);
  for (const Benchmark& benchmark : peak_benchmarks(machine)) {
    if (!benchmark.ceiling) continue;
    const Row& row = benchmark.row;
    device.rows.push_back(
        invented::row(row.id, row.units, row.limit_per_cycle.value_or(10), 4e9, row.scope));
    device.rows.back().limit_per_cycle = row.limit_per_cycle;
  }
  return results::to_terminal(results::describe(invented::run_of({device})));
}

TEST_F(MachineTable, EachKindOfCoreIsOneLineUnderTheTotal) {
  const std::string text = table_of(machine(intel(0xB7), raptor_lake()));
  EXPECT_THAT(text,
              ContainsRegex("FP64 FMA [^\n]*\n"
                            " +8 P-cores +64.0 GFLOP/s +16.00 of 16 [^\n]* 512 GFLOP/s[^\n]*\n"
                            " +16 E-cores +32.0 GFLOP/s +8.00 of 8 [^\n]* 512 GFLOP/s[^\n]*\n"
                            " +with SMT [^\n]*\n +FP32 FMA"));
  EXPECT_LT(split(text, "\n").size(), 25U) << text;
}

TEST_F(MachineTable, EachSocketIsOneLineUnderTheTotal) {
  EXPECT_THAT(table_of(machine(intel(0x4F), Topology::synthetic("pack:2 core:16 pu:1"))),
              ContainsRegex("FP64 FMA [^\n]* 2.05 TFLOP/s[^\n]*\n +socket 0 +1.02 TFLOP/s[^\n]*\n"
                            " +socket 1 +1.02 TFLOP/s[^\n]*\n +FP32 FMA"));
}

}  // namespace
}  // namespace peakbench::cpu
