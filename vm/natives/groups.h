/* The tables of natives: GROUP(name) stands for `const NativeEntry name_natives[]`. */
#pragma once

// clang-format off
#define NATIVE_GROUPS(GROUP) \
    GROUP(core) GROUP(array) GROUP(array_join) GROUP(array_search) GROUP(case) GROUP(collation)    \
    GROUP(collection) GROUP(compile) GROUP(data_view) GROUP(date) GROUP(date_parse)                \
    GROUP(encoding) GROUP(function) GROUP(host) GROUP(iterator) GROUP(json_parse)                  \
    GROUP(json_write) GROUP(list) GROUP(bigint) GROUP(buffer)                                      \
    GROUP(math) GROUP(number) GROUP(object) GROUP(promise) GROUP(regexp) GROUP(replace)            \
    GROUP(sort) GROUP(string) GROUP(string_match) GROUP(typed_array) GROUP(uri)

#define GROUP(name) extern const NativeEntry name##_natives[];
NATIVE_GROUPS(GROUP)
#undef GROUP
// clang-format on
