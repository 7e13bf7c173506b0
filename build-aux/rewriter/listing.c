/* Reads assembly into lines, links jumps to their targets, and finds where the flags are live. */
#include "build-aux/rewriter/listing.h"

#include <ctype.h>
#include <err.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SECTIONS = 4096, MAX_WORD = 32 };

static const char whitespace[] = " \t";
static const char symbol_characters[] =
    "._0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/* The parser's state. Section 0 represents every non-code section. */
static struct {
    const char *path;
    size_t line_number;
    const char *section_names[MAX_SECTIONS];
    unsigned section;
    bool in_debug_section;
    bool in_inline_assembly;
    const char *function;
    const char *source_name;
} reader = {.source_name = "\"\"", .section_names = {"", ".text"}, .section = 1, .function = "?"};

[[noreturn]] static void reject_input(const char *reason, const char *text) {
    errx(1, "%s:%zu: cannot count %s: %s", reader.path, reader.line_number, reason, text);
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Copies the token at `text`, and returns a pointer past it. */
static const char *read_token(const char *text, char word[MAX_WORD]) {
    size_t length = strspn(text, symbol_characters);
    snprintf(word, MAX_WORD, "%.*s", (int)length, text);
    for (char *at = word; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return text + length + strspn(text + length, whitespace);
}

static void enter_section(const char *declaration) {
    size_t length = strcspn(declaration, ", \t");
    const char *flags = strstr(declaration + length, "\"");
    reader.in_debug_section = starts_with(declaration, ".debug");
    reader.section = 0;
    if (!starts_with(declaration, ".text")) {
        if (flags && memchr(flags, 'x', strcspn(flags, ",")))
            reject_input("code outside .text", declaration);
        return;
    }
    const char **names = reader.section_names;
    char *name = strndup(declaration, length);
    while (names[reader.section] && strcmp(names[reader.section], name) != 0)
        if (++reader.section == MAX_SECTIONS)
            reject_input("more than MAX_SECTIONS sections", declaration);
    names[reader.section] = name;
}

static bool emits_nothing(const char *directive) {
    static const char *const prefixes[] = {
        ".align",    ".p2align", ".cfi_", ".globl", ".hidden", ".weak",  ".local", ".protected",
        ".internal", ".type",    ".size", ".set",   ".comm",   ".ident", ".file",  ".addrsig"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(directive, prefixes[i]))
            return true;
    return false;
}

static LineKind read_directive(const char *text) {
    static const char *const unsupported[] = {
        ".pushsection", ".previous", ".subsection", ".macro", ".rept", ".irp", ".if", ".include"};
    char directive[MAX_WORD];
    const char *rest = read_token(text, directive);
    for (size_t i = 0; i < COUNT_OF(unsupported); i++)
        if (starts_with(directive, unsupported[i]))
            reject_input("past this directive", text);
    if (strcmp(directive, ".loc") == 0 || (strcmp(directive, ".file") == 0 && *rest != '"'))
        return LINE_DEBUG;
    if (strcmp(directive, ".file") == 0)
        reader.source_name = rest;
    if (strcmp(directive, ".section") == 0)
        enter_section(rest);
    else if (!strcmp(directive, ".text") || !strcmp(directive, ".data") ||
             !strcmp(directive, ".bss"))
        enter_section(directive);
    else if (reader.section && !emits_nothing(directive))
        reject_input("data in a code section", text);
    else if (emits_nothing(directive) && !strstr(directive, "align"))
        return LINE_OTHER;
    return reader.in_debug_section ? LINE_DEBUG : LINE_OTHER;
}

static void read_instruction(Line *line, const char *text) {
    char mnemonic[MAX_WORD];
    bool repeats = false;
    line->operands = read_token(text, mnemonic);
    while (starts_with(mnemonic, "rep") || !strcmp(mnemonic, "lock") ||
           !strcmp(mnemonic, "notrack")) {
        repeats |= mnemonic[0] == 'r';
        line->operands = read_token(line->operands + strspn(line->operands, "; \t"), mnemonic);
    }
    if (!*mnemonic || strchr(line->operands, ';') || line->operands[0] == ':')
        reject_input("a line that is not one instruction", text);
    line->kind = LINE_INSTRUCTION;
    line->effect = get_instruction_effect(mnemonic, line->operands, repeats);
    if (line->effect.has_unbounded_cost && reader.in_inline_assembly)
        reject_input("an instruction of unbounded cost", text);
}

static Line read_line(char *text) {
    Line line = {.text = text};
    char *start = text + strspn(text, whitespace);
    if (starts_with(start, "#APP") || starts_with(start, "#NO_APP"))
        reader.in_inline_assembly = start[1] == 'A';
    if (*start == '#' || !strchr(start, '"'))
        start[strcspn(start, "#")] = '\0';
    char *end = start + strspn(start, symbol_characters);
    bool is_label = *end == ':' && !end[1 + strspn(end + 1, whitespace)];
    if (*start == '.' && !is_label) {
        line.kind = read_directive(start);
    } else if (!*start || reader.in_debug_section) {
        line.kind = LINE_DEBUG;
    } else if (reader.section && is_label) {
        if (isdigit((unsigned char)*start))
            reject_input("with numbered labels", start);
        *end = '\0';
        line = (Line){.text = start, .kind = LINE_LABEL};
        if (!starts_with(start, ".L"))
            reader.function = start;
    } else if (reader.section) {
        read_instruction(&line, start);
    }
    line.section = reader.section;
    line.function = reader.function;
    return line;
}

/* Returns the instruction that follows the label at the start of `text`. */
static Line *find_labelled_instruction(const char *text) {
    char *name = strndup(text, strspn(text, symbol_characters));
    ENTRY *found = hsearch((ENTRY){.key = name}, FIND);
    free(name);
    return found ? found->data : NULL;
}

static void index_labels(Listing listing) {
    static Line *following[MAX_SECTIONS];
    if (!hcreate(2 * listing.count + 1))
        err(1, "hcreate");
    for (size_t i = listing.count; i-- > 0;) {
        Line *line = &listing.lines[i];
        line->next = following[line->section];
        if (line->kind == LINE_INSTRUCTION)
            following[line->section] = line;
        if (line->kind == LINE_LABEL && line->next) {
            hsearch((ENTRY){(char *)line->text, line->next}, ENTER);
            line->next->is_symbol |= !starts_with(line->text, ".L");
        }
    }
}

static void link_labels(Listing listing) {
    for (Line *line = listing.lines; line < listing.lines + listing.count; line++) {
        Flow flow = line->effect.flow;
        if (line->kind == LINE_INSTRUCTION && line->next && flow != FLOW_JUMP && flow != FLOW_END)
            line->next->has_fallthrough_entry = true;
        if ((flow == FLOW_JUMP || flow == FLOW_BRANCH) && line->operands[0] != '*') {
            line->target = find_labelled_instruction(line->operands);
            if (line->target)
                line->target->incoming_jump_count++;
            if (line->operands[0] == '.' && strpbrk(line->operands, "+-"))
                errx(1, "%s: cannot count a jump between labels: %s", reader.path, line->text);
        } else if (line->kind == LINE_INSTRUCTION ||
                   (line->kind == LINE_OTHER && !strstr(line->text, ".size"))) {
            for (const char *at = line->text; (at = strstr(at, ".L")); at++) {
                Line *taken = find_labelled_instruction(at);
                if (taken)
                    taken->is_address_taken = true;
            }
        }
    }
}

Listing listing_read(const char *path) {
    FILE *file = fopen(path, "r");
    char *text = NULL;
    if (!file || getdelim(&text, &(size_t){}, '\0', file) < 0)
        err(1, "%s", path);
    fclose(file);
    size_t count = 1;
    for (const char *at = text; (at = strchr(at, '\n')); at++)
        count++;
    Listing listing = {.lines = calloc(count, sizeof(Line)), .count = count};
    if (!listing.lines)
        err(1, "%s", path);
    reader.path = path;
    for (size_t i = 0; i < count; i++) {
        reader.line_number++;
        listing.lines[i] = read_line(strsep(&text, "\n"));
    }
    listing.source_name = reader.source_name;
    index_labels(listing);
    link_labels(listing);
    return listing;
}

static Flags get_live_out_flags(const Line *line, Flags at_taken_labels) {
    Flow flow = line->effect.flow;
    Flags live = flow != FLOW_JUMP && line->next ? line->next->live : FLAGS_NONE;
    if (line->target)
        return live | line->target->live;
    return flow == FLOW_JUMP && line->operands[0] == '*' ? at_taken_labels : live;
}

void listing_find_live_flags(Listing listing) {
    Flags at_taken_labels = FLAGS_NONE;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = listing.count; i-- > 0;) {
            Line *line = &listing.lines[i];
            if (line->kind != LINE_INSTRUCTION)
                continue;
            Flags live = line->effect.reads |
                         (get_live_out_flags(line, at_taken_labels) & ~line->effect.kills);
            changed |= live != line->live;
            line->live = live;
            if (line->is_address_taken)
                at_taken_labels |= live;
        }
    }
}
