// What the functions of Unreal's libraries are called on a node and in the palette.
#include "graph/wording.h"

#include <string.h>

typedef struct entry {
    const char *name;
    cy_wording wording;
} entry;

static const entry OPERATORS[] = {
    {"Add", {"Add", "+"}},
    {"Subtract", {"Subtract", "−"}},
    {"Multiply", {"Multiply", "×"}},
    {"Divide", {"Divide", "÷"}},
    {"Percent", {"Modulo", "%"}},
    {"EqualEqual", {"Equal", "=="}},
    {"Equal", {"Equal", "=="}},
    {"NotEqual", {"Not Equal", "!="}},
    {"EqualExactly", {"Equal Exactly", "==="}},
    {"NotEqualExactly", {"Not Equal Exactly", "!=="}},
    {"Less", {"Less", "<"}},
    {"LessEqual", {"Less Equal", "<="}},
    {"Greater", {"Greater", ">"}},
    {"GreaterEqual", {"Greater Equal", ">="}},
    {"And", {"Bitwise AND", "&"}},
    {"Or", {"Bitwise OR", "|"}},
    {"Xor", {"Bitwise XOR", "^"}},
};

// Those that no rule below gets right.
static const entry FUNCTIONS[] = {
    {"BooleanAND", {"AND Boolean", "AND"}},
    {"BooleanOR", {"OR Boolean", "OR"}},
    {"BooleanNAND", {"NAND Boolean", "NAND"}},
    {"BooleanNOR", {"NOR Boolean", "NOR"}},
    {"BooleanXOR", {"XOR Boolean", "XOR"}},
    {"Not_PreBool", {"NOT Boolean", "NOT"}},
    {"Not_Int", {"Bitwise NOT", "~"}},
    {"Not_Int64", {"Bitwise NOT (Integer64)", "~"}},
    {"Abs", {"Absolute (Float)", "ABS"}},
    {"Abs_Int", {"Absolute (Integer)", "ABS"}},
    {"Abs_Int64", {"Absolute (Integer64)", "ABS"}},
    {"Min", {"Min (Integer)", "MIN"}},
    {"Max", {"Max (Integer)", "MAX"}},
    {"FMin", {"Min (Float)", "MIN"}},
    {"FMax", {"Max (Float)", "MAX"}},
    {"BMin", {"Min (Byte)", "MIN"}},
    {"BMax", {"Max (Byte)", "MAX"}},
    {"Sqrt", {"Sqrt", "SQRT"}},
    {"Square", {"Square", "^2"}},
    {"GetPI", {"Get PI", "PI"}},
    {"GetTAU", {"Get TAU", "TAU"}},
    {"Sin", {"Sin (Radians)", "SIN"}},
    {"Cos", {"Cos (Radians)", "COS"}},
    {"Tan", {"Tan (Radians)", "TAN"}},
    {"DegSin", {"Sin (Degrees)", "SINd"}},
    {"DegCos", {"Cos (Degrees)", "COSd"}},
    {"DegTan", {"Tan (Degrees)", "TANd"}},
    {"DegreesToRadians", {"Degrees To Radians", "D2R"}},
    {"RadiansToDegrees", {"Radians To Degrees", "R2D"}},
    {"Dot_VectorVector", {"Dot Product", "dot"}},
    {"Cross_VectorVector", {"Cross Product", "cross"}},
    {"Clamp", {"Clamp (Integer)"}},
    {"FClamp", {"Clamp (Float)"}},
    {"Wrap", {"Wrap (Integer)"}},
    {"FWrap", {"Wrap (Float)"}},
    {"FTrunc", {"Truncate"}},
    {"FFloor", {"Floor"}},
    {"FCeil", {"Ceil"}},
    {"FMod", {"Division (Whole and Remainder)"}},
    {"MultiplyMultiply_FloatFloat", {"Power"}},
    {"VSize", {"Vector Length"}},
    {"VSizeSquared", {"Vector Length Squared"}},
    {"VSizeXY", {"Vector Length XY"}},
    {"VSize2D", {"Vector2D Length"}},
    {"Normal", {"Normalize"}},
    {"VLerp", {"Lerp (Vector)"}},
    {"RLerp", {"Lerp (Rotator)"}},
    {"TLerp", {"Lerp (Transform)"}},
    {"FInterpTo", {"FInterp To"}},
    {"VInterpTo", {"VInterp To"}},
    {"RInterpTo", {"RInterp To"}},
    {"TInterpTo", {"TInterp To"}},
    {"CInterpTo", {"CInterp To"}},
    {"ComposeRotators", {"Combine Rotators"}},
    {"NormalizedDeltaRotator", {"Delta (Rotator)"}},
    {"GreaterGreater_VectorRotator", {"Rotate Vector"}},
    {"LessLess_VectorRotator", {"Unrotate Vector"}},
    {"Conv_VectorToRotator", {"Rotation From X Vector"}},
    {"Conv_RotatorToVector", {"Get Rotation X Vector"}},
    {"Concat_StrStr", {"Append"}},
    {"Len", {"Len", "LEN"}},
    {"EqualEqual_StrStr", {"Equal Exactly (String)", "==="}},
    {"NotEqual_StrStr", {"Not Equal Exactly (String)", "!=="}},
    {"EqualEqual_StriStri", {"Equal, Case Insensitive (String)", "=="}},
    {"NotEqual_StriStri", {"Not Equal, Case Insensitive (String)", "!="}},
    {"EqualEqual_IgnoreCase_TextText", {"Equal, Case Insensitive (Text)", "=="}},
    {"NotEqual_IgnoreCase_TextText", {"Not Equal, Case Insensitive (Text)", "!="}},
    {"GetTransform", {"Get Actor Transform"}},
    {"GetObjectClass", {"Get Class"}},
    {"K2_TeleportTo", {"Teleport"}},
    {"K2_SetTimer", {"Set Timer by Function Name"}},
    {"K2_SetTimerDelegate", {"Set Timer by Event"}},
    {"K2_ClearTimer", {"Clear Timer by Function Name"}},
    {"K2_ClearTimerHandle", {"Clear Timer by Handle"}},
    {"K2_ClearAndInvalidateTimerHandle", {"Clear and Invalidate Timer by Handle"}},
    {"Array_Add", {"Add", "ADD"}},
    {"Array_AddUnique", {"Add Unique", "ADDUNIQUE"}},
    {"Array_Append", {"Append Array", "APPEND"}},
    {"Array_Get", {"Get", "GET"}},
    {"Array_Set", {"Set Array Elem"}},
    {"Array_Remove", {"Remove Index", "REMOVE INDEX"}},
    {"Array_RemoveItem", {"Remove Item", "REMOVE"}},
    {"Array_Find", {"Find Item", "FIND"}},
    {"Array_Contains", {"Contains Item", "CONTAINS"}},
    {"Array_Identical", {"Identical", "=="}},
};

