#include "results/check/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "core/text.h"
#include "results/ceilings.h"
#include "results/check/evidence.h"
#include "results/check/gap.h"
#include "results/check/stated.h"
#include "results/check/verdict.h"
#include "specs/claims_match.h"

namespace peakbench::results {
namespace {

// The devices that a check is about. A GPU server's CPU is still held to its own limits, but the
// noise on it decides nothing.
bool is_subject(const Run& run, const DeviceRecord& device) {
  return device.is_gpu() || std::ranges::none_of(run.devices, &DeviceRecord::is_gpu);
}

// The work of every CPU's headline figures, with FMA and without.
std::vector<std::array<Claim, 2>> cpu_headlines() {
  return {{specs::claim_on("fma.fp64"), specs::claim_on("mul+add.fp64")},
          {specs::claim_on("fma.fp32"), specs::claim_on("mul+add.fp32")}};
}

// These need no name and no clock, so they hold for a masked or partial CPU too.
void add_per_cycle_claims(DeviceRecord& cpu) {
  for (const auto& [fused, unfused] : cpu_headlines()) {
    for (const char* scope : {"core", "all"}) {
      const auto burst = [&](const Claim& claim) {
        return find_ceiling(cpu, claim.label, Regime::burst, Operands::random, scope);
      };
      Claim claim = burst(fused) != nullptr ? fused : unfused;
      const Row* row = burst(claim);
      if (row == nullptr || !row->limit_per_cycle) continue;
      claim.scope = scope;
      claim.per_cycle = row->limit_per_cycle;
      claim.derived = true;
      claim.source = fmt::format("The pipes of {}.", cpu.architecture.value_or("this core"));
      cpu.claims.push_back(claim);
    }
  }
}

void replace_claims(Run& run, const CheckRequest& request) {
  attach_claims(run);
  for (DeviceRecord& device : run.devices) {
    if (!request.sheet) {
      if (!device.is_gpu()) add_per_cycle_claims(device);
      continue;
    }
    device.claims.clear();
    if (!is_subject(run, device)) continue;
    for (const specs::StatedClaim& stated : request.sheet->claims) {
      device.claims.push_back(resolve(stated, device));
    }
  }
}

// Which devices are short, and the first one's first reason, to stand where the verdict does.
std::string short_devices(const Run& run) {
  std::string first;
  std::vector<std::string> others;
  for (const DeviceRecord& device : run.devices) {
    const auto claim = std::ranges::find(device.claims, Verdict::falls_short, &Claim::verdict);
    if (claim == device.claims.end()) continue;
    const std::string who = device.id + (device.uuid ? " (" + *device.uuid + ")" : "");
    if (first.empty()) {
      first = fmt::format("{} is short of {}: {} ", who, claim->label, claim->reason.value_or(""));
    } else {
      others.push_back(who);
    }
  }
  return others.empty() ? first : fmt::format("{}Also short: {}. ", first, listed(others));
}

// The verdicts so far, and what they come to.
struct Score {
  std::map<Verdict, int> counts;
  bool wrong = false;        // a row failed, whether or not a claim rests on it
  bool unfulfilled = false;  // the run lacks what was expected
  bool decided = false;      // a claim on a subject has a verdict for or against it
  bool doubtful = false;     // something that matters could not be told
  bool disturbed = false;    // other work is the cause of some of that

  [[nodiscard]] Verdict verdict() const {
    if (wrong || unfulfilled || counts.contains(Verdict::falls_short)) return Verdict::falls_short;
    if (!decided || doubtful) return Verdict::inconclusive;
    return counts.contains(Verdict::conditional) ? Verdict::conditional : Verdict::met;
  }

  [[nodiscard]] std::string reason(const Run& run) const {
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [kind, count] : counts)
      parts.push_back(fmt::format("{} {}", count, name(kind)));
    std::string text = parts.empty() ? "" : listed(parts) + ". " + short_devices(run);
    if (wrong) return text + "A row failed.";
    if (verdict() != Verdict::inconclusive) return std::string(trimmed(text));
    if (run.partial) return text + "The run is not complete.";
    if (!run.warnings.empty()) return text + "Not every GPU could be measured.";
    if (doubtful) {
      return text + "What is inconclusive could hide a fault." +
             (disturbed ? " Other work disturbed it: check again on an idle machine." : "");
    }
    return text +
           "There is nothing to check that decides it; --claim and --sheet take your own figures, "
           "such as FP64,34 TFLOPS.";
  }
};

// A whole datasheet has dozens of such lines. They share notes of a length that a run can save.
std::vector<std::string> unchecked_notes(const std::vector<std::string>& lines) {
  constexpr std::size_t lines_in_a_note = 25;
  std::vector<std::string> notes;
  for (const auto some : lines | std::views::chunk(lines_in_a_note)) {
    notes.push_back(fmt::format("Not checked, with no rate of arithmetic or device memory: {}.",
                                listed({std::from_range, some})));
  }
  return notes;
}

Row key_of(const Row& row, Regime regime, Operands operands) {
  return {.id = row.id, .scope = row.scope, .regime = regime, .operands = operands};
}

}  // namespace

