// The real program under qemu, on CPUs that lack one extension or another.
#include <fmt/format.h>
#include <sched.h>

#include "core/record_json.h"
#include "tests/cli/program.h"

namespace peakbench::cli {
namespace {

using testing::HasSubstr;

struct Model {
  std::string name;
  std::string option;             // of -cpu
  std::vector<std::string> runs;  // some rows
  std::vector<std::string> skips;
};

void PrintTo(const Model& model, std::ostream* out) { *out << model.name; }

#ifdef __x86_64__
constexpr const char* emulator = "qemu-x86_64";
constexpr const char* rows = "--filter '[!s]*.*.*' --filter 'sqrt.*' --filter '*.l1'";
const std::vector<Model> models{
    {"Core2", "core2duo", {"mul+add.fp64.sse", "div.fp64.sse"}, {"fma.fp64.sse", "mul.fp64.avx"}},
    {"Nehalem", "Nehalem", {"mul.fp64.sse", "triad.l1"}, {"fma.fp64.scalar", "add.fp64.avx"}},
    {"SandyBridge", "SandyBridge", {"mul+add.fp64.avx", "read.l1"}, {"fma.fp64.avx"}},
    {"Haswell", "Haswell", {"fma.fp64.avx"}, {"fma.fp64.avx512", "mma.bf16.amx"}},
    {"HaswellWithoutFma", "Haswell,-fma", {"mul.fp64.avx", "triad.l1"}, {"fma+add.fp64.avx"}},
    {"HaswellWithoutXsave", "Haswell,-xsave", {"mul.fp64.sse"}, {"mul.fp64.avx", "fma.fp64.sse"}},
    {"Rome", "EPYC-Rome", {"fma+add.fp64.avx"}, {"dot.int8.avx"}},
    {"Invented",
     "max,family=99,model=7,model-id=Invented,-hypervisor",
     {"mul.fp64.sse"},
     {"mma.int8.amx"}}};
#else
constexpr const char* emulator = "qemu-aarch64";
constexpr const char* rows = "--filter '*.scalar' --filter '*.neon' --filter '*.l1'";
const std::vector<Model> models{
    {"CortexA53", "cortex-a53", {"fma.fp64.neon", "triad.l1"}, {"fma.fp16.neon", "dot.int8.neon"}},
    {"NeoverseN1", "neoverse-n1", {"fma.fp16.neon", "dot.int8.neon"}, {"mma.int8.neon"}},
    {"A64fx", "a64fx", {"mul.fp16.neon"}, {"dot.bf16.neon"}},
    {"Everything", "max", {"dot.bf16.neon", "mma.bf16.neon", "mma.int8.neon"}, {}}};
#endif

class Emulated : public Program, public testing::WithParamInterface<Model> {
 protected:
  void SetUp() override {
    Program::SetUp();
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer's shadow memory does not fit under qemu";
#endif
    if (!has_tool(emulator)) GTEST_SKIP() << "needs qemu-user";
  }

  // One CPU is enough, and keeps a large host's test short.
  [[nodiscard]] Result run(const std::string& arguments) const {
    return shell(fmt::format(R"(taskset -c {} {} -cpu {} "$PEAKBENCH_PROGRAM_DIR/peakbench" {})",
                             sched_getcpu(), emulator, GetParam().option, arguments));
  }
};

TEST_P(Emulated, EachRowIsCheckedOrSaysWhatItNeeds) {
  const Result result = run(fmt::format("--device cpu --json - {}", rows));
  ASSERT_EQ(result.code, 0) << result.err << result.out;
  const DeviceRecord cpu = run_from_json(result.out).devices.at(0);
  EXPECT_THAT(cpu.notes, testing::Contains(HasSubstr("This is an emulator")));
  std::vector<std::string> ran;
  std::vector<std::string> skipped;
  for (const Row& row : cpu.rows) {
    const bool skips = row.status == Status::skipped;
    (skips ? skipped : ran).push_back(row.id);
    EXPECT_TRUE(skips || row.status == Status::disturbed) << row.id;
    EXPECT_THAT(row.reason.value_or(""), HasSubstr(skips ? "needs " : "emulator")) << row.id;
    EXPECT_FALSE(row.limit_per_cycle || row.clock_hz) << row.id;
  }
  EXPECT_THAT(ran, testing::IsSupersetOf(GetParam().runs));
  EXPECT_THAT(skipped, testing::IsSupersetOf(GetParam().skips));
}

INSTANTIATE_TEST_SUITE_P(Cpus, Emulated, testing::ValuesIn(models),
                         testing::PrintToStringParamName());

using EmulatedCheck = Emulated;

TEST_P(EmulatedCheck, CannotTellAndFindsNoFault) {
  for (const char* claims : {"", " --claim fp64=100G"}) {
    const Result result = run(std::string("check --device cpu") + claims);
    EXPECT_EQ(result.code, 3) << result.err << result.out;
    EXPECT_THAT(result.out, HasSubstr("emulator"));
  }
}

INSTANTIATE_TEST_SUITE_P(Cpus, EmulatedCheck, testing::Values(models.at(0), models.at(3)),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace peakbench::cli
