#include "referee/sandbox/host/serve.hpp"

/// For fork servers in other languages: see `Warden` in referee/sandbox/client/warden.hpp.
extern "C" __attribute__((visibility("default"))) int arena_serve_jobs() {
  arena::host::serve_jobs();
  return 0;
}
