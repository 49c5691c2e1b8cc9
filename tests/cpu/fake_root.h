// A folder that stands in for the root of /proc and /sys.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <string>

#include "core/os/temporary_folder.h"

namespace peakbench::cpu {

class FakeRoot : public testing::Test {
 public:
  void put(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text << '\n';
  }

  TemporaryFolder folder;
  std::filesystem::path root = folder.path();
};

}  // namespace peakbench::cpu
