#include "core/os/surroundings.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

#include "core/os/descriptor.h"
#include "core/os/process_tree.h"

namespace peakbench {
namespace {

bool is_inherited_input(int descriptor, mode_t kind) {
  struct stat status{};
  return descriptor > STDERR_FILENO && fcntl(descriptor, F_GETFD) == 0 &&
         (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY && fstat(descriptor, &status) == 0 &&
         (status.st_mode & S_IFMT) == kind;
}

}  // namespace

std::size_t unread_in_inherited_pipes() {
  // Other jobs take tokens from make's pipe at any time.
  const char* make = std::getenv("MAKEFLAGS");
  if (make != nullptr && std::string_view(make).contains("--jobserver")) return 0;
  std::size_t all = 0;
  for (const int number : open_descriptors()) {
    int bytes = 0;
    if (is_inherited_input(number, S_IFIFO) && ioctl(number, FIONREAD, &bytes) == 0) all += bytes;
  }
  return all;
}

Surroundings::Surroundings() {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t sign = text.find('=');
    if (sign != std::string_view::npos) {
      environment.emplace(text.substr(0, sign), text.substr(sign + 1));
    }
  }
  sigemptyset(&ignored_);
  for (int signal = 1; signal < NSIG; ++signal) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN) {
      sigaddset(&ignored_, signal);
    }
  }
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked_);
  sched_getaffinity(0, sizeof(cpus_), cpus_.data());
  for (const int number : open_descriptors()) {
    if (!is_inherited_input(number, S_IFREG)) continue;
    files_.push_back(
        {number, lseek(number, 0, SEEK_CUR), "/proc/self/fd/" + std::to_string(number)});
  }
}

std::set<int> Surroundings::cpus() const {
  std::set<int> allowed;
  for (int cpu = 0; cpu < std::ssize(cpus_) * CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET_S(cpu, sizeof(cpus_), cpus_.data())) allowed.insert(cpu);
  }
  return allowed;
}

void Surroundings::confine_to(const std::set<int>& cpus) {
  cpus_ = {};
  for (const int cpu : cpus) CPU_SET_S(cpu, sizeof(cpus_), cpus_.data());
}

void Surroundings::adopt() const {
  for (int signal = 1; signal < NSIG; ++signal) {
    std::signal(signal, sigismember(&ignored_, signal) == 1 ? SIG_IGN : SIG_DFL);
  }
  // Opened anew, because rewinding would also move the shell, which may be reading the same file.
  for (const OpenFile& file : files_) {
    const Descriptor anew(open(file.path.c_str(), O_RDONLY | O_CLOEXEC));
    if (lseek(anew.get(), file.position, SEEK_SET) >= 0) dup2(anew.get(), file.descriptor);
  }
  sched_setaffinity(0, sizeof(cpus_), cpus_.data());
  pthread_sigmask(SIG_SETMASK, &blocked_, nullptr);
}

}  // namespace peakbench
