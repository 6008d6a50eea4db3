// The examples that an empty folder offers.
#include "formats/json/strings.h"
#include "server/calls.h"

static const unsigned char door[] = {
#include "door.t3d.inc"
};
static const unsigned char level[] = {
#include "BP_Level.bp.json.inc"
};
static const unsigned char hero[] = {
#include "BP_Hero.bp.json.inc"
};
static const unsigned char stats[] = {
#include "Stats.bp.json.inc"
};
static const unsigned char guard[] = {
#include "BP_Guard.bp.json.inc"
};
static const unsigned char estance[] = {
#include "EStance.bp.json.inc"
};
static const unsigned char player[] = {
#include "BP_Player.bp.json.inc"
};
static const unsigned char quest[] = {
#include "BP_Quest.bp.json.inc"
};
static const unsigned char swing[] = {
#include "BP_Swing.bp.json.inc"
};

typedef struct example_file {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} example_file;

typedef struct example {
    const char *name, *description;
    example_file files[2]; // The first is the one to open
} example;

static const example examples[] = {
    {"Door", "A door that opens and closes, as Unreal text", {{"door.t3d", door, sizeof door}}},
    {"Level", "A Sequence whose steps wait for one another", {{"BP_Level.bp.json", level, sizeof level}}},
    {"Hero",
     "A character whose stats are a struct",
     {{"BP_Hero.bp.json", hero, sizeof hero}, {"Stats.bp.json", stats, sizeof stats}}},
    {"Guard",
     "A fighter that switches on an enum",
     {{"BP_Guard.bp.json", guard, sizeof guard}, {"EStance.bp.json", estance, sizeof estance}}},
    {"Quest",
     "Two Blueprints that work together",
     {{"BP_Player.bp.json", player, sizeof player}, {"BP_Quest.bp.json", quest, sizeof quest}}},
    {"Swing", "An animation played over time", {{"BP_Swing.bp.json", swing, sizeof swing}}},
};

json_t *cy_list_examples(cy_request *request) {
    (void)request;
    json_t *list = json_array();
    for (size_t i = 0; i < CY_COUNT(examples); i++)
        list = cy_appended(
            list, json_pack("{ss ss}", "name", examples[i].name, "description", examples[i].description));
    return list;
}

static json_t *add_files(cy_request *request, const example *chosen) {
    for (size_t i = 0; i < CY_COUNT(chosen->files) && chosen->files[i].name; i++) {
        const example_file *file = &chosen->files[i];
        if (!cy_add_file(request, file->name, (const char *)file->bytes, file->size))
            return NULL;
    }
    return cy_file_result(cy_folder_find(request->workspace, chosen->files[0].name));
}

json_t *cy_add_example(cy_request *request) {
    const char *name = cy_param_string(request, "name");
    for (size_t i = 0; i < CY_COUNT(examples); i++)
        if (cy_equal_folded(examples[i].name, name))
            return add_files(request, &examples[i]);
    return cy_decline(request, "there is no example %s", name);
}
