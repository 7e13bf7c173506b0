/* Embeds the files of vm/library/deferred/. */
#include "vm/uncounted/deferred_library.h"

static const char array_copies[] = {
#embed "../library/deferred/array_copies.js"
};
static const char host_class[] = {
#embed "../library/deferred/host_class.js"
};
static const char iterator_helpers[] = {
#embed "../library/deferred/iterator_helpers.js"
};
static const char message_channel[] = {
#embed "../library/deferred/message_channel.js"
};
static const char module_namespace[] = {
#embed "../library/deferred/module_namespace.js"
};
static const char modules[] = {
#embed "../library/deferred/modules.js"
};
static const char proxy[] = {
#embed "../library/deferred/proxy.js"
};
static const char proxy_operations[] = {
#embed "../library/deferred/proxy_operations.js"
};
static const char set_operations[] = {
#embed "../library/deferred/set_operations.js"
};
static const char structured_clone[] = {
#embed "../library/deferred/structured_clone.js"
};
static const char text_encoding[] = {
#embed "../library/deferred/text_encoding.js"
};
static const char top_level[] = {
#embed "../library/deferred/top_level.js"
};

#define ENTRY(name) {#name, name, sizeof(name)}
const Script deferred_library_files[] = {
    ENTRY(array_copies),
    ENTRY(host_class),
    ENTRY(iterator_helpers),
    ENTRY(message_channel),
    ENTRY(module_namespace),
    ENTRY(modules),
    ENTRY(proxy),
    ENTRY(proxy_operations),
    ENTRY(set_operations),
    ENTRY(structured_clone),
    ENTRY(text_encoding),
    ENTRY(top_level),
    {},
};
