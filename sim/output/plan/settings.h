/* The params and hub keys that flags gave a point, as JSON and CSV list them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* From "NAME=VALUE" items, which may be NULL and must outlive it: names to values. It is in the order of the
 * names, so that it does not matter which flags made a point. A hub key's letter case does not count. */
GTree *settings_by_name(const char *const *items, bool of_hub);

#define FOR_EACH_SETTING(node, settings)                                                                     \
    for (GTreeNode * (node) = g_tree_node_first(settings); node; (node) = g_tree_node_next(node))

/* Whether a value can stand in JSON or CSV as it is. */
bool setting_is_number(const char *value);
