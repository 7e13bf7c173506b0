/* Concatenates a recipe's parts into one script, which other engines can run too. */
#include "analysis/suites/recipe.h"

#include "analysis/request/source_text.h"
#include "analysis/support/error.h"
#include <zlib.h>

static bool decompress(ByteBuffer *buffer, const char *path, char **error) {
    AUTO_FREE char *compressed = buffer->bytes;
    uLongf length = SOURCE_MAX_BYTES;
    buffer->bytes = xcalloc(length + 1, 1);
    int status = uncompress((Bytef *)buffer->bytes, &length, (Bytef *)compressed, buffer->length);
    buffer->length = length;
    return status == Z_OK || set_error(error, "cannot decompress %s: %s", path, zError(status));
}

static bool read_checkout_file(const char *checkout, const char *name, ByteBuffer *buffer,
                               char **error) {
    g_autofree char *compressed_name = g_strconcat(name, ".z", NULL);
    bool is_compressed = !directory_contains(checkout, name);
    if (is_compressed && !directory_contains(checkout, compressed_name))
        return set_error(error, "the checkout has no %s", name);
    g_autofree char *path =
        g_build_filename(checkout, is_compressed ? compressed_name : name, NULL);
    return file_read(path, SOURCE_MAX_BYTES, buffer, error) &&
           (!is_compressed || decompress(buffer, path, error));
}

static bool has_strict_directive(const char *script) {
    return g_regex_match_simple("(?:\\s++|//.*+|/\\*(?s:.*?)\\*/)*+([\"'])use strict\\1", script,
                                G_REGEX_RAW, G_REGEX_MATCH_ANCHORED);
}

/* Invalid UTF-8 becomes U+FFFD, as in a browser. */
static void append_script(GString *source, ByteBuffer file) {
    const char *start = skip_byte_order_mark(file.bytes);
    g_autofree char *text = g_utf8_make_valid(start, file.bytes + file.length - start);
    g_string_append_printf(source, "%s\n;\n", text);
}

/* The literal is ASCII, because one wide character would double the size of the stored source. */
static void append_input(GString *source, ByteBuffer file) {
    if (g_utf8_validate_len(file.bytes, file.length, NULL)) {
        json_auto_t *text = json_stringn(file.bytes, file.length);
        AUTO_FREE char *literal = json_dumps(text, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
        g_string_append_printf(source, "{ text: %s }", literal);
    } else {
        g_autofree char *base64 = g_base64_encode((guchar *)file.bytes, file.length);
        g_string_append_printf(source, "{ base64: '%s' }", base64);
    }
}

/* One script has one mode, so the result is strict only if all of its scripts are. */
GString *recipe_assemble(const json_t *recipe, const char *checkout, char **error) {
    g_autoptr(GString) source = g_string_new("");
    size_t index, script_count = 0, strict_count = 0;
    const json_t *part;
    json_array_foreach(json_object_get(recipe, "parts"), index, part) {
        const char *script = json_string_value(json_object_get(part, "script"));
        const char *path = script ?: json_string_value(json_object_get(part, "input"));
        if (!path) {
            g_string_append_len(source, json_string_value(part), (gssize)json_string_length(part));
            continue;
        }
        ByteBuffer file = {};
        bool is_read = read_checkout_file(checkout, path, &file, error);
        AUTO_FREE char *bytes = file.bytes;
        if (!is_read)
            return NULL;
        script_count += script != NULL;
        strict_count += script && has_strict_directive(skip_byte_order_mark(bytes));
        (script ? append_script : append_input)(source, file);
    }
    g_autofree char *header =
        g_strdup_printf("// %s\n%s;\n", json_string_value(json_object_get(recipe, "summary")) ?: "",
                        script_count > 0 && strict_count == script_count ? "'use strict'" : "");
    return g_string_prepend(g_steal_pointer(&source), header);
}
