// Holds one device's rows against the first counter source that can count each.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/kernel.h"
#include "core/record.h"
#include "counters/source.h"

namespace peakbench::suites {

struct Candidate {
  std::string title;  // such as "PAPI"
  std::function<std::unique_ptr<counters::Source>()> open;
};

// Rows that move bytes are not counted.
bool is_countable(const Benchmark& benchmark);

class Verifier {
 public:
  // Best first. Each is opened only when a row needs it.
  explicit Verifier(const std::vector<Candidate>& candidates);

  // Sets the row's `counted`, or else its `uncounted`. A row that disagrees fails, and loses its
  // figures. Rows of one id and equal work run the same machine code, which is counted once.
  // Throws only Interrupted.
  void verify(const Benchmark& benchmark, Row& row);

  // Sentences that name the sources used, and why any better one was not.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  struct Slot {
    Candidate candidate;
    std::unique_ptr<counters::Source> source;
    std::optional<std::string> refusal;  // why it did not open
    bool used = false;
    std::vector<std::string> passed_over;  // why it left rows to a later source
  };

  struct Finding {
    std::optional<Counted> counted;
    std::optional<std::string> uncounted;
    std::optional<std::string> failure;
  };

  static Finding ask(Slot& slot, const Benchmark& benchmark, Kernel& kernel);
  Finding find(const Benchmark& benchmark);

  std::vector<Slot> slots_;
  std::map<std::string, Finding> findings_;
};

}  // namespace peakbench::suites
