#include "core/sample_log.h"

#include <utility>

namespace peakbench {

void SampleLog::add(const Sample& sample) {
  operations_ += sample.operations;
  seconds_ += sample.seconds;
  if (added_++ % stride_ != 0) return;
  if (kept_.size() == capacity) {
    for (std::size_t i = 1; i < capacity / 2; ++i) kept_[i] = std::move(kept_[2 * i]);
    kept_.resize(capacity / 2);
    stride_ *= 2;
  }
  kept_.push_back(sample);
}

}  // namespace peakbench
