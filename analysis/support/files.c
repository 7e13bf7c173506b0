/* Reads and writes whole files. */
#include "analysis/support/files.h"

#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

bool file_read(const char *path, size_t max_length, ByteBuffer *buffer, char **error) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return set_error(error, "cannot read %s: %m", path);
    char *bytes = NULL;
    size_t length = 0, capacity = 0;
    ssize_t read_count = 0;
    do {
        length += (size_t)read_count;
        if (length == capacity) {
            capacity = 2 * capacity + (size_t)16 * KIB;
            bytes = xreallocarray(bytes, capacity + 1, 1);
        }
    } while (length <= max_length &&
             (read_count = read(file, bytes + length, capacity - length)) > 0);
    if (read_count < 0)
        set_error(error, "cannot read %s: %m", path);
    else if (read_count > 0)
        set_error(error, "%s is larger than the limit of %s", path, format_size(max_length).text);
    close(file);
    if (read_count) {
        free(bytes);
        return false;
    }
    bytes[length] = '\0';
    *buffer = (ByteBuffer){bytes, length};
    return true;
}

FILE *file_create(const char *path) {
    FILE *file = fopen(path, "we");
    if (!file)
        exit_with_error(EXIT_USAGE, "cannot write %s: %m", path);
    return file;
}

void file_close(FILE *file, const char *path) {
    if (ferror(file) | fclose(file))
        exit_with_error(EXIT_FAILED, "cannot write %s: %m", path);
}

bool directory_contains(const char *directory, const char *name) {
    AUTO_FREE char *path = xasprintf("%s/%s", directory, name);
    return access(path, F_OK) == 0;
}

StringList directory_list(const char *directory, const char *suffix) {
    StringList names = {};
    struct dirent **entries = NULL;
    int entry_count = scandir(directory, &entries, NULL, alphasort);
    for (int i = 0; i < entry_count; i++) {
        const char *name = entries[i]->d_name;
        if (name[0] != '.' && text_ends_with(name, suffix))
            string_list_append_printf(&names, "%.*s", (int)(strlen(name) - strlen(suffix)), name);
        free(entries[i]);
    }
    free(entries);
    return names;
}

const char *skip_byte_order_mark(const char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}
