#include "tests/stress/readers.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string_view>

#include "core/errors.h"
#include "core/record_json.h"
#include "core/text.h"
#include "core/units.h"
#include "results/check/check.h"
#include "results/compare/comparison_document.h"
#include "results/compare/comparison_files.h"
#include "results/csv.h"
#include "results/flops_document.h"
#include "results/pictures/html.h"
#include "results/pictures/roofline_svg.h"
#include "results/points.h"
#include "results/run_document.h"
#include "results/spec_document.h"
#include "specs/blas_calls.h"
#include "specs/claims_match.h"

namespace peakbench::stress {
namespace {

void require(bool holds, std::string_view what) {
  if (!holds) throw std::logic_error(std::string(what));
}

bool accepted(const auto& use) {
  try {
    use();
    return true;
  } catch (const BadInput&) {
    return false;
  }
}

// No input may steer a terminal, or make a file that other programs refuse.
void inspect(const std::string& output) {
  require(valid_utf8(output) == output, "an output is not UTF-8");
  const auto control = [](unsigned char byte) { return byte < ' ' && byte != '\n'; };
  require(std::ranges::none_of(output, control), "an output has a control character");
}

void inspect(const results::Document& page) {
  inspect(results::to_terminal(page));
  inspect(results::to_markdown(page));
}

// A browser drops a shape whose place is not a number.
void inspect_picture(const std::string& output) {
  inspect(output);
  for (const char* place : {"nan,", "inf,", ",nan", ",inf", "=\"nan\"", "=\"-nan", "=\"inf\"",
                            "=\"-inf", "width:nan", "width:-nan", "width:inf"}) {
    require(!output.contains(place), std::string("a picture has ") + place);
  }
}

void show(const Run& run) {
  inspect(results::describe(run));
  inspect(results::to_csv(run));
  inspect_picture(results::to_html(run));
  accepted([&] { inspect_picture(results::to_svg(run)); });
  const std::string saved = to_json(run);
  require(accepted([&] { run_from_json(saved); }), "a run that was saved does not open");
}

void show_check(Run run, const results::CheckRequest& request) {
  run.view = View::ceilings;
  results::check(run, request);
  show(run);
}

void show_comparisons(const Run& run) {
  if (run.view == View::counts) return;
  results::Population population;
  population.add(released_run(), "released.json");
  for (const char* file : {"beside.json", "fleet.json"}) {
    population.add(run, file);
    const results::Comparison comparison = results::compare(population);
    inspect(results::describe(comparison, View::rows));
    inspect(results::to_csv(comparison));
    inspect(results::to_json(comparison));
  }
}

void show_flops(const specs::CallList& list, const Run& run) {
  results::FlopsReport report{.list = list};
  report.totals = results::sum_calls(list.calls);
  if (std::ranges::all_of(list.calls, [](const specs::Call& call) { return !!call.type; })) {
    report.seconds = 0.25;
    for (const DeviceRecord& device : run.devices) {
      report.judgements.push_back(results::judge_rate(report.totals, 0.25, device));
    }
  }
  inspect(results::describe(report));
  inspect(results::to_json(report));
}

void require_positive(double value) {
  require(std::isfinite(value) && value > 0, "a quantity is not finite and above zero");
}

}  // namespace

const Run& released_run() {
  static const Run run = read_run(released_run_path);
  return run;
}

bool use_run(const std::string& text) {
  Run run;
  if (!accepted([&] { run = run_from_json(text); })) return false;
  require(run_from_json(to_json(run)) == run, "a run changes when it is saved again");
  show(run);
  show_check(run, {});
  show_comparisons(run);
  show_flops(specs::parse_call_list("dgemm m=9 n=9 k=9\nsgetrf n=9", "calls"), run);
  return true;
}

bool use_sheet(const std::string& text) {
  return accepted([&] {
    const specs::Sheet sheet = specs::parse_sheet(text, "sheet.csv");
    for (const specs::StatedClaim& claim : sheet.claims) require_positive(claim.rate);
    show_check(released_run(), {.sheet = sheet});
  });
}

bool use_call_list(const std::string& text) {
  return accepted([&] {
    const specs::CallList list = specs::parse_call_list(text, "calls");
    for (const specs::Call& call : list.calls) {
      const std::string words = specs::call_words(call);
      require(accepted([&] { specs::parse_call(split(words, " ")); }), words + " does not parse");
      require(specs::count(call).flops.value > 0, words + " has no operations");
    }
    show_flops(list, released_run());
  });
}

bool use_option(const std::string& text) {
  bool any = accepted([&] { require_positive(parse_duration(text)); });
  any |= accepted([&] { require_positive(parse_quantity(text)); });
  any |= accepted([&] { require_positive(parse_tolerance(text)); });
  any |= accepted([&] { inspect(results::describe(specs::product_named(text))); });
  any |= accepted([&] { show_check(released_run(), {.orders = {results::parse_order(text)}}); });
  any |= accepted([&] { show_check(released_run(), {.sheet = {{specs::parse_claim(text)}}}); });
  any |= accepted([&] {
    Run run = released_run();
    results::add_points(run, {results::parse_point(text)});
    show(run);
  });
  return any;
}

}  // namespace peakbench::stress