void attach_claims(Run& run) {
  for (DeviceRecord& device : run.devices) {
    const specs::Product* product = specs::identify(device);
    device.part = product != nullptr ? std::optional(product->key) : std::nullopt;
    device.claims = specs::claims_for(device);
  }
}

void check(Run& run, const CheckRequest& request) {
  replace_claims(run, request);
  Check result{.tolerance = request.tolerance};
  if (request.sheet) result.notes = unchecked_notes(request.sheet->notes);
  Score score{.doubtful = run.partial || !run.warnings.empty()};
  for (DeviceRecord& device : run.devices) {
    const bool subject = is_subject(run, device);
    score.wrong |= std::ranges::contains(device.rows, Status::failed, &Row::status);
    for (Claim& claim : device.claims) {
      const Ruling ruling = judge(run, device, claim, request.tolerance);
      claim.verdict = ruling.verdict;
      if (!ruling.reason.empty()) claim.reason = ruling.reason;
      ++score.counts[ruling.verdict];
      score.decided |= subject && ruling.verdict != Verdict::inconclusive;
      // A vendor's claim without a row is a gap in our coverage. A user's is a question left open.
      const bool open = request.sheet && ruling.verdict == Verdict::inconclusive;
      score.doubtful |= subject && (ruling.doubtful || open);
      const Row* held = subject && ruling.doubtful ? Evidence(device, claim).held() : nullptr;
      score.disturbed |= held != nullptr && held->status == Status::disturbed;
    }
  }
  for (const Order& order : request.orders) {
    const Verdict verdict = result.expectations.emplace_back(fulfilment(order, run)).verdict;
    score.unfulfilled |= verdict == Verdict::falls_short;
    score.doubtful |= verdict == Verdict::inconclusive;
  }
  result.verdict = score.verdict();
  result.reason = score.reason(run);
  run.check = result;
}

std::set<std::string> labels_to_measure(const Run& run, const DeviceRecord& device,
                                        const CheckRequest& request) {
  std::set<std::string> labels;
  const auto add = [&](const auto& claims) {
    for (const Claim& claim : claims) labels.insert(claim.label);
  };
  if (!request.sheet) {
    add(specs::claims_for(device));
    if (!device.is_gpu()) std::ranges::for_each(cpu_headlines(), add);
  } else if (is_subject(run, device)) {
    for (const specs::StatedClaim& stated : request.sheet->claims) add(meanings(stated, device));
  }
  return labels;
}

std::vector<Row> rows_to_measure(const Run& run, const DeviceRecord& device) {
  std::vector<Row> keys;
  const auto want = [&](const Row& key) {
    if (std::ranges::contains(keys, key)) return;
    keys.insert(std::ranges::upper_bound(keys, key.regime, {}, &Row::regime), key);
  };
  const double tolerance = run.check.value_or(Check{}).tolerance;
  for (const Claim& claim : device.claims) {
    const Evidence rows(device, claim);
    if (rows.burst == nullptr || rows.failed != nullptr) continue;
    const bool reached = share_of(claim, *rows.burst) >= goal_of(claim, tolerance);
    if (rows.burst->lower_bound && !reached) continue;
    const Row& held = *rows.held();
    if (held.status == Status::disturbed && claim.verdict == Verdict::inconclusive) {
      want(key_of(held, held.regime, held.operands));
    }
    if (!claim.rate) continue;
    if (!reached && rows.zeros == nullptr && claim.type && device.is_gpu()) {
      want(key_of(*rows.burst, Regime::burst, Operands::zero));
    }
    if (rows.sustained == nullptr) want(key_of(*rows.burst, Regime::sustained, Operands::random));
  }
  return keys;
}

}  // namespace peakbench::results
