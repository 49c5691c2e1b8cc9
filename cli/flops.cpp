// `peakbench flops ROUTINE`: a routine's operation count, and whether a timing of it is possible.
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cli/command.h"
#include "cli/destinations.h"
#include "cli/recording.h"
#include "cli/shared_options.h"
#include "core/errors.h"
#include "core/os/file.h"
#include "core/os/interrupt.h"
#include "core/record_json.h"
#include "core/row_id.h"
#include "core/text.h"
#include "core/units.h"
#include "results/flops_document.h"
#include "specs/blas_calls.h"
#include "suites/check.h"

namespace peakbench::cli {
namespace {

constexpr double least_seconds = 1e-12;

suites::DeviceJobs ceilings_for(Device& device, const results::Totals& totals) {
  std::set<std::string> labels;
  for (const Benchmark& benchmark : device.benchmarks()) {
    for (const auto& [type, flops] : totals.flops_by_type) {
      if (results::can_bound(benchmark.row.id, type))
        labels.insert(RowId(benchmark.row.id).label());
    }
  }
  return suites::bursts_of(device, labels);
}

class Flops : public Command {
 public:
  [[nodiscard]] std::string summary() const override {
    return "Count a BLAS or LAPACK routine's operations, and test a timing against the ceiling.";
  }

  [[nodiscard]] std::vector<Example> examples() const override {
    return {{"peakbench flops dtrsm m=100 n=50 side=L", "500,000 FLOP, with the formula."},
            {"peakbench flops sgetrf n=5046 --time 0.25s --device cpu",
             "The rate, and whether this CPU can have reached it."},
            {"peakbench flops gemm type=bf16 m=4096 n=11008 k=4096 repeat=64 --json -",
             "Many calls in a type that has no letter, as JSON."}};
  }

  [[nodiscard]] std::vector<Option> options() override {
    return joined(
        {{{"CALL", "",
           "A routine such as dgemm or hpl, then\nm=, n=, k=, nrhs=, side=, type=, repeat=",
           &call_},
          {"--file", "FILE", "Sum a list of calls, one to a line; - is standard input", &file_},
          {"--time", "DURATION", "How long all of it took, such as 0.25s", &time_},
          {"--from", "FILE", "Take the ceilings from a saved run, and measure nothing", &from_}},
         devices_.options(),
         destinations_.options()});
  }

  ExitCode run(const std::vector<std::string>& words) override {
    results::FlopsReport report{.list = read_calls()};
    report.totals = results::sum_calls(report.list.calls);
    report.seconds = read_time(report.list.calls);
    destinations_.open({file_.value_or(""), from_.value_or("")});

    const Run ceilings = report.seconds ? ceilings_run(words, report.totals) : Run{};
    for (const DeviceRecord& device : ceilings.devices) {
      report.judgements.push_back(results::judge_rate(report.totals, *report.seconds, device));
    }
    report.list.notes.append_range(ceilings.warnings);
    const results::Document page = results::describe(report);
    const auto render = [&](std::string_view option) {
      return option == "--json" ? results::to_json(report) : results::to_markdown(page);
    };
    if (!destinations_.write(render, page)) return ExitCode::bad_input;
    return report.seconds ? results::outcome(report.judgements) : ExitCode::done;
  }

 private:
  [[nodiscard]] specs::CallList read_calls() const {
    if (file_.has_value() == !call_.empty()) {
      throw BadInput("flops needs either a call, such as `dgemm m=64 n=64 k=64`, or --file FILE.");
    }
    if (file_) return specs::parse_call_list(read_file(*file_, specs::max_list_mib), *file_);
    // A call may come in quotes, as one argument.
    std::vector<std::string> words;
    for (const std::string& given : call_) words.append_range(split(given, " \t"));
    return {.calls = {specs::parse_call(words)}};
  }

  [[nodiscard]] std::optional<double> read_time(const std::vector<specs::Call>& calls) const {
    if (!time_) {
      if (!from_ && devices_.devices.empty() && !devices_.cpus) return std::nullopt;
      throw BadInput("--from, --device and --cpus choose the ceiling for a timing. Add --time.");
    }
    for (const specs::Call& call : calls) {
      if (call.type) continue;
      throw BadInput(fmt::format(
          "--time needs the type of {}. Put s, d, c or z before its name, or add type=bf16.",
          name(call.routine)));
    }
    const double seconds = parse_duration(*time_);
    if (seconds < least_seconds) throw BadInput("--time is below a picosecond. Check its unit.");
    return seconds;
  }

  [[nodiscard]] Run ceilings_run(const std::vector<std::string>& words,
                                 const results::Totals& totals) const {
    if (from_) {
      Run saved = read_run(*from_);
      suites::keep_devices(saved, devices_.parse());
      return saved;
    }
    Recording recording(words, devices_.parse());
    std::vector<suites::DeviceJobs> work;
    work.reserve(recording.machine.devices.size());
    for (const auto& device : recording.machine.devices)
      work.push_back(ceilings_for(*device, totals));
    recording.measure(work);
    throw_if_interrupted();
    return recording.run;
  }

  std::vector<std::string> call_;
  std::optional<std::string> file_;
  std::optional<std::string> time_;
  std::optional<std::string> from_;
  DeviceOptions devices_;
  Destinations destinations_{{{"--json", "Write the counts as JSON; - is standard output"},
                              {"--markdown", "Write the tables as Markdown"}}};
};

}  // namespace

std::unique_ptr<Command> flops_command() { return std::make_unique<Flops>(); }

}  // namespace peakbench::cli
