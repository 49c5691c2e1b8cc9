#include "counters/callgrind/object_file.h"

#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>

#include "core/os/descriptor.h"

namespace peakbench::counters::callgrind {
namespace {

using Bytes = std::span<const std::uint8_t>;

Bytes part(Bytes file, std::uint64_t offset, std::uint64_t size) {
  return offset <= file.size() && size <= file.size() - offset ? file.subspan(offset, size)
                                                               : Bytes{};
}

// All zeros if the file is too short for it.
template <class Header>
Header header_at(Bytes file, std::uint64_t offset) {
  Header header{};
  const Bytes bytes = part(file, offset, sizeof header);
  if (!bytes.empty()) std::memcpy(&header, bytes.data(), sizeof header);
  return header;
}

}  // namespace

ObjectFile::ObjectFile(const std::string& path) : changed_(time_of_change(path)) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.get() < 0) return;
  const auto size = static_cast<std::size_t>(lseek(file.get(), 0, SEEK_END));
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (start == MAP_FAILED) return;
  mapping_.reset(start, [size](void* mapped) { munmap(mapped, size); });
  find_segments({static_cast<const std::uint8_t*>(start), size});
}

void ObjectFile::find_segments(Bytes file) {
  const auto elf = header_at<Elf64_Ehdr>(file, 0);
  if (std::memcmp(elf.e_ident, ELFMAG, SELFMAG) != 0 || elf.e_ident[EI_CLASS] != ELFCLASS64) return;
  for (std::uint64_t i = 0; i < elf.e_phnum; ++i) {
    const auto segment = header_at<Elf64_Phdr>(file, elf.e_phoff + i * elf.e_phentsize);
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0) {
      segments_.push_back({segment.p_vaddr, part(file, segment.p_offset, segment.p_filesz)});
    }
  }
}

Bytes ObjectFile::code_at(std::uint64_t address) const {
  for (const Segment& segment : segments_) {
    const std::uint64_t offset = address - segment.address;
    if (offset < segment.bytes.size()) return segment.bytes.subspan(offset);
  }
  return {};
}

// A date in the future comes from a file server whose clock is ahead.
bool ObjectFile::changed_since(Time time) const {
  return changed_ > time && changed_ <= Time::clock::now();
}

Time time_of_change(const std::string& path) {
  struct stat status{};
  stat(path.c_str(), &status);
  return Time(std::chrono::seconds(status.st_ctim.tv_sec) +
              std::chrono::nanoseconds(status.st_ctim.tv_nsec));
}

}  // namespace peakbench::counters::callgrind
