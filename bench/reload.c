// usage: bench_reload FOLDER
// What a hot reload costs, beside a full load and beside a deep copy. It fills the folder with its own files.
#include "project/reload.h"
#include "library/library.h"
#include "timing.h"

enum { BLUEPRINTS = 200, USERS = 2, STEPS = 15, VALUES = 100000, ROUNDS = 11 };

static FILE *create(const char *folder, const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.bp.json", folder, name);
    FILE *file = fopen(path, "w");
    require(file, "write to the folder");
    return file;
}

// Odd versions have one more member, in front, so that every other one moves.
static void write_struct(const char *folder, int version) {
    FILE *file = create(folder, "Item");
    fprintf(
        file,
        "{\"cyanotype\": 1, \"struct\": \"Item\", \"members\": [%s"
        "{\"name\": \"Label\", \"type\": \"string\", \"default\": \"rope\"}, {\"name\": \"Count\", \"type\": \"int\"},"
        "{\"name\": \"At\", \"type\": \"Vector\"}, {\"name\": \"Slots\", \"type\": \"Array<int>\", \"default\": [1, 2]}]}",
        version % 2 ? "{\"name\": \"Weight\", \"type\": \"double\"}," : "");
    fclose(file);
}

// About fifty nodes, a small Blueprint.
static void write_blueprint(const char *folder, int number) {
    char name[32];
    snprintf(name, sizeof name, "BP_%d", number);
    FILE *file = create(folder, name);
    fprintf(
        file,
        "{\"cyanotype\": 1, \"class\": \"%s\", \"variables\": [{\"name\": \"Total\", \"type\": \"int\"},"
        "{\"name\": \"Items\", \"type\": \"Array<%s>\"}, {\"name\": \"Hand\", \"type\": \"%s\"}], \"graphs\": [{\"events\": \"Events\", \"nodes\": [\n"
        "{\"id\": \"hand\", \"node\": \"Get\", \"target\": \"Hand\"},\n"
        "{\"id\": \"start\", \"node\": \"Event\", \"target\": \"BeginPlay\", \"next\": {\"then\": \"set0\"}},\n",
        name, number < USERS ? "Item" : "int", number < USERS ? "Item" : "IntPoint");
    for (int i = 0; i < STEPS; i++)
        fprintf(
            file,
            "{\"id\": \"get%d\", \"node\": \"Get\", \"target\": \"Total\"},\n"
            "{\"id\": \"add%d\", \"node\": \"Call\", \"target\": \"Add_IntInt\", \"from\": {\"A\": \"get%d\", \"B\": \"hand.Hand.%s\"}},\n"
            "{\"id\": \"set%d\", \"node\": \"Set\", \"target\": \"Total\", \"from\": {\"Total\": \"add%d\"}, \"next\": {\"then\": \"set%d\"}},\n",
            i, i, i, number < USERS ? "Count" : "X", i, i, i + 1);
    fprintf(file, "{\"id\": \"set%d\", \"node\": \"Call\", \"target\": \"PrintString\"}]}]}\n", STEPS);
    fclose(file);
}

static cy_project *load(const char *folder) {
    cy_world *world = cy_world_create(&(cy_world_config){0});
    require(world && cy_library_register(world->registry), "make a world");
    cy_project *project = cy_project_create(world);
    require(project && cy_project_load(project, folder) &&
                cy_project_build(project, &(cy_compile_options){.optimise = true}),
            "load its files");
    return project;
}

static double time_reload(cy_project *project, const char *folder, int version) {
    write_struct(folder, version);
    double start = cpu_seconds();
    cy_reload_status status = cy_project_reload(project, (cy_reload_options){0});
    double seconds = cpu_seconds() - start;
    require(status == CY_RELOAD_DONE && cy_project_last_report(project)->recompiled.count == USERS, "reload");
    return seconds;
}

// Fills an object's array. A copy is timed with freeing it, since a reload also frees the old values.
static double fill_and_time_copy(cy_world *world) {
    cy_instance *self = cy_object_create(world, cy_registry_find_class(world->registry, "BP_0"));
    require(self, "spawn");
    const cy_field *items = cy_class_find_variable(self->cls, NULL, "Items");
    cy_array *array = cy_instance_variable(self, items), copy;
    require(cy_array_resize(&world->heap, items->type->item, array, VALUES), "fill the array");
    double start = cpu_seconds();
    require(cy_value_init_copy(&world->heap, items->type, &copy, array), "copy the array");
    cy_value_destroy(&world->heap, items->type, &copy);
    return cpu_seconds() - start;
}

int main(int argc, char **argv) {
    require(argc == 2, "start: it needs a folder for its files");
    for (int i = 0; i < BLUEPRINTS; i++)
        write_blueprint(argv[1], i);
    double loads[ROUNDS], reloads[ROUNDS], copies[ROUNDS], migrations[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        write_struct(argv[1], 0);
        double start = cpu_seconds();
        cy_project *project = load(argv[1]);
        loads[round] = cpu_seconds() - start;
        reloads[round] = time_reload(project, argv[1], 1);
        cy_world *world = project->world;
        copies[round] = fill_and_time_copy(world);
        migrations[round] = time_reload(project, argv[1], 2);
        cy_project_destroy(project);
        cy_world_destroy(world);
    }
    printf("A reload of %d Blueprints among %d costs %.1f%% of a full load.\n", USERS, BLUEPRINTS,
           100 * median(reloads, ROUNDS) / median(loads, ROUNDS));
    printf("A reload that migrates %d values costs %.2f deep copies of them.\n", VALUES,
           median(migrations, ROUNDS) / median(copies, ROUNDS));
    return 0;
}
