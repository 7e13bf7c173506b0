/* Runs the self-hosted library and prints the resulting heap as the C source of
 * vm_get_base_image().
 *
 * Usage: make_image LIBRARY.js... > image.c */
#include "strategies/list.h"
#include "vm/boot.h"

#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static void write_to_stderr(const char *text, size_t length) {
    fwrite(text, 1, length, stderr);
}

static void require_success(VmStatus status, const char *step_name) {
    if (status != VM_DONE)
        errx(EXIT_FAILURE, "%s: %s", step_name, vm_get_error());
}

static void run_file(const char *path) {
    int file = open(path, O_RDONLY);
    size_t length = (size_t)lseek(file, 0, SEEK_END);
    char *source = mmap(NULL, length, PROT_READ, MAP_PRIVATE, file, 0);
    if (source == MAP_FAILED)
        err(EXIT_FAILURE, "%s", path);
    require_success(boot_run_library(&(Script){path, source, length}), path);
    munmap(source, length);
    close(file);
}

static void print_image(Image image) {
    puts("#include \"vm/vm.h\"\n\nstatic const uint64_t words[] = {");
    for (size_t i = 0; i < image.size / sizeof(uint64_t); i++)
        printf("%#llx,%s", (unsigned long long)((const uint64_t *)image.bytes)[i],
               i % 8 == 7 ? "\n" : "");
    puts("};\n\nImage vm_get_base_image(void) {\n    return (Image){(const uint8_t *)words, sizeof "
         "words};\n}");
}

int main(int argc, char **argv) {
    HeapConfig config = {};
    char error[SPEC_MAX_TEXT];
    if (!spec_parse(&config.spec, &strategy_none, "", error) ||
        heap_open(&config, (Image){}) != HEAP_OK)
        errx(EXIT_FAILURE, "cannot open a heap");
    vm_attach(&(VmConfig){.write = write_to_stderr});
    require_success(boot_begin(), "the realm");
    for (int i = 1; i < argc; i++)
        run_file(argv[i]);
    Image image;
    require_success(boot_end(&image), "the library");
    print_image(image);
    free((void *)image.bytes);
    return fflush(stdout) || ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
