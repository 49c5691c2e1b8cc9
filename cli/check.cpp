// `peakbench check`: hold measurements against claims; the exit code is the verdict.
#include "results/check/check.h"

#include <fmt/format.h>

#include <memory>

#include "cli/command.h"
#include "cli/outputs.h"
#include "cli/recording.h"
#include "cli/shared_options.h"
#include "core/errors.h"
#include "core/record_json.h"
#include "core/record_limits.h"
#include "core/text.h"
#include "core/units.h"
#include "suites/check.h"

namespace peakbench::cli {
namespace {

// One round for zeros and sustained loads, and one to repeat what was disturbed.
constexpr int follow_up_rounds = 2;

void measure_claims(Recording& recording, const results::CheckRequest& request,
                    std::optional<double> hold_seconds) {
  const auto& devices = recording.machine.devices;
  const auto round = [&](const auto& jobs_of) {
    std::vector<suites::DeviceJobs> work;
    work.reserve(devices.size());
    for (std::size_t i = 0; i < devices.size(); ++i) {
      work.push_back(jobs_of(*devices[i], recording.run.devices[i]));
    }
    recording.measure(work);
    results::check(recording.run, request);
  };
  for (const auto& device : devices) recording.run.devices.push_back(device->describe());
  round([&](Device& device, const DeviceRecord& record) {
    return suites::bursts_of(device, results::labels_to_measure(recording.run, record, request));
  });
  for (int rounds = 0; rounds < follow_up_rounds && !recording.run.partial; ++rounds) {
    round([&](Device& device, const DeviceRecord& record) {
      suites::DeviceJobs work =
          suites::jobs_for(device, results::rows_to_measure(recording.run, record));
      for (suites::Job& job : work.jobs) {
        if (job.sustain_seconds && hold_seconds) job.sustain_seconds = hold_seconds;
      }
      return work;
    });
  }
}

class CheckCommand : public Command {
 public:
  [[nodiscard]] std::string summary() const override {
    return "Hold measurements against vendor claims. The exit code is the verdict.";
  }

  [[nodiscard]] std::vector<Example> examples() const override {
    return {{"peakbench check --expect 8xh100-sxm --json evidence.json",
             "Accept a node: 0 if it is healthy, 1 if it is short, 3 if that cannot be told."},
            {"peakbench check --device cpu --claim fp64=2.3T", "A figure of your own."},
            {"peakbench check --from run.json --sheet datasheet.csv",
             "A saved run against lines such as: FP64 Tensor Core,67 teraFLOPS"}};
  }

  [[nodiscard]] std::vector<Option> options() override {
    return joined({devices_.options(),
                   {{"--tolerance", "PERCENT", "How far below a claim still meets it; default: 5%",
                     &tolerance_},
                    {"--expect", "NxPART", "What was paid for, such as 8xh100-sxm", &expected_},
                    {"--claim", "LABEL=FIGURE",
                     "Your own claim, such as fp64=2.3T; may be repeated", &claims_},
                    {"--sheet", "FILE", "Your own claims, as a CSV of label and figure", &sheet_},
                    {"--sustain", "DURATION", "Hold each claim under load this long, such as 60s",
                     &conditions_.sustain},
                    {"--from", "FILE", "Use a saved run's measurements", &from_},
                    verify_option(verify_)},
                   outputs_.options()});
  }

  ExitCode run(const std::vector<std::string>& words) override {
    if (sheet_ == "-" && from_ == "-") throw BadInput("only one FILE can be standard input.");
    if (from_ && verify_) throw BadInput("--verify runs the kernels, so it cannot go with --from.");
    if (from_ && conditions_.sustain) {
      throw BadInput("--sustain cannot change a saved run. Leave it out.");
    }
    const std::optional<double> hold_seconds = conditions_.parse().sustain_seconds;
    const results::CheckRequest request = parse_request();
    outputs_.open({from_.value_or(""), sheet_.value_or("")});
    if (from_) {
      Run saved = read_run(*from_);
      suites::keep_devices(saved, devices_.parse());
      saved.view = View::ceilings;
      results::check(saved, request);
      outputs_.expect(saved);
      return outputs_.deliver(saved);
    }
    if (outputs_.asked_for("--svg")) {
      throw BadInput(
          "a check measures too few rows for a roofline. Use --html, or `peakbench --svg FILE`.");
    }
    Recording recording(words, devices_.parse());
    measure_claims(recording, request, hold_seconds);
    if (verify_) {
      recording.verify_measured();
      results::check(recording.run, request);
    }
    return outputs_.deliver(recording.run);
  }

 private:
  [[nodiscard]] results::CheckRequest parse_request() const {
    results::CheckRequest request;
    if (tolerance_) request.tolerance = parse_tolerance(*tolerance_);
    for (const std::string& list : expected_) {
      if (split(list, ", ").empty()) throw BadInput("--expect is empty. Write it like 8xh100-sxm.");
      for (const std::string& order : split(list, ",")) {
        request.orders.push_back(results::parse_order(order));
      }
    }
    if (sheet_) {
      request.sheet = specs::parse_sheet(read_file(*sheet_, specs::max_sheet_mib), *sheet_);
    }
    for (const std::string& text : claims_) {
      if (!request.sheet) request.sheet.emplace();
      request.sheet->claims.append_range(specs::parse_claim(text));
    }
    if (request.sheet && request.sheet->claims.size() > max_claims) {
      throw BadInput(fmt::format("a check takes up to {} claims. Leave some out.", max_claims));
    }
    return request;
  }

  DeviceOptions devices_;
  ConditionOptions conditions_;
  std::optional<std::string> tolerance_;
  std::vector<std::string> expected_;
  std::vector<std::string> claims_;
  std::optional<std::string> sheet_;
  std::optional<std::string> from_;
  Outputs outputs_;
  bool verify_ = false;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace peakbench::cli
