/* What the report's player shows at each scene, as the JSON that plots/report.js types and displays. Every
 * word and figure in it is final, so the page holds no rule. */
#pragma once

#include "output/show/picture.h"

typedef struct Player Player;

Player *player_new(void);
void player_free(Player *player);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Player, player_free)

/* Its context is a Player. */
Audience player_add_scene;

/* Fit to stand inside a <script> element. */
void append_player_json(GString *out, const Player *player, const Chronicle *chronicle,
                        const Picture *picture);

extern const char *const TONE_NAMES[];