static cy_wording look_up(const entry *entries, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (cy_equal_folded(entries[i].name, name))
            return entries[i].wording;
    return (cy_wording){0};
}

cy_wording cy_operator_wording(const char *name) {
    return look_up(OPERATORS, CY_COUNT(OPERATORS), name);
}

// Of "IntInt", Integer.
static const char *type_word(cy_arena *arena, const char *chars, size_t length) {
    static const entry words[] = {{"Int", {"Integer"}},
                                  {"Int64", {"Integer64"}},
                                  {"Double", {"Float"}},
                                  {"Bool", {"Boolean"}},
                                  {"Str", {"String"}}};
    if (length % 2 == 0 && !memcmp(chars, chars + length / 2, length / 2))
        length /= 2;
    const char *name = cy_arena_chars(arena, chars, length);
    const char *word = look_up(words, CY_COUNT(words), name).title;
    return word ? word : cy_friendly_name(arena, name);
}

static const char *in_capitals(cy_arena *arena, const char *words) {
    cy_text text = {.heap = &arena->heap};
    for (; *words; words++)
        cy_text_add_char(&text, cy_capital(*words));
    return cy_text_string(&text);
}

static bool is_among(const char *name, const char *const *names) {
    while (*names && !cy_equal(*names, name))
        names++;
    return *names != NULL;
}

// A name of the form Head_Tail.
static cy_wording word_pair(cy_arena *arena, const char *head, const char *tail,
                            const cy_function *function) {
    static const char *const containers[] = {"Array", "Map", "Set", NULL};
    static const char *const structs[] = {"Vector", "Vector2D",    "Vector4",  "Quat",
                                          "Matrix", "LinearColor", "IntPoint", NULL};
    const char *to = strstr(tail, "To"), *types = type_word(arena, tail, strlen(tail));
    cy_wording operation = cy_operator_wording(head);
    if (operation.title && function && function->input_count >= 2 &&
        function->parameters[0].type != function->parameters[1].type)
        types = cy_phrase(arena, "%s, %s", cy_friendly_name(arena, function->parameters[0].type->name),
                          cy_friendly_name(arena, function->parameters[1].type->name));
    if (operation.title)
        return (cy_wording){cy_phrase(arena, "%s (%s)", operation.title, types), operation.symbol};
    if (cy_equal(head, "Conv") && to)
        return (cy_wording){cy_phrase(arena, "To %s (%s)", type_word(arena, to + 2, strlen(to + 2)),
                                      type_word(arena, tail, (size_t)(to - tail))),
                            !function || function->input_count == 1 ? "•" : NULL};
    if (is_among(head, containers)) {
        const char *title = cy_friendly_name(arena, tail);
        bool is_compact =
            !function || function->parameter_count - function->input_count < 2 || cy_equal(tail, "Find");
        return (cy_wording){title, is_compact ? in_capitals(arena, title) : NULL};
    }
    if (is_among(head, structs))
        return (cy_wording){
            cy_phrase(arena, "%s (%s)", cy_friendly_name(arena, tail), cy_friendly_name(arena, head))};
    return (cy_wording){cy_phrase(arena, "%s (%s)", cy_friendly_name(arena, head), types)};
}

cy_wording cy_library_wording(cy_arena *arena, const char *name, const cy_function *function) {
    cy_wording listed = look_up(FUNCTIONS, CY_COUNT(FUNCTIONS), name);
    if (listed.title)
        return listed;
    if (cy_starts_with(name, "K2_") || cy_starts_with(name, "BP_"))
        name += strlen("K2_");
    const char *bar = strchr(name, '_');
    if (!bar || bar == name || !bar[1])
        return (cy_wording){cy_friendly_name(arena, name)};
    return word_pair(arena, cy_phrase(arena, "%.*s", (int)(bar - name), name), bar + 1, function);
}
