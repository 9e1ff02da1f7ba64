#include "output/embedded.h"

#include <glib.h>

const char *embedded_text(const char *path) {
    const EmbeddedFile *file = EMBEDDED_FILES;
    while (file->path && !g_str_equal(file->path, path)) file++;
    g_assert(file->path);
    return file->text;
}
