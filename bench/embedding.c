// What crossing the C API costs, beside Lua 5.4's: calls each way, ticks, and memory for each object.
#include "timing.h"

#include <cyanotype/cyanotype.h>
#include <lauxlib.h>
#include <lua.h>

#include <string.h>

enum { CALLS = 2000000, OBJECTS = 100000, TICKS = 20, ROUNDS = 7 };

static const char *const GRAPHS[][2] = {
    {"BP_Calls.bp.json",
     "{'cyanotype': 1, 'class': 'BP_Calls', 'graphs': ["
     "{'function': 'Add', 'inputs': [{'name': 'A', 'type': 'int'}, {'name': 'B', 'type': 'int'}],"
     " 'outputs': [{'name': 'Sum', 'type': 'int'}], 'nodes': ["
     "{'id': 'in', 'node': 'Entry', 'next': {'then': 'out'}},"
     "{'id': 'add', 'node': 'Call', 'target': 'Add_IntInt', 'from': {'A': 'in.A', 'B': 'in.B'}},"
     "{'id': 'out', 'node': 'Return', 'from': {'Sum': 'add'}}]},"
     "{'function': 'CallOut', 'inputs': [{'name': 'N', 'type': 'int'}],"
     " 'outputs': [{'name': 'Sum', 'type': 'int'}], 'locals': [{'name': 'Total', 'type': 'int'}], 'nodes': ["
     "{'id': 'in', 'node': 'Entry', 'next': {'then': 'loop'}},"
     "{'id': 'loop', 'node': 'ForLoop', 'values': {'FirstIndex': 1}, 'from': {'LastIndex': 'in.N'},"
     " 'next': {'LoopBody': 'set', 'Completed': 'out'}},"
     "{'id': 'total', 'node': 'Get', 'target': 'Total'},"
     "{'id': 'add', 'node': 'Call', 'target': 'HostAdd', 'from': {'A': 'total'}, 'values': {'B': 1}},"
     "{'id': 'set', 'node': 'Set', 'target': 'Total', 'from': {'Total': 'add'}},"
     "{'id': 'out', 'node': 'Return', 'from': {'Sum': 'total'}}]}]}"},
    {"BP_Mover.bp.json",
     "{'cyanotype': 1, 'class': 'BP_Mover', 'variables': [{'name': 'X', 'type': 'double'},"
     "{'name': 'Speed', 'type': 'double', 'default': 2}], 'graphs': [{'events': 'Events', 'nodes': ["
     "{'id': 'tick', 'node': 'Event', 'target': 'Tick', 'next': {'then': 'move'}},"
     "{'id': 'next', 'node': 'MathExpression', 'settings': {'Expression': 'X + Speed * dt'},"
     " 'from': {'dt': 'tick.DeltaSeconds'}},"
     "{'id': 'move', 'node': 'Set', 'target': 'X', 'from': {'X': 'next'}}]}]}"},
    {"BP_Sleeper.bp.json",
     "{'cyanotype': 1, 'class': 'BP_Sleeper', 'graphs': [{'events': 'Events', 'nodes': ["
     "{'id': 'start', 'node': 'Event', 'target': 'BeginPlay', 'next': {'then': 'wait'}},"
     "{'id': 'wait', 'node': 'Call', 'target': 'Delay', 'values': {'Duration': 1e9}, 'next': {'then': 'say'}},"
     "{'id': 'say', 'node': 'Call', 'target': 'PrintString'}]}]}"},
};

// A mover's variables: X, Speed and the Tags that every Actor has. Then its graph state: DeltaSeconds.
enum { MOVER_BYTES = 8 + 8 + 16 + 8 };

