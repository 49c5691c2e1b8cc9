// `peakbench count -- PROGRAM`: any program's FLOPs and rate, under the ceilings.
#include "suites/count.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/count_ceilings.h"
#include "cli/outputs.h"
#include "cli/recording.h"
#include "cli/shared_options.h"
#include "core/os/rank.h"
#include "core/text.h"
#include "core/units.h"
#include "cpu/thread_plan.h"
#include "results/points.h"
#include "suites/count_source.h"

namespace peakbench::cli {
namespace {

double within_bounds(std::string_view option, double value) {
  if (Point{.flops = value, .bytes = value, .seconds = value}.plausible()) return value;
  throw BadInput(fmt::format("{} must be from 1e-12 to 1e30. Check its unit.", option));
}

ProgramCount count_with_progress(suites::CountRequest request, const DeviceRecord& device,
                                 counters::ProgramCounter& counter) {
  std::optional<ProgressLine> line;
  bool has_room = false;
  request.progress = [&](const std::string& what) {
    if (!std::exchange(has_room, true)) make_room_for_progress();
    line.emplace()(what);
  };
  request.tell = [&](const std::string& message) {
    line.reset();
    complain(message);
  };
  ProgramCount program = suites::count_program(request, device, counter);
  if (!has_room) make_room_for_progress();
  return program;
}

// Programs have a --json or a --device of their own too often for those to be taken as slips.
void warn_of_misplaced_options(const std::vector<std::string>& program) {
  for (const std::string& word : program) {
    if (word != "--svg" && word != "--html" && word != "--bytes") continue;
    complain(
        fmt::format("{} goes to the program. If it is for peakbench, put it before --.", word));
  }
}

class Count : public Command {
 public:
  [[nodiscard]] std::string summary() const override {
    return "Count any program's FLOPs, against the ceilings. It runs more than once.";
  }

  [[nodiscard]] std::vector<Example> examples() const override {
    return {{"peakbench count -- ./solver input.dat",
             "One run is timed and shows its output. Silent runs on the same input are counted."},
            {"peakbench count --device gpu0 --html report.html -- python train.py",
             "Its kernels on the first GPU, and its place on the roofline."},
            {"peakbench count --time 2.5s --bytes 16GB --svg roofline.svg -- ./stencil",
             "With your own time, and the bytes that it moves to and from memory."}};
  }

  [[nodiscard]] std::vector<Option> options() override {
    return joined(
        {{{"PROGRAM", "", "After --: the program and its arguments, with no shell", &program_},
          {"--device", "NAME", "Whose work to count: cpu (default), gpu0 or a GPU's UUID",
           &devices_.devices},
          {"--cpus", "LIST", "Keep the program and its ceiling to these CPUs, such as 0-3,8",
           &devices_.cpus},
          {"--source", "KIND", "What counts on a CPU: auto (default), papi or callgrind", &source_},
          {"--time", "DURATION", "The program's time, such as 2.5s, in place of a timed run",
           &time_},
          {"--bytes", "SIZE", "Its traffic to and from memory, such as 16GB, for the roofline",
           &bytes_},
          {"--from", "FILE", "Take the ceilings from a saved run", &from_}},
         outputs_.options()});
  }

  [[nodiscard]] std::vector<std::string>* foreign_options() override { return &strays_; }

  ExitCode run(const std::vector<std::string>& words) override {
    suites::CountRequest request = parse_request(words);
    const auto source = source_ ? choice<suites::ProgramSource>("--source", *source_)
                                : suites::ProgramSource::automatic;
    suites::require_repeatable(request.launch);
    std::vector<std::string> inputs = program_;
    inputs.push_back(find_program(program_.front(), request.launch.surroundings));
    inputs.push_back(from_.value_or(""));
    outputs_.open(inputs);
    if (outputs_.replace_table()) request.launch.output = Output::as_errors;

    Recording recording(words, parse_device());
    if (recording.machine.devices.size() != 1) {
      throw BadInput("count takes one device. Name it, as in --device gpu0.");
    }
    const DeviceRecord device = recording.machine.devices.front()->describe();
    const auto openers = suites::counters_for(device, source);
    recording.run.devices = {from_ ? saved_ceilings(*from_, device, time_.has_value()) : device};
    if (from_) outputs_.expect(recording.run);
    warn_of_misplaced_options(program_);
    const auto counter = suites::open_first(openers, complain);
    if (const auto rank = launcher_rank(); rank && rank->count > 1) {
      complain("each rank counts a program of its own. For one MPI job, put mpirun after --.");
    }
    try {
      recording.run.program = count_with_progress(request, device, *counter);
    } catch (const suites::ProgramFailed& failure) {
      complain(fmt::format("{}{}", failure.what(), failure.last_lines.empty() ? "" : " It said:"));
      for (const std::string& line : failure.last_lines) complain("> " + line);
      return ExitCode::could_not_tell;
    }
    add_ceilings(recording, outputs_.draw());
    return outputs_.deliver(recording.run);
  }

 private:
  // It comes first, so that the program inherits nothing from a driver or from our own set-up.
  [[nodiscard]] suites::CountRequest parse_request(const std::vector<std::string>& words) const {
    constexpr const char* form = "as in `peakbench count --json run.json -- ./app --size 100`";
    if (!strays_.empty()) {
      throw BadInput(fmt::format("unknown option '{}'. The program's own go after --, {}.",
                                 shortened(strays_.front()), form));
    }
    // Without the mark, an option after the program's name could be either's.
    if (program_.empty() || !std::equal(program_.rbegin(), program_.rend(), words.rbegin())) {
      throw BadInput(fmt::format("count needs -- and then a program, {}.", form));
    }
    suites::CountRequest request{.launch = {.words = program_}};
    if (time_) request.seconds = within_bounds("--time", parse_duration(*time_));
    if (bytes_) request.bytes = within_bounds("--bytes", results::parse_bytes(*bytes_));
    Surroundings& surroundings = request.launch.surroundings;
    if (devices_.cpus) {
      surroundings.confine_to(cpu::parse_cpu_list(*devices_.cpus, surroundings.cpus()));
    }
    return request;
  }

  [[nodiscard]] suites::DeviceRequest parse_device() const {
    suites::DeviceRequest request = devices_.parse();
    if (request.names.empty()) request.names = {"cpu"};
    if (request.names.size() > 1) throw BadInput("count takes one device. Run it once for each.");
    // Beside a GPU, --cpus confines the program alone.
    if (lower_case(request.names.front()) != "cpu") request.cpus.reset();
    return request;
  }

  std::vector<std::string> program_;
  std::vector<std::string> strays_;
  DeviceOptions devices_;
  std::optional<std::string> source_;
  std::optional<std::string> time_;
  std::optional<std::string> bytes_;
  std::optional<std::string> from_;
  Outputs outputs_;
};

}  // namespace

std::unique_ptr<Command> count_command() { return std::make_unique<Count>(); }

}  // namespace peakbench::cli
