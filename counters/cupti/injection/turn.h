// A GPU's counters serve one process at a time, so a program's processes take turns.
#pragma once

#include <filesystem>

namespace peakbench::counters::cupti {

// It is held from construction to destruction, or until the process ends. A fork does not hold it.
class Turn {
 public:
  explicit Turn(const std::filesystem::path& lock_file);  // waits; throws std::system_error
  ~Turn();
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

  [[nodiscard]] bool awaited() const;

 private:
  int descriptor_;
};

}  // namespace peakbench::counters::cupti
