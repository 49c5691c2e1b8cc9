#include "suites/verifier.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/add_once.h"
#include "core/errors.h"
#include "core/os/interrupt.h"
#include "core/text.h"

namespace peakbench::suites {
namespace {

std::string code_key(const Benchmark& benchmark) {
  std::string key = benchmark.row.id;
  for (const Work& work : benchmark.work) {
    key += fmt::format(" {} {}", counters::label(work), work.operations);
  }
  return key;
}

Counted total_of(std::string_view source, const std::vector<counters::Count>& counts) {
  Counted total{.source = std::string(source)};
  std::vector<std::string> counters;
  std::vector<std::string> corrections;
  for (const counters::Count& count : counts) {
    total.declared += count.declared;
    total.raw += count.raw;
    total.corrected += count.corrected;
    add_once(counters, count.counter);
    add_once(corrections, count.correction.empty() ? "none" : count.correction);
  }
  total.counter = fmt::format("{}", fmt::join(counters, "; "));
  total.correction = fmt::format("{}", fmt::join(corrections, "; "));
  return total;
}

// What was derived from a wrong count of operations is wrong too.
void fail(const Benchmark& benchmark, const std::string& reason, Row& row) {
  Row failed = benchmark.row;
  failed.regime = row.regime;
  failed.operands = row.operands;
  failed.status = Status::failed;
  failed.reason = reason;
  row = std::move(failed);
}

}  // namespace

bool is_countable(const Benchmark& benchmark) {
  return !benchmark.work.empty() && !std::ranges::contains(benchmark.work, Op::move, &Work::op);
}

Verifier::Verifier(const std::vector<Candidate>& candidates) {
  for (const Candidate& candidate : candidates) slots_.push_back({candidate});
}

Verifier::Finding Verifier::ask(Slot& slot, const Benchmark& benchmark, Kernel& kernel) {
  if (slot.refusal) throw Unavailable(*slot.refusal);
  try {
    if (!slot.source) slot.source = slot.candidate.open();
  } catch (const Unavailable& error) {
    slot.refusal = error.what();
    throw;
  }
  const std::vector<counters::Count> counts = slot.source->count(benchmark, kernel);
  slot.used = true;
  Finding finding{.counted = total_of(slot.source->name(), counts)};
  // Each part is judged alone, or one that is short could hide behind one that is long.
  for (const counters::Count& count : counts) {
    if (std::abs(count.corrected - count.declared) <= slot.source->tolerance() * count.declared) {
      continue;
    }
    finding.counted->agrees = false;
    finding.failure =
        fmt::format("the kernel declares {:.0f} {} operations, but {} gives {:.0f}", count.declared,
                    count.what, slot.candidate.title, count.corrected);
  }
  return finding;
}

Verifier::Finding Verifier::find(const Benchmark& benchmark) {
  const std::unique_ptr<Kernel> kernel = benchmark.make(Operands::random);
  std::vector<std::string> reasons;
  std::vector<std::string> sentences;
  for (Slot& slot : slots_) {
    try {
      Finding finding = ask(slot, benchmark, *kernel);
      for (std::size_t i = 0; i < reasons.size(); ++i) add_once(slots_[i].passed_over, reasons[i]);
      return finding;
    } catch (const Unavailable& error) {
      reasons.emplace_back(error.what());
      sentences.push_back(fmt::format("not counted by {}: {}", slot.candidate.title, error.what()));
    }
  }
  return {.uncounted = fmt::format("{}", fmt::join(sentences, ". Also "))};
}

void Verifier::verify(const Benchmark& benchmark, Row& row) {
  throw_if_interrupted();
  const std::string key = code_key(benchmark);
  try {
    if (!findings_.contains(key)) findings_.emplace(key, find(benchmark));
  } catch (const Unavailable& error) {
    findings_[key].uncounted = error.what();
  } catch (const std::runtime_error& error) {
    findings_[key].failure = error.what();
  }
  const Finding& finding = findings_.at(key);
  if (finding.failure) fail(benchmark, *finding.failure, row);
  row.counted = finding.counted;
  row.uncounted = finding.uncounted;
}

std::vector<std::string> Verifier::notes() const {
  std::vector<std::string> used;
  for (const Slot& slot : slots_) {
    if (slot.used) used.push_back(slot.candidate.title);
  }
  if (used.empty()) return {};
  std::vector<std::string> notes{fmt::format("Operations were checked by {}.", listed(used))};
  for (const Slot& slot : slots_) {
    for (const std::string& reason : slot.passed_over) {
      notes.push_back(fmt::format("{} was not used{}: {}.", slot.candidate.title,
                                  slot.used ? " for some rows" : "", reason));
    }
  }
  return notes;
}

}  // namespace peakbench::suites