static const char SCRIPT[] = "function add(a, b) return a + b end\n"
                             "function call_out(n)\n"
                             "  local add, total = host_add, 0\n"
                             "  for _ = 1, n do total = add(total, 1) end\n"
                             "  return total\n"
                             "end\n"
                             "function tick(self, dt) self.x = self.x + self.speed * dt end\n"
                             "movers = {}\n"
                             "function spawn(n) for i = 1, n do movers[i] = {x = 0.0, speed = 2.0} end end\n"
                             "function tick_all(dt)\n"
                             "  local movers, tick = movers, tick\n"
                             "  for i = 1, #movers do tick(movers[i], dt) end\n"
                             "end\n";

static void *count_memory(void *used, void *block, size_t old_size, size_t new_size) {
    *(size_t *)used += new_size - old_size;
    if (new_size)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static void add_for_graphs(cy_call *call, void *user) {
    (void)user;
    cy_output(call, 0, cy_from_int(cy_input(call, 0).as.integer + cy_input(call, 1).as.integer));
}

static int add_for_lua(lua_State *lua) {
    lua_pushinteger(lua, lua_tointeger(lua, 1) + lua_tointeger(lua, 2));
    return 1;
}

static cy_world *open_world(size_t *used) {
    cy_config config = CY_CONFIG;
    config.user = used;
    config.reallocate = count_memory;
    config.max_loops = 2 * (int64_t)CALLS;
    cy_world *world = cy_open(&config);
    require(world && cy_add_function(world, "pure Bench.HostAdd(int A, int B) -> int", add_for_graphs,
                                     NULL) == CY_OK,
            "make a world");
    for (size_t i = 0; i < sizeof GRAPHS / sizeof *GRAPHS; i++) {
        char text[2048];
        snprintf(text, sizeof text, "%s", GRAPHS[i][1]);
        for (char *quote = text; (quote = strchr(quote, '\''));)
            *quote = '"';
        require(cy_load_memory(world, GRAPHS[i][0], text, strlen(text)) == CY_OK, "load a graph");
    }
    require(cy_reload(world, 0) == CY_OK, "compile its graphs");
    return world;
}

static cy_object spawn_many(cy_world *world, const char *class_name, int count) {
    cy_object last = 0;
    for (int i = 0; i < count; i++) {
        last = cy_spawn(world, class_name);
        require(last, "spawn");
    }
    return last;
}

typedef struct peers {
    cy_world *world;
    cy_object caller;
    lua_State *lua;
} peers;

static void graphs_called(const peers *in) {
    cy_handle add = cy_find(in->world, "BP_Calls", "Add");
    int64_t total = 0;
    for (int i = 0; i < CALLS; i++) {
        cy_value inputs[] = {cy_from_int(total), cy_from_int(1)}, sum;
        cy_send(in->world, in->caller, add, inputs, 2, &sum, 1);
        total = sum.as.integer;
    }
    require(total == CALLS, "call a graph");
}

// Protected, as cy_send is, and with the function looked up once.
static void lua_called(const peers *in) {
    lua_getglobal(in->lua, "add");
    lua_Integer total = 0;
    for (int i = 0; i < CALLS; i++) {
        lua_pushvalue(in->lua, 1);
        lua_pushinteger(in->lua, total);
        lua_pushinteger(in->lua, 1);
        lua_pcall(in->lua, 2, 1, 0);
        total = lua_tointeger(in->lua, -1);
        lua_pop(in->lua, 1);
    }
    lua_settop(in->lua, 0);
    require(total == CALLS, "call Lua");
}

static void graphs_calling(const peers *in) {
    cy_value count = cy_from_int(CALLS), total = cy_from_int(0);
    cy_send(in->world, in->caller, cy_find(in->world, "BP_Calls", "CallOut"), &count, 1, &total, 1);
    require(total.as.integer == CALLS, "be called from a graph");
}

static void lua_calling(const peers *in) {
    lua_getglobal(in->lua, "call_out");
    lua_pushinteger(in->lua, CALLS);
    require(lua_pcall(in->lua, 1, 1, 0) == LUA_OK && lua_tointeger(in->lua, -1) == CALLS,
            "be called from Lua");
    lua_settop(in->lua, 0);
}

static void graphs_ticking(const peers *in) {
    for (int i = 0; i < TICKS; i++)
        require(cy_tick(in->world, 0.25) == CY_OK, "tick");
}

// The engine calls each object, so that one that fails does not hold up the rest, as in cy_tick.
static void lua_ticked(const peers *in) {
    lua_getglobal(in->lua, "tick");
    lua_getglobal(in->lua, "movers");
    for (int i = 0; i < TICKS * OBJECTS; i++) {
        lua_pushvalue(in->lua, 1);
        lua_rawgeti(in->lua, 2, i % OBJECTS + 1);
        lua_pushnumber(in->lua, 0.25);
        require(lua_pcall(in->lua, 2, 0, 0) == LUA_OK, "tick in Lua");
    }
    lua_settop(in->lua, 0);
}

static void lua_ticking_itself(const peers *in) {
    for (int i = 0; i < TICKS; i++)
        require(luaL_dostring(in->lua, "tick_all(0.25)") == LUA_OK, "tick in Lua");
}

static void many_short_ticks(const peers *in) {
    for (int i = 0; i < CALLS / 4; i++)
        require(cy_tick(in->world, 0.25) == CY_OK, "tick");
}

typedef void workload(const peers *in);

// The first's time over the second's. They take turns.
static double ratio(workload *first, const peers *first_in, workload *second, const peers *second_in) {
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_seconds();
        first(first_in);
        double middle = cpu_seconds();
        second(second_in);
        ratios[round] = (middle - start) / (cpu_seconds() - middle);
    }
    return median(ratios, ROUNDS);
}

