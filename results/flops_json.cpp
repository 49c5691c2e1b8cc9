// The counts of `peakbench flops` as JSON.
#include <limits>

#include "core/json_fields.h"
#include "results/flops_document.h"
#include "specs/blas_calls.h"

namespace peakbench::results {
namespace {

// JSON readers hold integers of 64 bits at most.
json::Output number(std::optional<specs::Exact> value) {
  if (!value) return {};
  constexpr specs::Exact largest = std::numeric_limits<std::uint64_t>::max();
  if (*value > largest) return static_cast<double>(*value);
  return static_cast<std::uint64_t>(*value);
}

json::Output counts_of(const Totals& totals) {
  json::Output out{{"multiplications", number(totals.multiplications)},
                   {"additions", number(totals.additions)},
                   {"flops", number(totals.flops)},
                   {"scaling_flops", number(totals.scaling)},
                   {"bytes", number(totals.bytes)},
                   {"intensity", nullptr}};
  if (totals.bytes) {
    out["intensity"] = static_cast<double>(totals.flops) / static_cast<double>(*totals.bytes);
  }
  return out;
}

json::Output judged(const FlopsReport& report, const Judgement& judgement) {
  json::Output out{{"id", judgement.device->id},
                   {"name", judgement.device->name},
                   {"verdict", json::write(judgement.verdict)},
                   {"ceiling", nullptr},
                   {"share", nullptr},
                   {"rows", json::Output::array()}};
  if (judgement.ceilings.empty()) return out;
  out["ceiling"] = judgement.ceiling;
  out["share"] = report.rate() / judgement.ceiling;
  for (const Row* row : judgement.ceilings) out["rows"].push_back(row->id);
  return out;
}

}  // namespace

std::string to_json(const FlopsReport& report) {
  json::Output out = counts_of(report.totals);
  out["seconds"] = json::write(report.seconds);
  out["rate"] = report.seconds ? json::Output(report.rate()) : json::Output();
  out["devices"] = json::Output::array();
  for (const Judgement& judgement : report.judgements) {
    out["devices"].push_back(judged(report, judgement));
  }
  for (const specs::Call& call : report.list.calls) {
    json::Output one{{"call", specs::call_words(call)}, {"repeat", call.repeat}};
    if (call.routine == specs::Routine::getrf) one["form"] = json::write(call.form);
    one.update(counts_of(sum_calls({call})));
    out["calls"].push_back(std::move(one));
  }
  out["notes"] = report.list.notes;
  return json::dump(out);
}

}  // namespace peakbench::results
