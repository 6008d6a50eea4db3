/* The benchmark workloads in plain C: `peers NAME N` prints the checksum. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int health, score, state;
} Actor;
typedef struct {
    double x, y, z;
} Vector;

static void *checked(void *memory) {
    if (!memory)
        abort();
    return memory;
}

static void damage(Actor *self, int amount) {
    self->health -= amount;
    if (self->health <= 0) {
        self->health = 100;
        self->score++;
    }
}

static int gameplay(int n) {
    Actor self = {100, 0, 0};
    int seed = 1;
    for (int frame = 0; frame < n; frame++) {
        seed = (seed * 75 + 74) % 65537;
        switch (self.state) {
        case 0:
            if (seed % 4 == 0)
                self.state = 1;
            break;
        case 1:
            damage(&self, seed % 16);
            if (self.health < 30)
                self.state = 2;
            break;
        case 2:
            self.health = self.health + 7 < 100 ? self.health + 7 : 100;
            if (self.health > 80)
                self.state = 0;
            break;
        }
        if (frame % 64 == 0)
            self.score = (self.score * 3 + self.health) % 1000003;
    }
    return self.score;
}

static int fib(int n) {
    return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

static int mandelbrot(int n) {
    int total = 0;
    for (int row = 0; row < n; row++) {
        double ci = row * 2.0 / n - 1.0;
        for (int column = 0; column < n; column++) {
            double cr = column * 2.0 / n - 1.5, zr = 0, zi = 0;
            int steps = 0;
            for (; steps < 50 && zr * zr + zi * zi <= 4.0; steps++) {
                double next = zr * zr - zi * zi + cr;
                zi = 2.0 * zr * zi + ci;
                zr = next;
            }
            total += steps;
        }
    }
    return total;
}

static int sieve(int n) {
    int count = 0;
    for (int round = 0; round < n; round++) {
        bool *crossed = checked(calloc(20000, sizeof *crossed));
        for (int candidate = 2; candidate < 20000; candidate++) {
            if (crossed[candidate])
                continue;
            count++;
            for (int multiple = 2 * candidate; multiple < 20000; multiple += candidate)
                crossed[multiple] = true;
        }
        free(crossed);
    }
    return count;
}

static int sort(int n) {
    int *items = checked(malloc(n * sizeof *items)), seed = 1, sum = 0;
    for (int i = 0; i < n; i++)
        items[i] = seed = (seed * 75 + 74) % 65537;
    for (int i = 1; i < n; i++) {
        int key = items[i], slot = i;
        for (; slot > 0 && items[slot - 1] > key; slot--)
            items[slot] = items[slot - 1];
        items[slot] = key;
    }
    for (int i = 0; i < n; i++)
        sum = (sum * 31 + items[i]) % 1000003;
    free(items);
    return sum;
}

static int particles(int n) {
    static Vector positions[1000], velocities[1000];
    int bounces = 0;
    for (int i = 0; i < 1000; i++) {
        positions[i] = (Vector){0, 0, i % 50 + 1};
        velocities[i] = (Vector){i % 7, i % 3, 0};
    }
    for (int frame = 0; frame < n; frame++) {
        for (int i = 0; i < 1000; i++) {
            Vector v = velocities[i], p = positions[i];
            v.z -= 0.125;
            p = (Vector){p.x + v.x * 0.015625, p.y + v.y * 0.015625, p.z + v.z * 0.015625};
            if (p.z < 0) {
                v.z = fabs(v.z);
                bounces++;
            }
            velocities[i] = v;
            positions[i] = p;
        }
    }
    for (int i = 0; i < 1000; i++)
        bounces += (int)(positions[i].x + positions[i].y);
    return bounces;
}

static int strings(int n) {
    int total = 0;
    for (int i = 0; i < n; i++) {
        char line[64];
        int length = snprintf(line, sizeof line, "Player %d scored %d", i % 1000, i);
        if (line[length - 1] == '7')
            total++;
        total = (total + length) % 1000003;
    }
    return total;
}

static int *find_or_add(int key, int *count) {
    static struct {
        int key, value;
        bool used;
    } slots[1 << 14];
    unsigned at = (unsigned)key * 2654435761u >> 18;
    while (slots[at].used && slots[at].key != key)
        at = (at + 1) % (1 << 14);
    if (!slots[at].used) {
        slots[at].used = true;
        slots[at].key = key;
        ++*count;
    }
    return &slots[at].value;
}

static int maps(int n) {
    int seed = 1, count = 0, ignored = 0;
    for (int i = 0; i < n; i++) {
        seed = (seed * 75 + 74) % 65537;
        ++*find_or_add(seed % 5000 * 7919, &count);
    }
    return count * 1000 + *find_or_add(7919, &ignored);
}

typedef struct {
    void (*call)(void *self, int value);
    void *self;
} Binding;
typedef struct {
    Binding *bindings;
    int count, capacity;
} Dispatcher;
typedef struct {
    int score, damage;
    Dispatcher blast;
} Director;
typedef struct {
    int id, health;
    Dispatcher hurt, died;
} Unit;

static void subscribe(Dispatcher *dispatcher, Binding binding) {
    if (dispatcher->count == dispatcher->capacity) {
        dispatcher->capacity = 2 * dispatcher->capacity + 1;
        dispatcher->bindings = checked(realloc(dispatcher->bindings, dispatcher->capacity * sizeof binding));
    }
    dispatcher->bindings[dispatcher->count++] = binding;
}

static void broadcast(const Dispatcher *dispatcher, int value) {
    for (int i = 0; i < dispatcher->count; i++)
        dispatcher->bindings[i].call(dispatcher->bindings[i].self, value);
}

static void on_hurt(void *self, int amount) {
    Director *director = self;
    director->damage = (director->damage + amount) % 1000003;
}

static void on_died(void *self, int id) {
    Director *director = self;
    director->score = (director->score * 31 + id) % 1000003;
}

static void on_blast(void *self, int power) {
    Unit *unit = self;
    int amount = power - unit->id % 8;
    if (amount <= 0)
        return;
    unit->health -= amount;
    broadcast(&unit->hurt, amount);
    if (unit->health <= 0) {
        unit->health = 100;
        broadcast(&unit->died, unit->id);
    }
}

static int dispatchers(int n) {
    static Director director;
    static Unit units[1000];
    for (int i = 0; i < 1000; i++) {
        units[i] = (Unit){.id = i, .health = 100};
        subscribe(&director.blast, (Binding){on_blast, &units[i]});
        subscribe(&units[i].hurt, (Binding){on_hurt, &director});
        subscribe(&units[i].died, (Binding){on_died, &director});
    }
    for (int round = 0, seed = 1; round < n; round++) {
        seed = (seed * 75 + 74) % 65537;
        broadcast(&director.blast, seed % 16);
    }
    return director.score + director.damage;
}

typedef struct {
    const char *name;
    int count, weight;
} Item;
typedef struct {
    Item items[40];
    int count;
} Bag;

static void give(Bag *bag, Item given) {
    for (Item *item = bag->items; item < bag->items + bag->count; item++) {
        if (!strcmp(item->name, given.name) && item->count + given.count <= 20) {
            item->count += given.count;
            return;
        }
    }
    if (bag->count < 40)
        bag->items[bag->count++] = given;
}

static bool take(Bag *bag, const char *name, int count) {
    for (int i = 0; i < bag->count; i++) {
        Item *item = &bag->items[i];
        if (strcmp(item->name, name) != 0)
            continue;
        if (item->count > count)
            item->count -= count;
        else
            memmove(item, item + 1, (--bag->count - i) * sizeof *item);
        return true;
    }
    return false;
}

static int load(const Bag *bag) {
    int total = 0;
    for (int i = 0; i < bag->count; i++)
        total += bag->items[i].count * bag->items[i].weight;
    return total;
}

static int inventory(int n) {
    char names[48][16];
    Bag bag = {0};
    int seed = 1, sum = 0;
    for (int i = 0; i < 48; i++)
        snprintf(names[i], sizeof names[i], "Item_%d", i);
    for (int step = 1; step <= n; step++) {
        seed = (seed * 75 + 74) % 65537;
        int kind = seed % 48, count = seed % 5 + 1;
        if (seed % 7 < 3)
            give(&bag, (Item){names[kind], count, kind + 1});
        else
            sum += take(&bag, names[kind], count);
        if (step % 16 == 0)
            sum = (sum * 31 + load(&bag)) % 1000003;
    }
    return sum;
}

// Time is in ticks. What is due waits in a binary heap, whose root is at 1.
enum { GUARDS = 5000, TICKS_A_SECOND = 64 };
typedef struct {
    int id, seed, health, deaths;
} Guard;
typedef struct {
    int due;
    int (*call)(Guard *);
    Guard *guard;
} Alarm; // The call gives the next delay
typedef struct {
    Alarm alarms[GUARDS + 1];
    int count;
} Schedule;

static void schedule(Schedule *heap, Alarm alarm) {
    int at = ++heap->count;
    for (; at > 1 && heap->alarms[at / 2].due > alarm.due; at /= 2)
        heap->alarms[at] = heap->alarms[at / 2];
    heap->alarms[at] = alarm;
}

static void run_due(Schedule *heap, int now) {
    Alarm *alarms = heap->alarms;
    while (alarms[1].due <= now) {
        Alarm alarm = alarms[1];
        alarm.due += alarm.call(alarm.guard);
        int at = 1;
        for (int child = 2; child <= heap->count; at = child, child *= 2) {
            child += child < heap->count && alarms[child + 1].due < alarms[child].due;
            if (alarms[child].due >= alarm.due)
                break;
            alarms[at] = alarms[child];
        }
        alarms[at] = alarm;
    }
}

static int heal(Guard *guard) {
    if (guard->health < 100)
        guard->health++;
    return guard->id % 56 + 8;
}

static int fight(Guard *guard) {
    guard->seed = (guard->seed * 75 + 74) % 65537;
    guard->health -= guard->seed % 16;
    if (guard->health <= 0) {
        guard->health = 100;
        guard->deaths++;
    }
    return guard->seed % 128 + 1;
}

static int timers(int n) {
    static Guard guards[GUARDS];
    static Schedule delays, repeats;
    int sum = 0;
    for (int i = 0; i < GUARDS; i++) {
        guards[i] = (Guard){.id = i, .seed = i, .health = 100};
        schedule(&repeats, (Alarm){i % 56 + 8, heal, &guards[i]});
        schedule(&delays, (Alarm){i % 128 + 1, fight, &guards[i]});
    }
    for (int now = 1; now < n * TICKS_A_SECOND; now++) {
        run_due(&delays, now);
        run_due(&repeats, now - 1); // A timer fires once its time has passed
    }
    for (int i = 0; i < GUARDS; i++)
        sum = (sum * 31 + guards[i].health + guards[i].deaths) % 1000003;
    return sum;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        int (*run)(int);
    } all[] = {{"gameplay", gameplay},   {"fib", fib},      {"mandelbrot", mandelbrot},
               {"sieve", sieve},         {"sort", sort},    {"particles", particles},
               {"strings", strings},     {"maps", maps},    {"dispatchers", dispatchers},
               {"inventory", inventory}, {"timers", timers}};
    for (size_t i = 0; argc == 3 && i < sizeof all / sizeof *all; i++)
        if (!strcmp(argv[1], all[i].name))
            return printf("Result=%d\n", all[i].run((int)strtol(argv[2], NULL, 10))) < 0;
    fputs("usage: peers NAME N\n", stderr);
    return 2;
}
