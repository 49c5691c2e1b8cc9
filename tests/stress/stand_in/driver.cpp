// Stands in for NVIDIA's libraries, and makes the folder `loaded` when a program loads it.
#include <sys/stat.h>

namespace {

[[gnu::constructor]] void leave_a_mark() { mkdir("loaded", S_IRWXU); }

}  // namespace
