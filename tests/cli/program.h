// Runs the real program from a shell, in a folder of the test's own.
#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "core/os/file.h"
#include "core/os/temporary_folder.h"

namespace peakbench::cli {

struct Result {
  int code = 0;
  std::string out;
  std::string err;
};

class Program : public testing::Test {
 protected:
  // A real measurement that takes milliseconds.
  static inline const std::string quick = "peakbench --device cpu --filter 'mul.fp64.*'";

  void SetUp() override {
    std::filesystem::create_directory(root_ / "work");
    setenv("PEAKBENCH_TEST_ROOT", root_.c_str(), 1);
    setenv("PEAKBENCH_PROGRAM_DIR", PEAKBENCH_PROGRAM_DIR, 1);
    setenv("SOURCE", PEAKBENCH_SOURCE_DIR, 1);
  }

  // `peakbench` is on the path, and $SOURCE is the source tree.
  [[nodiscard]] Result shell(const std::string& script) const {
    const std::string command =
        R"(cd "$PEAKBENCH_TEST_ROOT/work" && PATH="$PEAKBENCH_PROGRAM_DIR:$PATH" && ()" + script +
        "\n) >../out 2>../err </dev/null";
    const int status = std::system(command.c_str());
    return {WEXITSTATUS(status), read_file(root_ / "out", 64), read_file(root_ / "err", 64)};
  }

  // The output of a script that must succeed in silence.
  [[nodiscard]] std::string output_of(const std::string& script) const {
    const Result result = shell(script);
    EXPECT_EQ(result.code, 0) << script << '\n' << result.out;
    EXPECT_EQ(result.err, "") << script;
    return result.out;
  }

  // One line on standard error, and nothing else.
  void expect_refusal(const std::string& script, const std::string& cause, int code = 2) const {
    const Result result = shell(script);
    EXPECT_EQ(result.code, code) << script;
    EXPECT_EQ(result.out, "") << script;
    EXPECT_THAT(result.err, testing::StartsWith("peakbench: ")) << script;
    EXPECT_THAT(result.err, testing::HasSubstr(cause)) << script;
    EXPECT_EQ(result.err.find('\n'), result.err.size() - 1) << result.err;
  }

  [[nodiscard]] bool has_tool(const std::string& name) const {
    return shell("command -v " + name).code == 0;
  }

  [[nodiscard]] std::string path(const std::string& name) const { return root_ / "work" / name; }
  void put(const std::string& name, const std::string& text) const {
    OutputFile(path(name)).write(text);
  }

 private:
  TemporaryFolder folder_;
  std::filesystem::path root_ = folder_.path();
};

}  // namespace peakbench::cli
