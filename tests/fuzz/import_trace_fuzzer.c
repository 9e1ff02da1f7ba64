#include "import/promise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    const char *broken = trace_breaks_promise((const char *)data, size);
    if (broken) g_error("broken promise: %s", broken);
    return 0;
}
