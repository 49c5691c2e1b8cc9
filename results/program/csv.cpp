// A counted program as CSV.
#include "core/command_line.h"
#include "results/csv_line.h"
#include "results/program/document.h"
#include "results/program/rating.h"

namespace peakbench::results {
namespace {

using Figure = std::optional<double>;

struct Entry {
  std::string kind;
  std::string name;
  std::optional<Type> type;
  std::optional<Type> or_type;
  std::optional<std::string> path;
  double operations = 0;
  Figure in_fmas;
  std::optional<std::string> object;
  Figure launches;
  Figure bytes;
  Figure seconds;
  Figure ceiling;
};

Figure quotient(Figure above, Figure below) {
  return above && below > 0 ? Figure(*above / *below) : std::nullopt;
}

std::vector<Entry> entries_of(const ProgramCount& program, const DeviceRecord& device) {
  const auto ceiling = ceiling_of(program, device);
  Entry whole{.kind = "program",
              .name = command_line(program.command),
              .operations = RatedWork(program).operations,
              .launches = program.launches,
              .bytes = program.bytes,
              .seconds = program.seconds,
              .ceiling = ceiling ? Figure(ceiling->rate) : std::nullopt};
  std::vector<Entry> entries{whole};
  if (program.kernel_seconds) {
    whole.kind = "kernels";
    whole.seconds = program.kernel_seconds;
    entries.push_back(whole);
  }
  for (const Tally& tally : program.tallies) {
    entries.push_back(
        {"type", "", tally.type, tally.or_type, tally.path, tally.operations, tally.in_fmas});
  }
  for (const Function& function : program.functions) {
    entries.push_back({.kind = "function",
                       .name = function.name,
                       .operations = function.flops,
                       .object = function.object,
                       .launches = function.launches,
                       .bytes = function.bytes,
                       .seconds = function.seconds});
  }
  return entries;
}

}  // namespace

std::string to_csv(const Run& run, const ProgramCount& program, const DeviceRecord& device) {
  std::string text;
  for (const Entry& entry : entries_of(program, device)) {
    const Figure rate = quotient(entry.operations, entry.seconds);
    CsvLine line;
    line.add("host", run.host.name);
    line.add("device", device.id);
    line.add("source", program.source);
    line.add("kind", entry.kind);
    line.add("name", entry.name);
    line.add("object", entry.object);
    line.add("type", entry.type);
    line.add("or_type", entry.or_type);
    line.add("path", entry.path);
    line.add("operations", entry.operations);
    line.add("in_fmas", entry.in_fmas);
    line.add("launches", entry.launches);
    line.add("bytes", entry.bytes);
    line.add("seconds", entry.seconds);
    line.add("rate", rate);
    line.add("ceiling", entry.ceiling);
    line.add("share", quotient(rate, entry.ceiling));
    line.add("complete", program.uncounted.empty());
    line.add("time", run.time);
    if (text.empty()) text = line.heading_text();
    text += line.cell_text();
  }
  return text;
}

}  // namespace peakbench::results
