// The machine code in an ELF program or library.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "counters/callgrind/log.h"

namespace peakbench::counters::callgrind {

// A file that is gone, or is no x86-64 ELF, has no code.
class ObjectFile {
 public:
  explicit ObjectFile(const std::string& path);

  // From an address of the file to the end of its executable segment. Empty outside them all.
  [[nodiscard]] std::span<const std::uint8_t> code_at(std::uint64_t address) const;

  [[nodiscard]] bool has_code() const { return !segments_.empty(); }
  [[nodiscard]] bool changed_since(Time time) const;

 private:
  struct Segment {
    std::uint64_t address = 0;
    std::span<const std::uint8_t> bytes;
  };

  void find_segments(std::span<const std::uint8_t> file);

  std::shared_ptr<void> mapping_;
  std::vector<Segment> segments_;
  Time changed_;
};

// When a file was last written, renamed or replaced. The distant past if it is gone.
Time time_of_change(const std::string& path);

}  // namespace peakbench::counters::callgrind
