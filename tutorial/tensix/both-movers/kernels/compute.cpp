// A copy needs no arithmetic.
#include "komorebi/device/km_worker.hpp"
#include "handlers.h"

void kernel_main() {
  km::Compute compute;
  compute.run([&](const km_command_t& command) {});
}
