// `peakbench list`: the devices, their rows, and why any of them cannot run.
#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/shared_options.h"
#include "core/row_id.h"
#include "results/tables/tables.h"

namespace peakbench::cli {
namespace {

using results::Align;

// A line for each id, whatever its scopes.
results::Table table_of(const std::vector<Benchmark>& benchmarks) {
  results::Table table{
      .columns = {{"row", Align::left},
                  {"measures", Align::left},
                  {"suite", Align::left},
                  {"runs", Align::left},
                  {.heading = "instructions", .align = Align::left, .spare = true}}};
  std::map<std::string, std::vector<const Benchmark*>> scopes;
  for (const Benchmark& benchmark : benchmarks) scopes[benchmark.row.id].push_back(&benchmark);
  const suites::Selection by_default;
  std::optional<std::string> above;
  for (const Benchmark& benchmark : benchmarks) {
    const Row& row = benchmark.row;
    const std::vector<const Benchmark*>& like = scopes[row.id];
    if (like.front() != &benchmark) continue;
    const bool usual =
        std::ranges::any_of(like, [&](const Benchmark* one) { return by_default.includes(*one); });
    results::Text runs{usual ? "by default" : "on request"};
    const std::optional<std::string>& remark = row.reason ? row.reason : row.note;
    const bool cannot = std::ranges::none_of(like, &Benchmark::runnable);
    const bool repeated = std::exchange(above, remark) == remark && cannot;
    if (cannot) runs = {repeated ? "no, as above" : "no", results::Tone::caution};
    results::Line line{.cells = {{row.id},
                                 {RowId(row.id).label()},
                                 {std::string(name(benchmark.suite))},
                                 runs,
                                 {row.instructions.value_or("")}}};
    if (remark && !repeated) line.remarks.push_back({*remark, results::Tone::faint});
    table.lines.push_back(line);
  }
  return table;
}

results::Table plan_of(const std::vector<Placement>& placements) {
  results::Table table{.columns = {{"scope", Align::left},
                                   {"cores"},
                                   {"threads"},
                                   {"design", Align::left},
                                   {"CPUs", Align::left}}};
  for (const auto& [scope, cores, threads, cpus, design] : placements) {
    table.lines.push_back(
        {.cells = {{scope}, {std::to_string(cores)}, {std::to_string(threads)}, {design}, {cpus}}});
  }
  return table;
}

void add_device(results::Document& page, const suites::DevicePlan& plan) {
  const DeviceRecord device = plan.device->describe();
  results::add_device_heading(page, device);
  if (device.uuid) page.paragraph("UUID: " + *device.uuid);
  page.table(plan_of(plan.device->placements()));
  page.table(table_of(plan.benchmarks));
}

class List : public Command {
 public:
  [[nodiscard]] std::string summary() const override {
    return "List the devices and their rows, with the reason for each that cannot run.";
  }

  [[nodiscard]] std::vector<Example> examples() const override {
    return {{"peakbench list", "Every row of every suite."},
            {"peakbench list --device cpu --filter '*.bf16.*'", "Whether this CPU has BF16."}};
  }

  [[nodiscard]] std::vector<Option> options() override {
    return joined({devices_.options(), rows_.options()});
  }

  ExitCode run(const std::vector<std::string>& /*words*/) override {
    suites::Selection selection = rows_.parse();
    selection.all = true;
    if (rows_.suites.empty() && selection.filters.empty()) selection.filters = {"*"};
    const suites::Machine machine = suites::open_devices(devices_.parse());

    results::Document page;
    results::add_warnings(page, machine.warnings);
    for (const suites::DevicePlan& plan : suites::select(machine, selection)) {
      add_device(page, plan);
    }
    page.paragraph("--all, --suite or --filter requests a row that does not run by default.",
                   results::Tone::faint);
    print(page);
    return ExitCode::done;
  }

 private:
  DeviceOptions devices_;
  RowOptions rows_;
};

}  // namespace

std::unique_ptr<Command> list_command() { return std::make_unique<List>(); }

}  // namespace peakbench::cli
