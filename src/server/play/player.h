// The program that a session plays or is attached to, and its debugger.
#ifndef CY_SERVER_PLAY_PLAYER_H
#define CY_SERVER_PLAY_PLAYER_H

#include "server/workspace.h"

typedef struct cy_player cy_player;

// The config outlives it. NULL when out of memory.
cy_player *cy_player_create(cy_session *session, const cy_session_config *config, cy_workspace *workspace);
// Not from inside its graphs. A host's world must still be open.
void cy_player_destroy(cy_player *player);

// Takes in edits, ticks, and sends what is due. Gives the milliseconds until it is next wanted. From inside
// its own running graphs, it only sends.
int cy_player_poll(cy_player *player);

// How many values of that struct or enum, or objects of that class, are live. Negative unless it is playing.
int64_t cy_player_count_values(cy_player *player, const char *type_name);

#endif
