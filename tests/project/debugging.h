// What the debugger's tests share: a program with a bit of everything, and a host that follows a script.
#ifndef CY_TESTS_PROJECT_DEBUGGING_H
#define CY_TESTS_PROJECT_DEBUGGING_H

#include "embed/hosting.h"

#include <cyanotype/debug.h>

#define FILE_NAME "BP_Test.bp.json"
#define EVENT(name, next) \
    "{'id':'" name "','node':'CustomEvent','target':'" name "','next':{'then':'" next "'}},"
#define SAY_THEN(id, next)                                                          \
    "{'id':'" id "','node':'Call','target':'PrintString','values':{'InString':'" id \
    "'},'next':{'then':'" next "'}},"

// clang-format off
static const char LIBRARY[] =
    "{'cyanotype':1,'library':'Macros','graphs':[{'macro':'Greet',"
    "'inputs':[{'name':'In','type':'exec'},{'name':'Word','type':'string'}],'outputs':[{'name':'Out','type':'exec'}],"
    "'nodes':[{'id':'in','node':'Entry','next':{'In':'greet'}},"
    "{'id':'greet','node':'Call','target':'PrintString','from':{'InString':'in.Word'},'next':{'then':'out'}},"
    "{'id':'out','node':'Return'}]}]}";

static const char PROGRAM[] =
    "{'cyanotype':1,'class':'BP_Test','dispatchers':[{'name':'Fired'}],'variables':["
    "{'name':'Count','type':'int','default':20},{'name':'Where','type':'Vector','default':'(X=1,Y=2,Z=3)'},"
    "{'name':'Words','type':'Array<string>','default':['x','y']},{'name':'Other','type':'BP_Test'}],"
    "'graphs':[{'events':'EventGraph','nodes':["
    EVENT("Go", "order")
    "{'id':'order','node':'Sequence','next':{'then_0':'twice','then_1':'hello'}},"
    "{'id':'count','node':'Get','target':'Count'},"
    "{'id':'plus','node':'Call','target':'Add_IntInt','from':{'A':'count'},'values':{'B':1}},"
    "{'id':'twice','node':'Call','target':'Twice','from':{'N':'plus'},'next':{'then':'set'}},"
    "{'id':'set','node':'Set','target':'Count','from':{'Count':'twice.Result'}},"
    "{'id':'hello','node':'Macro','owner':'Macros','target':'Greet','values':{'Word':'hello'},'next':{'Out':'bye'}},"
    "{'id':'bye','node':'Macro','owner':'Macros','target':'Greet','values':{'Word':'bye'}},"

    EVENT("Each", "each")
    "{'id':'words','node':'Get','target':'Words'},"
    "{'id':'each','node':'ForEachLoop','from':{'Array':'words'},'next':{'LoopBody':'word','Completed':'box'}},"
    "{'id':'word','node':'Call','target':'PrintString','from':{'InString':'each.Array Element'}},"
    "{'id':'box','node':'Collapsed','graph':{'name':'Box','inputs':[{'name':'In','type':'exec'}],'nodes':["
    "{'id':'in','node':'Entry','next':{'In':'if'}},{'id':'if','node':'Branch','values':{'Condition':false}}]}},"

    EVENT("Raise", "bind")
    "{'id':'bind','node':'Bind','target':'Fired','from':{'Delegate':'Hear.OutputDelegate'},'next':{'then':'raise'}},"
    "{'id':'raise','node':'CallDispatcher','target':'Fired','next':{'then':'raised'}},"
    SAY("raised", "raised") ","
    EVENT("Hear", "heard") SAY("heard", "heard") ","

    EVENT("Later", "steps")
    "{'id':'steps','node':'Sequence','next':{'then_0':'wait','then_1':'last'}},"
    "{'id':'wait','node':'Wait','values':{'Duration':2},'next':{'then':'woke'}},"
    SAY("woke", "woke") "," SAY("last", "last") ","

    EVENT("Spin", "spin")
    "{'id':'spin','node':'WhileLoop','values':{'Condition':true}}]},"

    "{'function':'Twice','inputs':[{'name':'N','type':'int'}],'outputs':[{'name':'Result','type':'int'}],"
    "'locals':[{'name':'Note','type':'string','default':'noted'}],'nodes':["
    "{'id':'entry','node':'Entry','next':{'then':'return'}},"
    "{'id':'times','node':'Call','target':'Multiply_IntInt','from':{'A':'entry.N'},'values':{'B':2}},"
    "{'id':'return','node':'Return','from':{'Result':'times'}}]}]}";
