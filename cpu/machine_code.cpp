#include "cpu/machine_code.h"

#include <sys/mman.h>

#include <cerrno>
#include <cstring>
#include <new>
#include <system_error>

#include "core/errors.h"

namespace peakbench::cpu {

MachineCode::MachineCode(std::span<const std::uint8_t> code)
    : pages_(
          mmap(nullptr, code.size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)),
      bytes_(code.size()) {
  if (pages_ == MAP_FAILED) throw std::bad_alloc();
  std::memcpy(pages_, code.data(), bytes_);
  // On Arm the instruction caches do not see stores, and may hold older code from these addresses.
  __builtin___clear_cache(static_cast<char*>(pages_), static_cast<char*>(pages_) + bytes_);
  if (mprotect(pages_, bytes_, PROT_READ | PROT_EXEC) != 0) {
    const std::string cause = std::generic_category().message(errno);
    munmap(pages_, bytes_);
    throw Unavailable("this system forbids generated code (mprotect: " + cause + ")");
  }
}

MachineCode::~MachineCode() { munmap(pages_, bytes_); }

}  // namespace peakbench::cpu
