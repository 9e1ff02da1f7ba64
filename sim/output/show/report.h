/* One self-contained HTML page on a run: plots/report.html, filled in. */
#pragma once

#include "output/show/judgement.h"

/* `command` tells the reader how to make the page again. The caller frees the page, which is NULL if the
 * picture could not be drawn, as with plot_draw(). */
GString *report_write(const Judgement *judgement, const Focus *focus, const char *command, GError **error);
