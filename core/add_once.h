// A list that keeps its order, and holds nothing twice.
#pragma once

#include <algorithm>
#include <vector>

namespace peakbench {

template <class T>
void add_once(std::vector<T>& list, const T& item) {
  if (!std::ranges::contains(list, item)) list.push_back(item);
}

}  // namespace peakbench
