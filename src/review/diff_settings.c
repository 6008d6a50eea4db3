// The properties of a node that bear on what it does, a Timeline's tracks among them.
#include "formats/json/writer.h"
#include "nodes/timeline.h"
#include "review/diff_work.h"
#include "review/words.h"

#include <string.h>

// How their keys start. These say how the node looks, or repeat what its target and its pins say.
static const char *const WITHOUT_MEANING[] = {
    "bColorCommentBubble",
    "bIsIntermediateNode",
    "CommentColor",
    "CommentDepth",
    "EnumEntries",
    "FontSize",
    "IndexPinType",
    "MoveMode",
    "NodeUpgradeMessage",
    "NumAdditionalInputs",
    "NumInputs",
    "NumOptionPins",
    "ResolvedWildcardType",
    "ShowPinForProperties",
    "TimelineGuid",
    "TimelineName",
};

// What a node does while it lacks the setting.
static const cy_property USUAL[] = {
    {"bAlt", "False"},           {"bAutoPlay", "False"},
    {"bCommand", "False"},       {"bControl", "False"},
    {"bHasDefaultPin", "True"},  {"bIsCaseSensitive", "False"},
    {"bIsPureCast", "False"},    {"bIsPureGet", "True"},
    {"bLoop", "False"},          {"bReturnByRefDesired", "True"},
    {"bShift", "False"},         {"bUseLastKeyframe", "False"},
    {"EnabledState", "Enabled"}, {"PlayRate", "1"},
    {"StartIndex", "0"},         {"TimelineLength", "5"},
};

static bool has_meaning(const cy_node *node, const cy_property *setting) {
    static const cy_node pasted = {.unreal_class = ""};
    if (node->cls == &cy_timeline_node && strstr(setting->key, "Track."))
        return true;
    for (size_t i = 0; i < CY_COUNT(WITHOUT_MEANING); i++)
        if (cy_starts_with(setting->key, WITHOUT_MEANING[i]))
            return false;
    if (node->target.name && cy_equal(setting->key, "OperationName"))
        return false;
    bool is_target = node->target.name && node->cls->targets_type && cy_equal(setting->key, "Enum");
    return !is_target && cy_json_is_setting(&pasted, setting);
}

static const char *value_of(const cy_property *setting, const char *key) {
    for (size_t i = 0; !setting && i < CY_COUNT(USUAL); i++)
        if (cy_equal(key, USUAL[i].key))
            return USUAL[i].value;
    return setting ? setting->value : NULL;
}

// Either may be NULL.
static void compare_setting(cy_diff_work *work, cy_difference what, const char *key,
                            const cy_property *before, const cy_property *after) {
    static const cy_type_ref curve = {CY_ARRAY_OF, {CY_KIND_STRUCT, "TimelineKey"}};
    const char *old = value_of(before, key), *new = value_of(after, key);
    if (!old || !new ||
        !cy_diff_same_value(work, CY_AFTER, cy_starts_with(key, "FloatTrack.") ? &curve : NULL, old, new))
        cy_diff_note(work, what, key, old ? old : "(none)", new ? new : "(none)");
}

// The first of each key is the one that counts.
static cy_table index_settings(cy_diff_work *work, const cy_node *node) {
    cy_table index = {0};
    CY_EACH (const cy_property, setting, node->properties)
        if (has_meaning(node, setting) && !cy_table_get(&index, cy_key_of(setting->key)))
            cy_table_put(&work->arena->heap, &index, cy_key_of(setting->key), setting);
    return index;
}

void cy_diff_settings(cy_diff_work *work, cy_difference what) {
    cy_table old = index_settings(work, what.before.node), new = index_settings(work, what.after.node);
    CY_EACH (const cy_property, setting, what.before.node->properties) {
        cy_key key = cy_key_of(setting->key);
        if (cy_table_get(&old, key) == setting && !cy_table_get(&new, key))
            compare_setting(work, what, setting->key, setting, NULL);
    }
    CY_EACH (const cy_property, setting, what.after.node->properties) {
        cy_key key = cy_key_of(setting->key);
        if (cy_table_get(&new, key) == setting)
            compare_setting(work, what, setting->key, cy_table_get(&old, key), setting);
    }
}

void cy_diff_list_settings(const cy_node *node, cy_text *list) {
    CY_EACH (const cy_property, setting, node->properties) {
        if (!has_meaning(node, setting))
            continue;
        cy_list_word(list, setting->key);
        cy_text_format(list, "=%s", setting->value);
    }
}