static void compare_with_lua(void) {
    size_t used = 0;
    peers in = {.world = open_world(&used), .lua = luaL_newstate()};
    in.caller = spawn_many(in.world, "BP_Calls", 1);
    lua_register(in.lua, "host_add", add_for_lua);
    require(luaL_dostring(in.lua, SCRIPT) == LUA_OK, "load its script");
    printf("A call from C takes %.2f of Lua's time.\n", ratio(graphs_called, &in, lua_called, &in));
    printf("A call to C takes %.2f of Lua's time.\n", ratio(graphs_calling, &in, lua_calling, &in));

    size_t before = used;
    cy_object last = spawn_many(in.world, "BP_Mover", OBJECTS);
    printf("A ticking Actor takes %.0f bytes beyond its variables and graph state.\n",
           (double)(used - before) / OBJECTS - MOVER_BYTES);
    lua_getglobal(in.lua, "spawn");
    lua_pushinteger(in.lua, OBJECTS);
    require(lua_pcall(in.lua, 1, 0, 0) == LUA_OK, "spawn in Lua");
    printf("%d objects tick %.2f times as fast as Lua's, called from C,\n", OBJECTS,
           ratio(lua_ticked, &in, graphs_ticking, &in));
    printf("and %.2f times as fast as a loop within Lua.\n",
           ratio(lua_ticking_itself, &in, graphs_ticking, &in));
    require(cy_get(in.world, last, cy_find(in.world, "BP_Mover", "X")).as.real == 2 * ROUNDS * TICKS * 0.5,
            "move its objects");
    lua_close(in.lua);
    cy_close(in.world);
}

static void compare_waiting(void) {
    size_t used = 0;
    peers many = {.world = open_world(&used)}, one = {.world = open_world(&used)};
    spawn_many(many.world, "BP_Sleeper", OBJECTS);
    spawn_many(one.world, "BP_Sleeper", 1);
    printf("A tick with %d objects waiting costs %.2f of a tick with one.\n", OBJECTS,
           ratio(many_short_ticks, &many, many_short_ticks, &one));
    cy_close(many.world);
    cy_close(one.world);
}

int main(void) {
    compare_with_lua();
    compare_waiting();
    return 0;
}
