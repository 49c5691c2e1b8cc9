// The samples of a load of any length, in bounded memory.
#pragma once

#include <cstddef>
#include <vector>

#include "core/kernel.h"

namespace peakbench {

class SampleLog {
 public:
  static constexpr std::size_t capacity = 4096;

  void add(const Sample& sample);

  // Evenly spaced over the whole load.
  [[nodiscard]] const std::vector<Sample>& kept() const { return kept_; }

  // Of every sample, kept or not.
  [[nodiscard]] double rate() const { return operations_ / seconds_; }

 private:
  std::vector<Sample> kept_;
  std::size_t added_ = 0;
  std::size_t stride_ = 1;
  double operations_ = 0;
  double seconds_ = 0;
};

}  // namespace peakbench
