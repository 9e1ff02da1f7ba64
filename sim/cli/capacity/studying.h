/* What `plan` and `outages` share: threads, a progress bar and formats. */
#pragma once

#include "cli/command.h"
#include "study/effort.h"

typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV } StudyFormat;

extern const char *const STUDY_FORMAT_NAMES[];

/* Every core, unless `--threads` gave a text; false if that is bad, which it has then reported. On a
 * terminal, the effort shows a bar that counts `things`. */
bool studying_begin(Effort *effort, const char *threads_text, const char *things);

/* Until studying_end(), Ctrl-C stops the effort instead of the process. */
void studying_catch_interrupt(Effort *effort);

/* Takes the bar away. */
void studying_end(void);
