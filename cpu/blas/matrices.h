// Our own operations on matrices in the host's memory, shared among threads.
#pragma once

#include <cstddef>
#include <memory>

#include "core/blas/backend.h"
#include "cpu/blas/crew.h"

namespace peakbench::cpu {

// Throws Unavailable.
std::shared_ptr<std::byte> allocate_matrices(std::size_t bytes);

// As blas::Backend's functions of these names. They throw Interrupted.
void fill(const blas::Fill& values, const blas::Matrix& target, Crew& crew);
void transform(blas::Transform kind, const blas::Matrix& source, const blas::Matrix& target,
               Crew& crew);
blas::Vector apply(const blas::Matrix& matrix, blas::Region region, const blas::Vector& x,
                   Crew& crew);

// LU without pivoting, in place, of a small matrix.
void eliminate(const blas::Matrix& a);

}  // namespace peakbench::cpu
