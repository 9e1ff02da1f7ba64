#include "cli/capacity/studying.h"

#include "output/figures.h"

#include <omp.h>
#include <signal.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { BAR_WIDTH = 24, QUIET_START_US = 400000, REDRAW_US = 100000 };

#define ERASE_LINE "\r\033[K"

const char *const STUDY_FORMAT_NAMES[] = {"text", "json", "csv", NULL};

static struct {
    const char *things;
    int64_t began_us, next_us;
    bool shown;
} bar;

static atomic_bool interrupted;

static void draw_bar(void *context, double done, uint64_t count) {
    (void)context;
    int64_t now_us = g_get_monotonic_time();
    if (now_us < bar.next_us) return;
    bar.next_us = now_us + REDRAW_US;
    bar.shown = true;

    g_autoptr(GString) line = g_string_new(ERASE_LINE "[");
    for (int i = 0; i < BAR_WIDTH; i++) g_string_append_c(line, i + 0.5 < done * BAR_WIDTH ? '#' : '.');
    g_string_append(line, "] ");
    append_grouped(line, (double)count);
    g_string_append_printf(line, " %s", bar.things);
    if (done > 0 && done < 1) {
        double left_s = (double)(now_us - bar.began_us) / G_USEC_PER_SEC * (1 - done) / done;
        g_string_append(line, ", about ");
        append_rough_duration(line, (double)((int64_t)MIN(left_s, 1e9) + 1) * SECOND_MS);
        g_string_append(line, " left");
    }
    fputs(line->str, stderr);
}

/* Each run takes the memory that the last one freed. Giving it back in between costs as much as a short run.
 */
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    enum { LARGEST_KEPT_BLOCK = 32 << 20, MOST_KEPT = 256 << 20 };
    mallopt(M_MMAP_THRESHOLD, LARGEST_KEPT_BLOCK);
    mallopt(M_TRIM_THRESHOLD, MOST_KEPT);
#endif
}

bool studying_begin(Effort *effort, const char *threads_text, const char *things) {
    uint64_t threads = (uint64_t)MIN(omp_get_max_threads(), MAX_THREADS);
    if (!cli_count("--threads", threads_text, 1, MAX_THREADS, &threads)) return false;
    bool on_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    *effort = (Effort){.threads = (uint32_t)threads, .on_progress = on_terminal ? draw_bar : NULL};
    keep_freed_memory();
    bar.things = things;
    bar.began_us = g_get_monotonic_time();
    bar.next_us = bar.began_us + QUIET_START_US;
    return true;
}

static void note_interrupt(int number) {
    (void)number;
    interrupted = true;
}

void studying_catch_interrupt(Effort *effort) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    effort->stop = &interrupted;
}

void studying_end(void) {
    if (bar.shown) fputs(ERASE_LINE, stderr);
    bar.shown = false;
    if (!interrupted) signal(SIGINT, SIG_DFL);
}
