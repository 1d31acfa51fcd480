// Mover B has no work in this program.
#include "komorebi/device/km_worker.hpp"

void kernel_main() {
  km::Writer writer;
  writer.run([&](const km_command_t& command) {});
}
