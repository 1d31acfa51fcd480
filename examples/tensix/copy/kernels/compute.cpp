// A copy needs no computing, but every CPU of a core answers each command.
#include "komorebi/device/km_worker.hpp"

void kernel_main() {
    km::Compute idler;
    idler.run([&](const km_command_t&) {});
}