// clang-format on

typedef struct session {
    game g; // First, for the callbacks of both
    cy_debugger *debugger;
    cy_object object;
    const char *script; // What to do at each pause: over, into, up (out), stop. After that, continue.
    void (*inspect)(struct session *s);
    char stops[ROOM], seen[ROOM], traced[ROOM];
    cy_pause pause;
    bool pauses_when_polled;
} session;

static inline cy_debug_action follow_script(void *user, cy_debugger *debugger, const cy_pause *pause) {
    (void)debugger;
    session *s = user;
    s->pause = *pause;
    append(s->stops, pause->place.node);
    if (pause->problem)
        append(s->stops, pause->problem);
    if (s->inspect)
        s->inspect(s);
    switch (s->script && *s->script ? *s->script++ : 'c') {
    case 'o': return CY_DEBUG_STEP_OVER;
    case 'i': return CY_DEBUG_STEP_INTO;
    case 'u': return CY_DEBUG_STEP_OUT;
    case 's': return CY_DEBUG_STOP;
    default: return CY_DEBUG_CONTINUE;
    }
}

static inline void pause_if_wanted(void *user, cy_debugger *debugger) {
    if (((session *)user)->pauses_when_polled)
        cy_debug_pause(debugger);
}

static inline void append_site(char *text, const cy_debug_site *site) {
    char name[128];
    (void)snprintf(name, sizeof name, "%s%s%s", site->place.node, site->output ? "." : "",
                   site->output ? site->output : "");
    append(text, name);
}

static inline void keep_trace(void *user, const cy_debug_site *site, cy_object object) {
    (void)object;
    append_site(((session *)user)->traced, site);
}

static inline cy_debugger *attach(session *s) {
    cy_debug_config config = CY_DEBUG_CONFIG;
    config.user = s;
    config.paused = follow_script;
    config.poll = pause_if_wanted;
    config.trace = keep_trace;
    return s->debugger = cy_debug_attach(s->g.world, &config);
}

static inline void load_program(session *s) {
    *s = (session){0};
    start(&s->g);
    assert_ok(&s->g, load_json(&s->g, "Macros.bp.json", LIBRARY));
    assert_ok(&s->g, load_json(&s->g, FILE_NAME, PROGRAM));
    s->object = spawn(&s->g);
}

static inline void begin(session *s) {
    load_program(s);
    assert_ok(&s->g, attach(s) ? CY_OK : CY_INVALID);
}

static inline cy_debug_place in_graph(const char *graph, const char *node) {
    return (cy_debug_place){strcmp(graph, "Greet") ? FILE_NAME : "Macros.bp.json", graph, node};
}

static inline cy_status break_at(session *s, const char *graph, const char *node, const char *condition) {
    return cy_debug_set_breakpoint(s->debugger, &(cy_breakpoint){in_graph(graph, node), condition});
}

// Gives the nodes at which it paused.
static inline const char *play(session *s, const char *event, const char *script) {
    s->script = script;
    *s->stops = *s->seen = *s->traced = *s->g.printed = 0;
    assert_ok(&s->g, fire(&s->g, s->object, event));
    return s->stops;
}

static inline void append_values(char *text, const cy_debug_value *values, size_t count) {
    char line[256];
    for (size_t i = 0; i < count; i++) {
        (void)snprintf(line, sizeof line, "%s:%s=%s", values[i].name, values[i].type, values[i].value);
        append(text, line);
    }
}

static inline void describe_stack(session *s) {
    const cy_debug_frame *frames;
    size_t count = cy_debug_stack(s->debugger, &frames);
    for (size_t i = 0; i < count; i++) {
        char line[256];
        (void)snprintf(line, sizeof line, "[%s@%s/%s", frames[i].function, frames[i].place.graph,
                       frames[i].place.node);
        append(s->seen, line);
        assert_true(frames[i].object == s->object);
        append_values(s->seen, frames[i].locals, frames[i].local_count);
        for (size_t k = 0; k < frames[i].pending_count; k++) {
            append(s->seen, "then");
            append(s->seen, frames[i].pending[k].node);
        }
    }
}

// `pin` starts with > for an output.
static inline const char *value_of(session *s, const char *graph, const char *node, const char *pin,
                                   size_t frame) {
    cy_debug_pin wanted = {in_graph(graph, node), pin + (*pin == '>'), *pin == '>'};
    const char *value = cy_debug_pin_value(s->debugger, &wanted, frame, s->object);
    return value ? value : "(none)";
}

#endif
