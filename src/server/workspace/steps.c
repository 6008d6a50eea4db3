// Undo and redo, as changes of text.
#include "server/workspace/state.h"

#include <string.h>

// Lengthens the text with zeros, so that it has room, and cuts it back.
static bool reserve(cy_text *text, size_t wanted) {
    static const char zeros[4096];
    size_t length = text->length;
    for (size_t before = SIZE_MAX; text->capacity <= wanted && text->length != before;) {
        before = text->length;
        cy_text_add_chars(text, zeros, sizeof zeros);
    }
    cy_text_truncate(text, length);
    return text->capacity > wanted;
}

static void swap_bytes(char *a, char *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char old = a[i];
        a[i] = b[i];
        b[i] = old;
    }
}

// It never allocates: both texts were given room for either span, and a text's room never shrinks.
static void flip(cy_splice *splice) {
    cy_content *now = &splice->file->now;
    cy_text *text = &now->bytes, *held = &splice->held.bytes;
    size_t out = splice->length, in = held->length, shared = in < out ? in : out;
    char *span = text->chars + splice->start;
    swap_bytes(span, held->chars, shared);
    memcpy(held->chars + shared, span + shared, out - shared);
    memmove(span + in, span + out, text->length - splice->start - out + 1);
    memcpy(span + shared, held->chars + shared, in - shared);
    text->length = text->length - out + in;
    held->length = out;
    splice->length = in;
    cy_file_form form = now->form;
    now->form = splice->held.form;
    splice->held.form = form;
}

static cy_splice find_span(cy_folder_file *file, const cy_text *wanted) {
    const cy_text *text = &file->now.bytes;
    size_t most = text->length < wanted->length ? text->length : wanted->length, start = 0, tail = 0;
    while (start < most && text->chars[start] == wanted->chars[start])
        start++;
    while (tail < most - start &&
           text->chars[text->length - 1 - tail] == wanted->chars[wanted->length - 1 - tail])
        tail++;
    return (cy_splice){file, start, text->length - start - tail};
}

bool cy_step_put(cy_workspace *workspace, cy_folder_file *file, const cy_content *content) {
    if (cy_content_equal(&file->now, content))
        return true;
    cy_heap *heap = &workspace->heap;
    cy_splice splice = find_span(file, &content->bytes);
    size_t length = content->bytes.length + splice.length - file->now.bytes.length;
    size_t room = (length > splice.length ? length : splice.length) + 1;
    splice.held = (cy_content){content->form, {heap, cy_alloc(heap, room), length, room}};
    if (!splice.held.bytes.chars)
        return false;
    memcpy(splice.held.bytes.chars, cy_text_string(&content->bytes) + splice.start, length);
    cy_undo_step *step = &workspace->open_step;
    if (!reserve(&file->now.bytes, content->bytes.length) || !CY_PUSH(heap, step->splices, splice)) {
        cy_text_free(&splice.held.bytes);
        return false;
    }
    flip(&step->splices.items[step->splices.count - 1]);
    return true;
}

static void free_step(cy_workspace *workspace, cy_undo_step *step) {
    for (uint32_t i = 0; i < step->splices.count; i++)
        cy_text_free(&step->splices.items[i].held.bytes);
    CY_LIST_FREE(&workspace->heap, step->splices);
    cy_text_free(&step->title);
    cy_text_free(&step->graph);
}

static void forget_from(cy_workspace *workspace, uint32_t first) {
    while (workspace->steps.count > first)
        free_step(workspace, &workspace->steps.items[--workspace->steps.count]);
}

static void take_back(cy_workspace *workspace, cy_undo_step *step) {
    for (uint32_t i = step->splices.count; i-- > 0;)
        flip(&step->splices.items[i]);
    workspace->needs_build |= step->splices.count > 0;
}

void cy_step_abandon(cy_workspace *workspace) {
    take_back(workspace, &workspace->open_step);
    free_step(workspace, &workspace->open_step);
}

void cy_step_describe(cy_workspace *workspace, const char *title, const cy_folder_file *file,
                      const char *graph) {
    cy_undo_step *step = &workspace->open_step;
    cy_text_truncate(&step->title, 0);
    cy_text_truncate(&step->graph, 0);
    cy_text_add(&step->title, title);
    cy_text_add(&step->graph, graph ? graph : "");
    step->file = file;
}

bool cy_step_keep(cy_workspace *workspace) {
    cy_undo_step *step = &workspace->open_step;
    if (!step->splices.count)
        return true;
    if (!step->file)
        step->file = step->splices.items[0].file;
    if (!CY_RESERVE(&workspace->heap, workspace->steps, (size_t)workspace->done + 1)) {
        cy_step_abandon(workspace);
        return false;
    }
    for (uint32_t i = 0; i < step->splices.count; i++)
        cy_workspace_note_change(workspace, step->splices.items[i].file);
    forget_from(workspace, workspace->done);
    workspace->steps.items[workspace->steps.count++] = *step;
    workspace->done++;
    *step = (cy_undo_step){{.heap = &workspace->heap}, {.heap = &workspace->heap}};
    return true;
}

const cy_undo_step *cy_step_undo(cy_workspace *workspace) {
    if (!workspace->done)
        return NULL;
    cy_undo_step *step = &workspace->steps.items[--workspace->done];
    take_back(workspace, step);
    cy_workspace_note_change(workspace, NULL);
    return step;
}

const cy_undo_step *cy_step_redo(cy_workspace *workspace) {
    if (workspace->done == workspace->steps.count)
        return NULL;
    cy_undo_step *step = &workspace->steps.items[workspace->done++];
    for (uint32_t i = 0; i < step->splices.count; i++)
        flip(&step->splices.items[i]);
    workspace->needs_build = true;
    cy_workspace_note_change(workspace, NULL);
    return step;
}

bool cy_steps_touch(const cy_workspace *workspace, const cy_folder_file *file) {
    for (uint32_t i = 0; i < workspace->steps.count; i++)
        for (uint32_t k = 0; k < workspace->steps.items[i].splices.count; k++)
            if (workspace->steps.items[i].splices.items[k].file == file)
                return true;
    return false;
}

void cy_steps_free(cy_workspace *workspace) {
    forget_from(workspace, 0);
    CY_LIST_FREE(&workspace->heap, workspace->steps);
    free_step(workspace, &workspace->open_step);
}
