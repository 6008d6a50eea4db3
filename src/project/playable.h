// The function or event that somebody has asked to play.
#ifndef CY_PROJECT_PLAYABLE_H
#define CY_PROJECT_PLAYABLE_H

#include "types/class.h"

// NULL unless it has a graph. As in Unreal's editor, BeginPlay may stand for ReceiveBeginPlay, and so on.
const cy_function *cy_find_playable(const cy_class *cls, const char *name);

#endif
