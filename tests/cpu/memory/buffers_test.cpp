#include "cpu/memory/buffers.h"

#include <gmock/gmock.h>

#include <cstring>
#include <set>

#include "core/errors.h"

namespace peakbench::cpu {
namespace {

constexpr std::size_t mib = 1U << 20;

double number_at(const std::byte* address) {
  double number = 0;
  std::memcpy(&number, address, sizeof(number));
  return number;
}

TEST(Buffer, HoldsNumbersThatDoNotRepeat) {
  Buffer buffer(4 * mib);
  const std::byte* memory = buffer.prepare(0, 4 * mib, Buffer::Use::read);
  std::set<double> seen;
  for (std::size_t at = 0; at < 4 * mib; at += 512) seen.insert(number_at(memory + at));
  EXPECT_EQ(seen.size(), 4 * mib / 512);
  EXPECT_GE(*seen.begin(), 1);
  EXPECT_LT(*seen.rbegin(), 2);
}

TEST(Buffer, IsFilledAgainOnlyAfterItIsOverwritten) {
  Buffer buffer(mib);
  std::memset(buffer.prepare(0, mib, Buffer::Use::read), 0, sizeof(double));
  EXPECT_EQ(number_at(buffer.prepare(0, mib, Buffer::Use::read)), 0);
  EXPECT_EQ(number_at(buffer.prepare(0, mib, Buffer::Use::overwrite)), 0);
  EXPECT_GE(number_at(buffer.prepare(0, mib, Buffer::Use::read)), 1);
}

TEST(BufferPool, GivesThreadsSeparateSlicesOnTheirOwnNode) {
  BufferPool pool(64 * mib);
  const std::vector<Slice> slices = pool.reserve({0, 1, 0}, 7 * mib);
  EXPECT_EQ(slices[0].buffer, slices[2].buffer);
  EXPECT_NE(slices[0].buffer, slices[1].buffer);
  EXPECT_EQ(slices[2].offset, slices[0].offset + (8 * mib));
  EXPECT_EQ(pool.reserve({0, 1, 0}, mib)[2].offset, slices[2].offset);
}

TEST(BufferPool, LendsATeamsPagesToOneCore) {
  BufferPool pool(64 * mib);
  pool.reserve({0, 0}, 16 * mib);
  pool.reserve({0}, 32 * mib);
  EXPECT_EQ(pool.held_bytes(), 32 * mib);
}

TEST(BufferPool, NeverHoldsMoreThanItsBudget) {
  BufferPool pool(64 * mib);
  pool.reserve({0, 1}, 30 * mib);
  pool.reserve({0}, 60 * mib);
  EXPECT_EQ(pool.held_bytes(), 60 * mib);
  const auto too_much = [&] { pool.reserve({0, 1}, 33 * mib); };
  EXPECT_THAT(too_much, testing::ThrowsMessage<Unavailable>(testing::HasSubstr("64 MiB")));
}

}  // namespace
}  // namespace peakbench::cpu
