/* Reads the import graph breadth first. A file is identified by its real path and its type. */
#include "analysis/request/import_graph.h"

#include "analysis/request/source_text.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "vm/uncounted/import_scan.h"
#include <errno.h>
#include <glob.h>
#include <search.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { MAX_TOTAL_BYTES = 256 * MIB };

typedef struct {
    char *path;
    ModuleType type;
    size_t file_index;
} PathEntry;

typedef struct {
    ImportGraph *graph;
    size_t referrer_index;
    uint64_t hash;
} Reader;

static int compare_path_entries(const void *left, const void *right) {
    const PathEntry *first = left, *second = right;
    return first->type - second->type ?: strcmp(first->path, second->path);
}

const ImportedFile *import_graph_find(const ImportGraph *graph, const char *path, ModuleType type) {
    PathEntry **entry = tfind(&(PathEntry){.path = (char *)path, .type = type},
                              &graph->indexes_by_path, compare_path_entries);
    return entry ? &graph->files[(*entry)->file_index] : NULL;
}

static void index_path(ImportGraph *graph, const char *path, const ImportedFile *file) {
    if (import_graph_find(graph, path, file->type))
        return;
    PathEntry *entry = xcalloc(1, sizeof *entry);
    *entry = (PathEntry){xstrdup(path), file->type, (size_t)(file - graph->files)};
    if (!tsearch(entry, &graph->indexes_by_path, compare_path_entries))
        exit_with_error(EXIT_FAILURE, "out of memory");
}

static ImportedFile *append_file(ImportGraph *graph, const char *path, const char *name,
                                 ModuleType type) {
    graph->files = array_reserve_next(graph->files, graph->file_count, sizeof *graph->files);
    ImportedFile *file = &graph->files[graph->file_count++];
    *file = (ImportedFile){.path = xstrdup(path), .name = xstrdup(name), .type = type};
    index_path(graph, path, file);
    return file;
}

static char *get_real_path(const char *path) {
    return realpath(path, NULL) ?: xstrdup(path);
}

void import_graph_init(ImportGraph *graph, const char *main_path, const char *main_name) {
    AUTO_FREE char *path = get_real_path(main_path);
    *graph = (ImportGraph){};
    append_file(graph, path, main_name, MODULE_JAVASCRIPT);
}

static size_t get_directory_length(const char *path) {
    return (size_t)(basename(path) - path);
}

/* Joins `specifier` to the directory of `base`, and removes "." and ".." as a URL does. */
static char *join_path(const char *base, const char *specifier) {
    char *path = xcalloc(strlen(base) + strlen(specifier) + 2, 1);
    size_t length = get_directory_length(base);
    memcpy(path, base, length);
    AUTO_FREE char *copy = xstrdup(specifier);
    for (char *rest = copy, *segment; (segment = strsep(&rest, "/"));) {
        if (!*segment || strcmp(segment, ".") == 0)
            continue;
        if (strcmp(segment, "..") == 0 && length > 0) {
            path[length - 1] = '\0';
            if (strcmp(basename(path), "..") != 0) {
                length = size_max(get_directory_length(path), *base == '/');
                path[0] = *base == '/' ? '/' : path[0];
                continue;
            }
            path[length - 1] = '/';
        }
        length += (size_t)sprintf(path + length, rest ? "%s/" : "%s", segment);
    }
    path[length] = '\0';
    return path;
}

static bool is_relative(const char *specifier) {
    return strncmp(specifier, "./", 2) == 0 || strncmp(specifier, "../", 3) == 0;
}

char *import_resolve_path(const ImportedFile *referrer, const char *specifier) {
    return is_relative(specifier) ? join_path(referrer->path, specifier) : NULL;
}

static bool check_readable(const ImportedFile *file, char **error) {
    struct stat status;
    if (stat(file->path, &status) != 0 || access(file->path, R_OK) != 0)
        return set_error(error, "%s%s", strerror(errno),
                         errno == ENOENT && !strchr(basename(file->name), '.')
                             ? "; the name must include the file's extension"
                             : "");
    if (!S_ISREG(status.st_mode))
        return set_error(error, S_ISDIR(status.st_mode) ? "it is a directory; name a file in it"
                                                        : "it is not a regular file");
    if (status.st_size > SOURCE_MAX_BYTES)
        return set_error(error, "it is larger than %s", format_size(SOURCE_MAX_BYTES).text);
    return file->type != MODULE_JAVASCRIPT || !text_ends_with(file->name, ".json") ||
           set_error(error, "a JSON file needs `with { type: 'json' }`");
}

/* Text keeps its line endings, since the program can see them. Bytes are not changed at all. */
static void read_contents(ImportedFile *file) {
    ByteBuffer *contents = &file->contents;
    if (!check_readable(file, &file->error) ||
        !file_read(file->path, SOURCE_MAX_BYTES, contents, &file->error) ||
        file->type == MODULE_BYTES || !source_check_encoding(contents, file->name, &file->error))
        return;
    if (file->type == MODULE_TEXT) {
        const char *text = skip_byte_order_mark(contents->bytes);
        contents->length -= (size_t)(text - contents->bytes);
        memmove(contents->bytes, text, contents->length + 1);
    } else {
        source_normalize_line_endings(contents);
    }
}

