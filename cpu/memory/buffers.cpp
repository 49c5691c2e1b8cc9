#include "cpu/memory/buffers.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <memory>
#include <system_error>

#include "core/errors.h"
#include "core/os/interrupt.h"
#include "core/units.h"

namespace peakbench::cpu {
namespace {

constexpr std::size_t page_bytes = 2U << 20;

std::size_t whole_pages(std::size_t bytes) {
  return (bytes + page_bytes - 1) / page_bytes * page_bytes;
}

// Each word is a number from 1 to 2 that is hashed from its address, so no two pages are alike and
// a hypervisor cannot merge them.
void fill_page(std::byte* page) {
  constexpr std::uint64_t one = 0x3FFULL << 52;
  constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
  for (std::byte* word = page; word < page + page_bytes; word += sizeof(one)) {
    std::uint64_t bits = reinterpret_cast<std::uintptr_t>(word) * odd;
    bits = one | (((bits ^ (bits >> 32)) * odd) >> 12);
    std::memcpy(word, &bits, sizeof(bits));
  }
}

}  // namespace

Buffer::Buffer(std::size_t bytes)
    : bytes_(whole_pages(bytes)),
      pages_(bytes_ / page_bytes),
      mapping_(mmap(nullptr, bytes_ + page_bytes, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
  if (mapping_ == MAP_FAILED) {
    const std::string cause = std::generic_category().message(errno);
    throw Unavailable(fmt::format("cannot map {} of memory ({}); see ulimit -v",
                                  format_bytes(static_cast<double>(bytes_)), cause));
  }
  void* start = mapping_;
  std::size_t space = bytes_ + page_bytes;
  start_ = static_cast<std::byte*>(std::align(page_bytes, bytes_, start, space));
  madvise(start_, bytes_, MADV_HUGEPAGE);  // small pages will do where it is refused
}

Buffer::~Buffer() { munmap(mapping_, bytes_ + page_bytes); }

std::byte* Buffer::prepare(std::size_t offset, std::size_t bytes, Use use) {
  for (std::size_t at = offset; at < offset + bytes; at += page_bytes) {
    throw_if_interrupted();
    Page& page = pages_.at(at / page_bytes);
    if (page == Page::untouched || (page == Page::overwritten && use == Use::read)) {
      fill_page(start_ + at);
    }
    page = use == Use::read ? Page::random : Page::overwritten;
  }
  return start_ + offset;
}

std::size_t BufferPool::share_bytes(std::size_t threads) const {
  return budget_bytes_ / threads / page_bytes * page_bytes;
}

std::size_t BufferPool::held_bytes() const {
  std::size_t held = 0;
  for (const auto& [node, buffer] : buffers_) held += buffer.size();
  return held;
}

std::vector<Slice> BufferPool::reserve(const std::vector<int>& nodes, std::size_t bytes) {
  const std::size_t each = whole_pages(bytes);
  if (each > share_bytes(nodes.size())) {
    throw Unavailable(fmt::format("needs {} of memory, and only {} can be spared",
                                  format_bytes(static_cast<double>(each * nodes.size())),
                                  format_bytes(static_cast<double>(budget_bytes_))));
  }
  std::map<int, std::size_t> threads;
  for (const int node : nodes) ++threads[node];
  std::size_t missing = 0;
  for (const auto& [node, count] : threads) {
    if (buffers_.contains(node) && buffers_.at(node).size() < count * each) buffers_.erase(node);
    if (!buffers_.contains(node)) missing += count * each;
  }
  if (held_bytes() + missing > budget_bytes_) buffers_.clear();

  // A team divides the whole buffer, so that a thread keeps its pages from one size to the next.
  std::map<int, std::size_t> served;
  std::vector<Slice> slices;
  for (const int node : nodes) {
    Buffer& buffer = buffers_.try_emplace(node, threads[node] * each).first->second;
    const std::size_t pages = buffer.size() / page_bytes / threads[node];
    slices.push_back({&buffer, served[node]++ * pages * page_bytes});
  }
  return slices;
}

}  // namespace peakbench::cpu
