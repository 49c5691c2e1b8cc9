// Adds up the FLOPs of the instructions that Callgrind counted.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/program.h"
#include "counters/callgrind/dump.h"
#include "counters/callgrind/object_file.h"
#include "counters/x86/decode.h"

namespace peakbench::counters::callgrind {

class Ledger {
 public:
  // `mappings` are those of the process that ran the block.
  void add(const Block& block, const std::vector<Mapping>& mappings);

  // The tallies, the functions, and what could not be decoded.
  [[nodiscard]] ProgramCount program() const;

 private:
  const ObjectFile& object(const std::string& file);
  const Mapping* mapping_of(const Block& block, const std::vector<Mapping>& mappings);
  double tally(const x86::Arithmetic& arithmetic, double times);  // gives the FLOPs

  std::map<std::string, ObjectFile> objects_;
  std::map<std::pair<Type, int>, Tally> tallies_;                    // by type and width
  std::map<std::pair<std::string, std::string>, double> functions_;  // by file and name
  std::map<std::string, std::uint64_t> undecoded_;  // executions, by file; "" is no file
  std::uint64_t executed_ = 0;
};

}  // namespace peakbench::counters::callgrind