static void hash_bytes(Reader *reader, const void *bytes, size_t length) {
    reader->hash = XXH3_64bits_withSeed(bytes, length, reader->hash);
}

static const ImportedFile *read_file(Reader *reader, const char *path, const char *name,
                                     ModuleType type) {
    ImportedFile *file = append_file(reader->graph, path, name, type);
    read_contents(file);
    reader->graph->total_bytes += file->contents.length;
    hash_bytes(reader, name, strlen(name));
    hash_bytes(reader, &type, sizeof type);
    hash_bytes(reader, &(bool){file->error}, sizeof(bool));
    if (file->error)
        hash_bytes(reader, file->error, strlen(file->error));
    else
        hash_bytes(reader, file->contents.bytes, file->contents.length);
    return file;
}

/* The hash covers which file each specifier names, because symbolic links can change that. */
static void add_specifier(Reader *reader, const char *specifier, ModuleType type) {
    ImportGraph *graph = reader->graph;
    const ImportedFile *referrer = &graph->files[reader->referrer_index];
    if (graph->total_bytes > MAX_TOTAL_BYTES)
        return;
    AUTO_FREE char *path = import_resolve_path(referrer, specifier);
    AUTO_FREE char *name = join_path(referrer->name, specifier);
    AUTO_FREE char *real_path = get_real_path(path);
    const ImportedFile *file =
        import_graph_find(graph, real_path, type) ?: read_file(reader, real_path, name, type);
    index_path(graph, path, file);
    hash_bytes(reader, specifier, strlen(specifier));
    hash_bytes(reader, &(uint64_t){(uint64_t)(file - graph->files)}, sizeof(uint64_t));
}

/* A pattern that ends in a wildcard would match a run's own output files, so code and JSON must
 * have their usual extensions. */
static bool has_usual_extension(const char *name, ModuleType type) {
    if (type == MODULE_JAVASCRIPT)
        return text_ends_with(name, ".js") || text_ends_with(name, ".mjs");
    return type != MODULE_JSON || text_ends_with(name, ".json");
}

static int compare_strings(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static void add_matches(Reader *reader, const char *pattern, ModuleType type) {
    const char *referrer_path = reader->graph->files[reader->referrer_index].path;
    size_t directory_length = get_directory_length(referrer_path);
    AUTO_FREE char *absolute_pattern = xcalloc(2 * directory_length + strlen(pattern) + 1, 1);
    char *end = absolute_pattern;
    for (size_t i = 0; i < directory_length; i++)
        end += sprintf(end, strchr("*?[\\", referrer_path[i]) ? "\\%c" : "%c", referrer_path[i]);
    memcpy(end, pattern, strlen(pattern) + 1);
    glob_t matches;
    if (glob(absolute_pattern, GLOB_NOSORT, NULL, &matches) == 0) {
        qsort(matches.gl_pathv, matches.gl_pathc, sizeof *matches.gl_pathv, compare_strings);
        for (size_t i = 0; i < matches.gl_pathc; i++)
            if (!text_ends_with(pattern, "*") || has_usual_extension(matches.gl_pathv[i], type))
                add_specifier(reader, matches.gl_pathv[i] + directory_length, type);
    }
    globfree(&matches);
}

static void add_import(const char *specifier, bool is_pattern, ModuleType type, void *reader) {
    if (is_relative(specifier))
        (is_pattern ? add_matches : add_specifier)(reader, specifier, type);
}

/* A file with a syntax error imports nothing: the run reports the error. */
bool import_graph_read(ImportGraph *graph, const ByteBuffer *main_source, uint64_t *hash,
                       char **error) {
    Reader reader = {.graph = graph, .hash = *hash};
    for (size_t i = 0; i < graph->file_count; i++) {
        const ImportedFile *file = &graph->files[reader.referrer_index = i];
        ByteBuffer source = i == 0 ? *main_source : file->contents;
        if (file->type == MODULE_JAVASCRIPT && !file->error &&
            find_imports(source.bytes, source.length, i == 0, add_import, &reader) ==
                SCAN_OUT_OF_MEMORY)
            return set_error(error, "%s: out of memory while parsing", graph->files[i].name);
    }
    *hash = reader.hash;
    return graph->total_bytes <= MAX_TOTAL_BYTES ||
           set_error(error, "%s: its imported files are larger than %s in total",
                     graph->files[0].name, format_size(MAX_TOTAL_BYTES).text);
}

static void free_path_entry(void *entry) {
    free(((PathEntry *)entry)->path);
    free(entry);
}

void import_graph_clear(ImportGraph *graph) {
    for (size_t i = 0; i < graph->file_count; i++) {
        free(graph->files[i].path);
        free(graph->files[i].name);
        free(graph->files[i].error);
        free(graph->files[i].contents.bytes);
    }
    free(graph->files);
    tdestroy(graph->indexes_by_path, free_path_entry);
    *graph = (ImportGraph){};
}
