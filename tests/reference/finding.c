#include "reference/finding.h"

void finding_add(Finding *finding, const char *format, ...) {
    if (finding->message) return;
    va_list arguments;
    va_start(arguments, format);
    *finding = (Finding){format, g_strdup_vprintf(format, arguments)};
    va_end(arguments);
}

void finding_clear(Finding *finding) {
    g_free(finding->message);
    *finding = (Finding){0};
}
