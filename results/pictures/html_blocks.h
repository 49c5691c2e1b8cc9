// A document's headings, paragraphs and tables as HTML.
#pragma once

#include <string>

#include "results/document.h"

namespace peakbench::results {

std::string to_html(const Heading& heading);
std::string to_html(const Text& paragraph);

// A table that is wider than the screen scrolls by itself, and its first column stays in view.
std::string to_html(const Table& table);

}  // namespace peakbench::results
