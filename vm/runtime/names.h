/* The names that C code uses, interned in this order when the realm is made. */
#pragma once

// clang-format off
#define KNOWN_NAMES(NAME)                                                                          \
    NAME(array) NAME(boolean) NAME(callee) NAME(constructor) NAME(flags) NAME(function)            \
    NAME(groups) NAME(indices) NAME(lastIndex) NAME(length) NAME(message) NAME(name) NAME(next)    \
    NAME(null) NAME(number) NAME(object) NAME(program) NAME(prototype) NAME(stack) NAME(string)    \
    NAME(symbol) NAME(target) NAME(then) NAME(this) NAME(toJSON) NAME(undefined) NAME(value)       \
    NAME(bigint)                                                                                   \
    /* Members of the library's scope. */                                                          \
    NAME(BigIntPrototype) NAME(BooleanPrototype) NAME(NumberPrototype) NAME(SymbolPrototype)       \
    NAME(GeneratorPrototype) NAME(AsyncGeneratorPrototype) NAME(ArrayIteratorPrototype)            \
    NAME(GeneratorFunctionPrototype) NAME(AsyncFunctionPrototype)                                  \
    NAME(AsyncGeneratorFunctionPrototype) NAME(errorPrototypes) NAME(arrayValues)                  \
    NAME(arrayIteratorNext) NAME(throwRestricted)                                                  \
    NAME(Array) NAME(arraySpecies) NAME(MapIteratorPrototype) NAME(SetIteratorPrototype)           \
    NAME(getIterator) NAME(iteratorClose) NAME(convertAndApplyOperator) NAME(instanceOf)          \
    NAME(getWithKey) NAME(setWithKey) NAME(setNumber) NAME(retryNative) NAME(runScript)            \
    NAME(runTimers) NAME(runTask) NAME(hasWithKey) NAME(deleteWithKey) NAME(defineWithKey)         \
    NAME(getWithReceiver) NAME(registrationsByRegistry) NAME(cleanUpQueue)                    \
    NAME(proxyGet) NAME(proxyHas) NAME(assignThroughProxy) NAME(deleteFromProxy)                   \
    NAME(defineOnProxy) NAME(enumerateThroughProxy) NAME(getGlobalThroughProxy)                    \
    NAME(setGlobalThroughProxy) NAME(constructWithPrototype) NAME(Error) NAME(stackTraceLimit)

#define KNOWN_SYMBOLS(SYMBOL)                                                                      \
    SYMBOL(asyncIterator) SYMBOL(hasInstance) SYMBOL(isConcatSpreadable) SYMBOL(iterator)          \
    SYMBOL(match) SYMBOL(matchAll) SYMBOL(replace) SYMBOL(search) SYMBOL(species) SYMBOL(split)    \
    SYMBOL(toPrimitive) SYMBOL(toStringTag) SYMBOL(unscopables)

/* The first 256 atoms are the one-character strings. */
#define NAME(name) ATOM_##name,
#define SYMBOL(name) ATOM_SYMBOL_##name,
enum {
    ATOM_EMPTY = 256, ATOM_TRUE, ATOM_FALSE, ATOM_RETURN,
    KNOWN_NAMES(NAME) KNOWN_SYMBOLS(SYMBOL) KNOWN_ATOM_COUNT
};
#undef NAME
#undef SYMBOL
// clang-format on
