#include "runtime/interpreter_loop.h"

#include "runtime/call.h"
#include "runtime/interpreter_operations.h"
#include "types/map_quick.h"
#include "types/move.h"
#include "types/string_compare.h"

#ifdef THREADED
#pragma GCC diagnostic ignored "-Wpedantic" // Labels as values
#endif

// Granlund and Montgomery's division by a constant of 2 or more. The back end works out the other two.
static inline int32_t quotient_by(int32_t a, uint32_t reciprocal, int32_t shift) {
    return (int32_t)(((int64_t)a * reciprocal) >> shift) + (a < 0);
}

static inline void assign(cy_heap *heap, const cy_type *type, void *to, const void *from) {
    if (type->size == 4 && type->is_plain)
        MOVE_BYTES(4, to, from);
    else if (type->size == 8 && type->is_plain)
        MOVE_BYTES(8, to, from);
    else if (cy_type_is_string(type))
        cy_string_assign(heap, to, *(cy_string *const *)from);
    else
        cy_value_assign(heap, type, to, from);
}

static inline void call_native(cy_world *world, cy_instance *self, const cy_call_point *point,
                               void *const *arguments) {
    cy_call call = {arguments, world, point->function, self, point->site, point->resume};
    point->function->native(&call);
}

// One function, so that the machine's state stays in registers and each handler has its own indirect jump.
void cy_dispatch_loop(cy_world *world, cy_instance *self, const cy_word *pc) {
    static const cy_word leave_chunk[] = {CY_OP_LEAVE_CHUNK};
    cy_machine *machine = world->machine;
    char *frame = machine->frame;
    // What the call instructions hand to the code that they share. Each ends with its cy_call_point.
    const cy_function *callee;
    cy_instance *callee_self;
    char *callee_frame;

#ifdef THREADED
#define CY_OPCODE(name, operands) &&handle_##name,
    static const void *const handlers[] = {CY_OPCODES};
#undef CY_OPCODE
    NEXT;
#else
dispatch:
    switch ((cy_opcode)*pc++)
#endif
    {
        DERIVED_HANDLERS

        HANDLER(DEBUG_SITE) {
            POINTER(struct cy_probe, probe);
            if (machine->on_probe)
                machine->on_probe(machine->debugger, self, probe);
            CHECKED_NEXT;
        }

        // Values

        HANDLER(COPY) {
            LOCATION(to);
            LOCATION(from);
            K(uint32_t, size);
            memmove(to, from, size);
            NEXT;
        }
        HANDLER(CLEAR) {
            REGISTER(to);
            K(uint32_t, size);
            memset(to, 0, size);
            NEXT;
        }
        HANDLER(RESET) {
            REGISTER(to);
            POINTER(cy_type, type);
            cy_value_reset(&world->heap, type, to);
            CHECKED_NEXT;
        }
        HANDLER(ASSIGN) {
            LOCATION(to);
            LOCATION(from);
            POINTER(cy_type, type);
            cy_value_assign(&world->heap, type, to, from);
            CHECKED_NEXT;
        }
        HANDLER(ASSIGN_STRING) {
            LOCATION(to);
            LOCATION(from);
            cy_string_assign(&world->heap, to, *(cy_string **)from);
            NEXT;
        }
        HANDLER(TAKE) {
            LOCATION(to);
            REGISTER(from);
            POINTER(cy_type, type);
            cy_value_destroy(&world->heap, type, to);
            memcpy(to, from, type->size);
            NEXT;
        }
        HANDLER(SWAP) {
            LOCATION(to);
            REGISTER(from);
            K(uint32_t, size);
            cy_values_swap(to, from, size);
            NEXT;
        }
        HANDLER(OFFER) {
            REGISTER(parameter);
            LOCATION(original);
            K(uint32_t, is_given);
            K(uint32_t, which);
            world->machine->offers[which] = (cy_input_offer){parameter, original, is_given};
            world->machine->offer_count = which + 1;
            NEXT;
        }
        HANDLER(END_OFFERS) {
            world->machine->offer_count = 0;
            NEXT;
        }
        HANDLER(ARRAY_ADD_TAKEN) {
            LOCATION(index);
            LOCATION(array);
            REGISTER(item);
            POINTER(cy_type, type);
            *(int32_t *)index = ((cy_array *)array)->count;
            if (cy_array_add_taken(&world->heap, type, array, item))
                pc += CY_CALL_NATIVE_WORDS(3);
            NEXT;
        }
        HANDLER(ARRAY_SET_TAKEN) {
            LOCATION(array);
            R(int32_t, index);
            REGISTER(item);
            POINTER(cy_type, type);
            if (CY_LIKELY(has_index(array, index))) {
                cy_values_swap(element(array, index, type->size), item, type->size);
                pc += CY_CALL_NATIVE_WORDS(4);
            }
            NEXT;
        }
        HANDLER(ADDRESS) {
            REGISTER(to);
            LOCATION(value);
            *(void **)to = value;
            NEXT;
        }
        HANDLER(CONVERT) {
            LOCATION(to);
            POINTER(cy_type, to_type);
            LOCATION(from);
            POINTER(cy_type, from_type);
            cy_value_convert(&world->heap, to_type, to, from_type, from);
            CHECKED_NEXT;
        }
        HANDLER(QUOTIENT_BY) {
            REGISTER(to);
            R(int32_t, a);
            K(uint32_t, reciprocal);
            K(int32_t, shift);
            *(int32_t *)to = quotient_by(a, reciprocal, shift);
            NEXT;
        }
        HANDLER(REMAINDER_BY) {
            REGISTER(to);
            R(int32_t, a);
            K(uint32_t, reciprocal);
            K(int32_t, shift);
            K(int32_t, divisor);
            *(int32_t *)to = a - quotient_by(a, reciprocal, shift) * divisor;
            NEXT;
        }

        // Objects

        HANDLER(DYNAMIC_CAST) {
            LOCATION(to);
            LOCATION(from);
            POINTER(cy_class, wanted);
            const cy_instance *found = cy_objects_find(&world->objects, *(cy_object *)from);
            *(cy_object *)to = found && cy_class_is_a(found->cls, wanted) ? found->handle : 0;
            NEXT;
        }
        HANDLER(META_CAST) {
            LOCATION(to);
            LOCATION(from);
            POINTER(cy_class, wanted);
            const cy_class *cls = *(const cy_class **)from;
            *(const cy_class **)to = cls && cy_class_is_a(cls, wanted) ? cls : NULL;
            NEXT;
        }
        HANDLER(IS_OBJECT) {
            LOCATION(to);
            LOCATION(from);
            *(bool *)to = cy_objects_find(&world->objects, *(cy_object *)from) != NULL;
            NEXT;
        }
        HANDLER(IS_CLASS) {
            LOCATION(to);
            LOCATION(from);
            *(bool *)to = *(const cy_class **)from != NULL;
            NEXT;
        }
        HANDLER(FIELD_ADDRESS) {
            REGISTER(to);
            LOCATION(object);
            REGISTER(spare);
            POINTER(cy_class, owner);
            POINTER(cy_field, variable);
            cy_instance *found = cy_objects_find(&world->objects, *(cy_object *)object);
            if (CY_LIKELY(found && cy_class_extends(found->cls, owner))) {
                *(void **)to = cy_instance_variable(found, variable);
                NEXT;
            }
            *(void **)to = spare;
            cy_step_no_field(world, pc, variable, spare);
            goto after_fault;
        }

        // Containers and strings

        HANDLER(CREATE_ARRAY) {
            LOCATION(to);
            POINTER(cy_type, type);
            cy_step_create_array(world, self, to, type, pc);
            pc += 2 + pc[1] * CY_LOCATION_WORDS;
            CHECKED_NEXT;
        }
        HANDLER(ARRAY_GET) {
            LOCATION(to);
            LOCATION(array);
            R(int32_t, index);
            POINTER(cy_type, type);
            if (CY_LIKELY(has_index(array, index)))
                assign(&world->heap, type, to, element(array, index, type->size));
            else
                cy_step_bad_index(world, pc, array, index, type, to);
            CHECKED_NEXT;
        }
        HANDLER(ARRAY_SEARCH) {
            // Words of the JumpOnStrings, which goes forward if a string in the element and a register
            // differ.
            enum { MEMBER = 2, WANTED = 4, DISTANCE = 7 };
            const cy_word *operands = pc;
            REGISTER(to);
            LOCATION(array);
            R(int32_t, index);
            pc++; // The spare
            POINTER(cy_type, type);
            if (CY_UNLIKELY(!has_index(array, index))) {
                pc = operands;
                goto array_address;
            }
            char *item = element(array, index, type->size);
            *(void **)to = item;
            if (cy_strings_plainly_differ(*(cy_string **)(item + pc[MEMBER]),
                                          *(cy_string **)(frame + pc[WANTED]))) {
                pc += DISTANCE + pc[DISTANCE];
                NEXT;
            }
            NEXT;
        }
        HANDLER(ARRAY_ADDRESS)
    array_address : {
        REGISTER(to);
        LOCATION(array);
        R(int32_t, index);
        REGISTER(spare);
        POINTER(cy_type, type);
        if (CY_LIKELY(has_index(array, index))) {
            *(void **)to = element(array, index, type->size);
            NEXT;
        }
        *(void **)to = spare;
        cy_step_bad_index(world, pc, array, index, type, spare);
        goto after_fault;
    }
        HANDLER(ARRAY_HAS) {
            LOCATION(to);
            LOCATION(array);
            R(int32_t, index);
            *(bool *)to = has_index(array, index);
            NEXT;
        }
        HANDLER(MAP_FIND) {
            LOCATION(to);
            LOCATION(is_found);
            LOCATION(map);
            LOCATION(key);
            POINTER(cy_type, type);
            const void *value = cy_map_find_quickly(type, *(cy_map **)map, key);
            if (value)
                assign(&world->heap, type->value, to, value);
            else
                cy_value_reset(&world->heap, type->value, to);
            *(bool *)is_found = value != NULL;
            CHECKED_NEXT;
        }
        HANDLER(MAP_ADD) {
            LOCATION(map);
            LOCATION(key);
            LOCATION(value);
            POINTER(cy_type, type);
            cy_map_put_quickly(&world->heap, type, map, key, value);
            CHECKED_NEXT;
        }
        HANDLER(KEY_CONTAINED) {
            LOCATION(to);
            LOCATION(map);
            LOCATION(key);
            POINTER(cy_type, type);
            *(bool *)to = cy_map_find_quickly(type, *(cy_map **)map, key) != NULL;
            NEXT;
        }
        HANDLER(KEY_REMOVE) {
            LOCATION(to);
            LOCATION(map);
            LOCATION(key);
            POINTER(cy_type, type);
            *(bool *)to = cy_map_remove(&world->heap, type, *(cy_map **)map, key);
            NEXT;
        }
        HANDLER(STRING_LENGTH) {
            REGISTER(to);
            LOCATION(string);
            *(int32_t *)to = (int32_t)cy_string_code_points(*(cy_string **)string);
            NEXT;
        }
        HANDLER(STRING_CONCAT) {
            LOCATION(to);
            LOCATION(a);
            LOCATION(b);
            cy_string_concat(&world->heap, to, *(cy_string **)a, *(cy_string **)b);
            CHECKED_NEXT;
        }
        HANDLER(INT_TO_STRING) {
            LOCATION(to);
            R(int32_t, value);
            cy_string_set_integer(&world->heap, to, value);
            CHECKED_NEXT;
        }

        // Flow

        HANDLER(JUMP) {
            JUMP;
        }
        HANDLER(JUMP_IF) {
            R(bool, condition);
            JUMP_WHEN(condition);
        }
        HANDLER(JUMP_UNLESS) {
            R(bool, condition);
            JUMP_WHEN(!condition);
        }
        HANDLER(MOVE_4_JUMP) {
            REGISTER(to);
            REGISTER(from);
            MOVE_BYTES(4, to, from);
            pc += *pc;
            NEXT;
        }
        HANDLER(JUMP_ON_STRINGS) {
            LOCATION(a);
            LOCATION(b);
            K(bool, ignores_case);
            K(bool, sense);
            JUMP_WHEN(cy_strings_match(*(cy_string **)a, *(cy_string **)b, ignores_case) == sense);
        }
        HANDLER(PUSH_EXECUTION_FLOW) {
            if (!CY_PUSH(&world->heap, machine->flow, pc + *pc))
                goto stop;
            pc++;
            NEXT;
        }
        HANDLER(POP_EXECUTION_FLOW) {
            if (machine->flow.count == cy_frame_header_of(frame)->flow_base)
                goto leave;
            const cy_word *target = machine->flow.items[--machine->flow.count];
            if (target < pc && CY_UNLIKELY(--world->loops_left < 0) &&
                !cy_step_more_loops(world, cy_step_site(world, pc)))
                goto stop;
            pc = target;
            NEXT;
        }

        // Calls

        HANDLER(CALL_NATIVE) {
            REGISTER(room);
            POINTER(cy_call_point, point);
            K(uint32_t, count);
            for (void **argument = (void **)room; count--; pc += CY_LOCATION_WORDS)
                *argument++ = cy_locate(pc, frame, self);
            call_native(world, self, point, (void **)room);
            CHECKED_NEXT;
        }
        HANDLER(MOVE_4_CALL) {
            REGISTER(to);
            REGISTER(from);
            MOVE_BYTES(4, to, from);
            goto call_direct;
        }
        HANDLER(CALL_DIRECT)
    call_direct : {
        callee_frame = frame + *pc++;
        POINTER(cy_call_point, point);
        callee = point->function;
        callee_self = self;
        goto call;
    }
        HANDLER(CALL_TARGET) {
            callee_frame = frame + *pc++;
            LOCATION(target);
            K(bool, faults);
            POINTER(cy_call_point, point);
            callee_self = cy_objects_find(&world->objects, *(cy_object *)target);
            callee = cy_step_find_override(point->function, callee_self);
            if (CY_LIKELY(callee))
                goto call;
            if (faults)
                cy_fault_none(world, point->site, point->function->name);
            goto call_uncompiled;
        }
        HANDLER(CALL_SELF) {
            callee_frame = frame + *pc++;
            K(uint32_t, slot);
            pc += CY_POINTER_WORDS;
            callee = self->cls->shape.methods[slot];
            callee_self = self;
        }
    call : {
        const cy_routine *routine = callee->entry.routine;
        if (CY_UNLIKELY(!routine))
            goto call_uncompiled;
        if (CY_UNLIKELY(!cy_step_admit_call(world)) &&
            !cy_step_review_call(world, cy_step_site(world, pc), callee))
            goto stop;
        if (CY_UNLIKELY(routine->frame_size > (size_t)(machine->limit - callee_frame))) {
            callee_frame = cy_step_enter_chunk(world, callee, callee_frame, pc);
            if (!callee_frame)
                goto stop;
            pc = leave_chunk;
        }
        cy_frame_header *header = cy_frame_header_of(callee_frame);
        header->routine = routine;
        header->return_to = pc;
        header->caller = frame;
        header->caller_self = self;
        world->depth++;
        machine->frame = frame = callee_frame;
        self = callee_self;
        pc = routine->code + callee->entry.offset;
        NEXT;
    }
    call_uncompiled : {
        pc -= CY_POINTER_WORDS;
        POINTER(cy_call_point, point);
        cy_step_call_uncompiled(world, callee_self, callee, point, callee_frame);
        CHECKED_NEXT;
    }
        HANDLER(ENTER) {
            POINTER(cy_function, function);
            cy_frame_enter(world, frame, function);
            CHECKED_NEXT;
        }
        HANDLER(RETURN_4) {
            MOVE_BYTES(4, frame + pc[0], frame + pc[1]);
            goto return_to_caller;
        }
        HANDLER(RETURN_8) {
            MOVE_BYTES(8, frame + pc[0], frame + pc[1]);
            goto return_to_caller;
        }
        HANDLER(LEAVE)
    leave:
        cy_frame_leave(world, frame);
        goto return_to_caller;
        HANDLER(RETURN)
    return_to_caller : {
        const cy_frame_header *header = cy_frame_header_of(frame);
        world->depth--;
        pc = header->return_to;
        self = header->caller_self;
        machine->frame = frame = header->caller;
        if (!frame) // The outermost call need not dispatch its Halt
            return;
        NEXT;
    }
        HANDLER(LEAVE_CHUNK) {
            pc = cy_step_leave_chunk(machine);
            NEXT;
        }
        HANDLER(HALT) {
            return;
        }
    }

after_fault:
    CHECKED_NEXT;
out_of_loops: // In a backward jump
    if (cy_step_more_loops(world, cy_step_site(world, pc))) {
        pc += *pc;
        NEXT;
    }
stop:
    if (world->status == CY_OK)
        cy_stop_out_of_memory(world, cy_step_site(world, pc));
}
