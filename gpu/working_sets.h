// How large a GPU's streaming arrays are. These are pure functions.
#pragma once

#include <cstdint>

namespace peakbench::gpu {

// The tiles of the array that is read from L2.
std::uint32_t l2_tiles(double l2_bytes, int sms);

// The bytes that a memory row takes if they are free.
double memory_bytes(double l2_bytes, double total_bytes);

// The tiles of one array of about `bytes`. However it is folded, each SM has whole batches of it.
std::uint32_t memory_tiles(double bytes, int sms);

// Where memory is short, a trip is this many passes over arrays that are as many times smaller.
// Throws Unavailable if even the smallest would leave too little to the card's other users.
std::uint32_t folds_within(double wanted_bytes, double free_bytes);

}  // namespace peakbench::gpu
