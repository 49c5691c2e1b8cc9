#include "core/os/process.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <optional>
#include <sstream>

#include "core/errors.h"
#include "core/os/interrupt.h"
#include "core/os/keeper.h"
#include "core/os/stopwatch.h"
#include "core/text.h"

namespace peakbench {
namespace {

namespace fs = std::filesystem;
using Kind = Keeper::Report::Kind;

constexpr std::size_t tail_bytes = 8192;
constexpr double lingering_seconds = 2;

// A terminal sends Ctrl-C to the program too, which may be acting on it.
constexpr double seconds_to_react = 0.5;

[[noreturn]] void refuse(const std::string& word, const std::string& cause) {
  throw BadInput(fmt::format("cannot run {}: {}.", shortened(word, 200), cause));
}

// Of a file that exists and may be executed.
std::string exec_failure(int error) {
  if (error == ENOENT) return "its interpreter or loader is missing. Check its #! line";
  if (error == ENOEXEC) return "it is no program for this machine. A script needs a #! line";
  return std::generic_category().message(error);
}

// The end of what comes through a pipe.
struct Tail {
  Pipe pipe;
  std::string text;

  void read_some() {
    std::array<char, 65536> block{};
    const ssize_t size = read(pipe.reader.get(), block.data(), block.size());
    if (size == 0) pipe.reader.reset();
    if (size > 0) text.append(block.data(), static_cast<std::size_t>(size));
    if (text.size() > tail_bytes) text.erase(0, text.size() - tail_bytes);
  }
};

class Supervisor {
 public:
  explicit Supervisor(const Launch& launch)
      : launch_(launch),
        keeper_(find_program(launch.words.front(), launch.surroundings), launch.words,
                launch.surroundings, streams()) {
    output_.pipe.writer.reset();
    errors_.pipe.writer.reset();
  }

  Ending run() {
    while (!over_) {
      // Reports are looked at first, so that whatever was written before one is seen with it.
      std::array<pollfd, 3> sources{{{.fd = keeper_.reports(), .events = POLLIN},
                                     {.fd = output_.pipe.reader.get(), .events = POLLIN},
                                     {.fd = errors_.pipe.reader.get(), .events = POLLIN}}};
      // A signal ends the wait, unless another thread takes it.
      poll(sources.data(), sources.size(), launch_.watch ? 50 : 1000);
      if (interrupted()) keeper_.await_end(seconds_to_react);
      throw_if_interrupted();
      if (sources[0].revents != 0) take(keeper_.next_report());
      if (sources[1].revents != 0) output_.read_some();
      if (sources[2].revents != 0) errors_.read_some();
      if (!over_) look();
    }
    ending_.last_words = trimmed(trimmed(errors_.text).empty() ? output_.text : errors_.text);
    return ending_;
  }

 private:
  [[nodiscard]] std::array<int, 3> streams() const {
    if (launch_.output == Output::shown) return {launch_.input, STDOUT_FILENO, STDERR_FILENO};
    if (launch_.output == Output::as_errors) return {launch_.input, STDERR_FILENO, STDERR_FILENO};
    const Descriptor& output = launch_.output == Output::kept ? output_.pipe.writer : nowhere_;
    return {launch_.input, output.get(), errors_.pipe.writer.get()};
  }

  void take(const Keeper::Report& report) {
    switch (report.kind) {
      case Kind::lost:
        throw Unavailable("the process that watches the program was killed.");
      case Kind::not_started:
        refuse(launch_.words.front(), exec_failure(report.value));
      case Kind::waiting:
        if (launch_.before_start) launch_.before_start(report.value);
        elapsed_ = {};
        keeper_.start();
        break;
      case Kind::ended:
        ending_.status = report.value;
        since_end_.emplace();
        break;
      case Kind::all_ended:
        ending_.seconds = elapsed_.seconds();
        ending_.cpu_seconds = report.cpu_seconds;
        over_ = true;
    }
  }

  void look() {
    if (launch_.watch && elapsed_.seconds() > next_look_seconds_) {
      launch_.watch(keeper_.family());
      next_look_seconds_ = 1.5 * elapsed_.seconds();
    }
    if (!since_end_ || since_end_->seconds() < lingering_seconds) return;
    since_end_.reset();
    over_ = !ending_.succeeded();
    if (!over_ && launch_.on_lingering) launch_.on_lingering(keeper_.family());
  }

  const Launch& launch_;
  Descriptor nowhere_{open("/dev/null", O_WRONLY | O_CLOEXEC)};
  Tail output_;
  Tail errors_;
  Keeper keeper_;
  Stopwatch elapsed_;
  std::optional<Stopwatch> since_end_;
  double next_look_seconds_ = 0.04;
  Ending ending_;
  bool over_ = false;
};

}  // namespace

std::string Ending::describe() const {
  if (WIFEXITED(status)) return fmt::format("exited with code {}", WEXITSTATUS(status));
  return fmt::format("was killed by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

std::string find_program(const std::string& word, const Surroundings& surroundings) {
  if (word.empty()) throw BadInput("the program's name is empty. Is a variable unset?");
  std::error_code error;
  const auto runs = [&](const fs::path& path) {
    return fs::is_regular_file(path, error) && access(path.c_str(), X_OK) == 0;
  };
  if (word.contains('/') && fs::exists(word, error)) {
    if (fs::is_directory(word, error)) refuse(word, "it is a folder");
    if (!runs(word)) refuse(word, "it is not executable. Use chmod +x, or name its interpreter");
    return word;
  }
  if (!word.contains('/')) {
    const auto path = surroundings.environment.find("PATH");
    // An empty entry is the current folder.
    std::istringstream folders(
        (path == surroundings.environment.end() ? "/bin:/usr/bin" : path->second) + ':');
    for (std::string folder; std::getline(folders, folder, ':');) {
      if (runs(fs::path(folder) / word)) return fs::path(folder) / word;
    }
    if (runs(word)) refuse(word, fmt::format("it is not on PATH. Write ./{}", word));
  }
  if (word.find_first_of(" =") != std::string::npos) {
    refuse(word,
           "no such program. There is no shell here: give each argument apart, and set variables "
           "with `env NAME=VALUE PROGRAM`");
  }
  refuse(word, error == std::errc::permission_denied ? error.message() : "no such program");
}

Ending run_process(const Launch& launch) {
  throw_if_interrupted();
  return Supervisor(launch).run();
}

}  // namespace peakbench
