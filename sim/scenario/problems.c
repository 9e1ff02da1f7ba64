#include "scenario/problems.h"

void problems_add(Problems *problems, const Problem *problem) {
    if (problems->count == MAX_PROBLEMS) {
        problems->more = true;
        return;
    }
    Problem *copy = &problems->at[problems->count++];
    *copy = *problem;
    copy->file = g_strdup(problem->file);
    copy->text = g_strdup(problem->text);
    copy->message = g_strdup(problem->message);
    copy->hint = g_strdup(problem->hint);
}

void problems_blame_flag(Problems *problems, const char *setting, const char *flag) {
    for (Problem *problem = problems->at; problem < problems->at + problems->count; problem++) {
        if (problem->line || g_strcmp0(problem->text, setting) != 0) continue;
        g_free(problem->file);
        problem->file = g_strdup(flag);
    }
}

void problems_clear(Problems *problems) {
    for (uint32_t i = 0; i < problems->count; i++) {
        Problem *problem = &problems->at[i];
        g_free(problem->file);
        g_free(problem->text);
        g_free(problem->message);
        g_free(problem->hint);
    }
    problems->count = 0;
    problems->more = false;
}
