// One input, given alike to several runs of a program.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>

#include "core/os/descriptor.h"

namespace peakbench {

// A file is rewound for each run. A pipe or a terminal may never end, so it cannot be read in
// advance: it is passed on during the first run and copied, and later runs read the copy.
class ReplayedInput {
 public:
  // `copy` is a new file in a private folder.
  ReplayedInput(int source, std::filesystem::path copy);

  // Calls `run` with the descriptor that the program is to read. Returns whether the program may
  // have waited for the source, so that its time is not all its own.
  bool supply(const std::function<void(int)>& run);

 private:
  bool take_in();
  bool pass_on(const std::function<void(int)>& run);
  void relay(Descriptor& program, int stop);
  [[nodiscard]] Descriptor open_copy() const;

  int source_;
  off_t start_;  // negative unless the source can be rewound
  std::filesystem::path path_;
  Descriptor copy_;
  off_t copied_bytes_ = 0;
  off_t passed_bytes_ = 0;
  int copy_error_ = 0;
  bool open_ = false;  // more may come
};

}  // namespace peakbench
