#include "core/os/keeper.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <tuple>

#include "core/os/stopwatch.h"

namespace peakbench {
namespace {

using Kind = Keeper::Report::Kind;

constexpr double seconds_to_clean_up = 2;

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
}

// All that the two new processes need. Other threads may hold locks at the fork, so from there on
// they make only system calls.
struct Forked {
  const char* path;
  std::vector<char*> words;
  std::vector<char*> environment;
  const Surroundings* surroundings;
  std::array<int, 3> streams;
  Pipe* gate;
  int reports;
  std::vector<int> descriptors = open_descriptors();

  void report(const Keeper::Report& news) const {
    std::ignore = write(reports, &news, sizeof(news));
  }

  [[noreturn]] void give_up() const {
    report({Kind::not_started, errno});
    _exit(127);
  }

  [[noreturn]] void become_program() const {
    gate->writer.reset();
    surroundings->adopt();
    report({Kind::waiting, getpid()});
    char go = 0;
    if (read(gate->reader.get(), &go, 1) != 1) _exit(127);
    for (const int target : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
      dup2(streams.at(target), target);
    }
    execve(path, words.data(), environment.data());
    give_up();
  }

  [[noreturn]] void keep() const {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, nullptr);
    std::signal(SIGCHLD, SIG_DFL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const pid_t program = fork();
    if (program < 0) give_up();
    if (program == 0) become_program();
    // A pipe's reader sees its end only when no process holds the other side.
    for (const int descriptor : descriptors) {
      if (descriptor != reports) close(descriptor);
    }
    int status = 0;
    for (pid_t ended = wait(&status); ended > 0; ended = wait(&status)) {
      if (ended == program) report({Kind::ended, status});
    }
    rusage used{};
    getrusage(RUSAGE_CHILDREN, &used);
    report({Kind::all_ended, 0, seconds_of(used.ru_utime) + seconds_of(used.ru_stime)});
    _exit(0);
  }
};

}  // namespace

Keeper::Keeper(const std::string& path, std::vector<std::string> words,
               const Surroundings& surroundings, std::array<int, 3> streams) {
  std::vector<std::string> environment;
  environment.reserve(surroundings.environment.size());
  for (const auto& [name, value] : surroundings.environment) {
    environment.push_back(fmt::format("{}={}", name, value));
  }
  const Forked forked{.path = path.c_str(),
                      .words = pointers_to(words),
                      .environment = pointers_to(environment),
                      .surroundings = &surroundings,
                      .streams = streams,
                      .gate = &gate_,
                      .reports = reports_.writer.get()};
  id_ = checked(fork(), "cannot start a process");
  if (id_ == 0) forked.keep();
  reports_.writer.reset();
}

Keeper::~Keeper() {
  gate_.writer.reset();
  if (!ended_) {
    signal_family(SIGTERM);
    signal_family(SIGCONT);
  }
  // A process may fork while it is being killed, and one of another user cannot be killed at all.
  for (int round = 0; round < 100 && !await_end(round == 0 ? seconds_to_clean_up : 0.05); ++round) {
    signal_family(SIGKILL);
  }
  if (!ended_) kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Keeper::start() const { checked(write(gate_.writer.get(), "!", 1), "cannot start a process"); }

Keeper::Report Keeper::next_report() {
  Report report;
  if (TEMP_FAILURE_RETRY(read(reports(), &report, sizeof(report))) <= 0) report = {};
  ended_ = ended_ || report.kind == Kind::all_ended || report.kind == Kind::lost;
  return report;
}

bool Keeper::await_end(double seconds) {
  for (const Stopwatch waited; !ended_ && waited.seconds() < seconds;) {
    pollfd news{.fd = reports(), .events = POLLIN};
    if (poll(&news, 1, 10) > 0) next_report();
  }
  return ended_;
}

void Keeper::signal_family(int signal) const {
  for (const Process& process : family()) kill(process.id, signal);
}

}  // namespace peakbench
