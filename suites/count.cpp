#include "suites/count.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "core/os/interrupt.h"
#include "core/os/replayed_input.h"
#include "core/os/temporary_folder.h"
#include "core/text.h"

namespace peakbench::suites {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t functions_kept = 50;
constexpr std::ptrdiff_t last_lines_shown = 20;

constexpr const char* gpu_hint =
    "The program loaded NVIDIA's driver, and only its work on the CPU is counted. --device gpu0 "
    "counts its work on the GPU.";

// Null for a pair of types that has no key.
std::optional<double>* sum_for(FlopsByType& flops, const Tally& tally) {
  if (!tally.or_type) {
    const std::array sums{&flops.fp64, &flops.fp32, &flops.tf32,
                          &flops.fp16, &flops.bf16, &flops.fp8};
    return sums.at(std::to_underlying(tally.type));
  }
  const std::set pair{tally.type, *tally.or_type};
  if (pair == std::set{Type::fp64, Type::fp32}) return &flops.fp64_or_fp32;
  return pair == std::set{Type::fp16, Type::bf16} ? &flops.fp16_or_bf16 : nullptr;
}

FlopsByType sum_flops(const std::vector<Tally>& tallies) {
  FlopsByType flops;
  for (const Tally& tally : tallies) {
    if (is_integer(tally.type)) continue;
    flops.total += tally.operations;
    if (auto* sum = sum_for(flops, tally)) *sum = sum->value_or(0) + tally.operations;
  }
  return flops;
}

void keep_leading(std::vector<Function>& functions) {
  std::ranges::stable_sort(functions, std::greater(), [](const Function& function) {
    return std::pair(function.flops, function.seconds);
  });
  if (functions.size() > functions_kept) functions.resize(functions_kept);
}

// The standard streams do not count: input is copied, and output is shown once.
std::optional<fs::path> pipe_named_by(const std::string& word) {
  std::error_code absent;
  for (fs::path path : {word, word.substr(word.find('=') + 1)}) {
    if (fs::is_fifo(fs::canonical(path, absent), absent)) return path;
  }
  // What a shell makes of <(command).
  const std::size_t start = std::min(word.find("/dev/fd/"), word.find("/proc/self/fd/"));
  if (start == std::string::npos) return std::nullopt;
  const fs::path path = word.substr(start);
  const std::string number = path.filename();
  const bool standard = number == "0" || number == "1" || number == "2";
  return !standard && fs::is_fifo(path, absent) ? std::optional(path) : std::nullopt;
}

// The runs of one program. Only the first shows its output.
class Runs {
 public:
  Runs(const CountRequest& request, const fs::path& folder)
      : request_(request), input_(request.launch.input, folder / "input") {}

  Ending timed() {
    Launch launch = request_.launch;
    Ending ending = run(launch, "timed");
    if (!waited_for_input_) return ending;
    launch.output = Output::errors_kept;
    return run(launch, "timed");
  }

  void counted(const counters::Attachment& attachment, bool watch_for_gpu) {
    Launch launch = request_.launch;
    if (runs_ > 0) launch.output = Output::kept;
    launch.words.insert_range(launch.words.begin(), attachment.wrapper);
    for (const auto& [name, value] : attachment.environment) {
      launch.surroundings.environment[name] = value;
    }
    launch.before_start = attachment.before_start;
    if (watch_for_gpu) launch.watch = [this](const auto& family) { look_for_gpu(family); };
    last_counted_ = run(launch, "counted");
  }

  // A child may fail in one run alone, and its script go on as if it had not.
  [[nodiscard]] bool counted_was_quicker_than(const Ending& timed) const {
    return last_counted_.seconds < timed.seconds && last_counted_.cpu_seconds < timed.cpu_seconds;
  }

  [[nodiscard]] bool used_gpu() const { return used_gpu_; }

 private:
  Ending run(Launch launch, std::string_view kind) {
    const std::string program = shortened(request_.launch.words.front());
    const bool first = ++runs_ == 1;
    if (!first) request_.progress(fmt::format("{}, run {}, {}", program, runs_, kind));
    const std::size_t unread = first ? unread_in_inherited_pipes() : 0;
    launch.on_lingering = [&](const std::vector<Process>& family) {
      if (family.empty()) return;
      request_.tell(fmt::format(
          "waiting for {} (process {}), which {} left running. Its work and time count too.",
          family.front().name, family.front().id, program));
    };
    Ending ending;
    waited_for_input_ = input_.supply([&](int input) {
      launch.input = input;
      ending = run_process(launch);
    });
    if (first && unread_in_inherited_pipes() < unread) {
      throw BadInput(
          fmt::format("{} read a pipe that it inherited, as from 3<<<, which serves only once. The "
                      "program runs more than once, so use a file.",
                      program));
    }
    if (ending.succeeded()) return ending;
    std::vector<std::string> lines = split(ending.last_words, "\r\n");
    lines.erase(lines.begin(), lines.end() - std::min(std::ssize(lines), last_lines_shown));
    throw ProgramFailed(
        fmt::format("{} {} in the {} run, so there is no rate.", program, ending.describe(), kind),
        lines);
  }

  // Under a simulator a GPU program may take very long, so the user hears of it at once.
  void look_for_gpu(const std::vector<Process>& family) {
    if (used_gpu_) return;
    used_gpu_ = std::ranges::any_of(
        family, [](const Process& process) { return has_loaded(process.id, "libcuda.so"); });
    if (used_gpu_) request_.tell(gpu_hint);
  }

  const CountRequest& request_;
  ReplayedInput input_;
  Ending last_counted_;
  int runs_ = 0;
  bool waited_for_input_ = false;
  bool used_gpu_ = false;
};

}  // namespace

void require_repeatable(const Launch& launch) {
  for (const std::string& word : launch.words) {
    const std::optional<fs::path> pipe = pipe_named_by(word);
    if (!pipe) continue;
    throw BadInput(fmt::format(
        "{} is a pipe, which serves only once, and the program runs more than once. Use a file.",
        pipe->string()));
  }
}

// The timed run comes first: a program that fails then does so at its own speed.
ProgramCount count_program(const CountRequest& request, const DeviceRecord& device,
                           counters::ProgramCounter& counter) {
  const TemporaryFolder folder;
  Runs runs(request, folder.path());
  std::optional<Ending> timed;
  if (!request.seconds) timed = runs.timed();

  const fs::path scratch = folder.path() / "counter";
  fs::create_directory(scratch);
  fs::permissions(scratch, fs::perms::owner_all);
  ProgramCount program = counter.count(
      [&](const counters::Attachment& attachment) { runs.counted(attachment, !device.is_gpu()); },
      scratch);
  throw_if_interrupted();

  program.command = request.launch.words;
  program.device = device.id;
  program.seconds = timed ? timed->seconds : request.seconds;
  program.time_given = !timed;
  if (timed) program.cpu_seconds = timed->cpu_seconds;
  if (request.bytes) program.bytes = request.bytes;
  program.bytes_given = request.bytes.has_value();
  program.flops = sum_flops(program.tallies);
  keep_leading(program.functions);
  if (runs.used_gpu()) program.uncounted.emplace_back(gpu_hint);
  if (timed && counter.simulates() && runs.counted_was_quicker_than(*timed)) {
    program.uncounted.emplace_back(
        "The counted run was quicker than the timed one, so it did less. A child may have failed "
        "under Valgrind, or the program may have kept its results from the first run.");
  }
  return program;
}

}  // namespace peakbench::suites
