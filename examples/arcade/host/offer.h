#ifndef ARCADE_OFFER_H
#define ARCADE_OFFER_H

#include "game.h"

// Adds all that the graphs can reach to the game's world.
bool offer_host(game *it);

#endif
