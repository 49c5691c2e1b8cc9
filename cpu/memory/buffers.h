// The memory that streaming loops run over: a buffer on each NUMA node, kept from row to row.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

namespace peakbench::cpu {

// Pages of random numbers, huge where the system gives them. A fresh page can cost a guest a
// hundred times what reading it does, so each is touched once and only when it is needed.
class Buffer {
 public:
  // Throws Unavailable.
  explicit Buffer(std::size_t bytes);
  ~Buffer();
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  enum class Use : std::uint8_t { read, overwrite };

  // Readies a range that starts on a page. A page goes to the node of the thread that first touches
  // it, so this is for the thread that will use it. Threads may ready different ranges at once.
  std::byte* prepare(std::size_t offset, std::size_t bytes, Use use);

  [[nodiscard]] std::size_t size() const { return bytes_; }

 private:
  enum class Page : std::uint8_t { untouched, random, overwritten };

  std::size_t bytes_;
  std::vector<Page> pages_;
  void* mapping_;
  std::byte* start_ = nullptr;
};

// One thread's part of a buffer.
struct Slice {
  Buffer* buffer = nullptr;
  std::size_t offset = 0;
};

class BufferPool {
 public:
  explicit BufferPool(std::size_t budget_bytes) : budget_bytes_(budget_bytes) {}

  // The most that each of so many threads can have.
  [[nodiscard]] std::size_t share_bytes(std::size_t threads) const;

  // At least `bytes` for each thread, given its node. The slices last until the next call.
  // Throws Unavailable.
  std::vector<Slice> reserve(const std::vector<int>& nodes, std::size_t bytes);

  [[nodiscard]] std::size_t held_bytes() const;

 private:
  std::size_t budget_bytes_;
  std::map<int, Buffer> buffers_;
};

}  // namespace peakbench::cpu
