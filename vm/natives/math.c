/* The Math object's functions. */
#include "vm/natives/native.h"
#include "vm/runtime/charged_calls.h"
#include "vm/runtime/typed_array.h"

#include <math.h>

#define FUNCTION(name, Name)                                                                       \
    static Value math_##name(Call call) {                                                          \
        return value_from_number(charged_##name(call_get_number(call, 0)));                        \
    }
LIBM_FUNCTIONS(FUNCTION)
#undef FUNCTION

static Value math_sqrt(Call call) {
    return value_from_number(sqrt(call_get_number(call, 0)));
}

/* floor(number + 0.5) would be wrong for 0.49999999999999994 and for odd numbers above 2^52. */
ALWAYS_INLINE double round_half_up(double number) {
    double ceiling = ceil(number);
    return ceiling - 0.5 > number ? ceiling - 1 : ceiling;
}

ALWAYS_INLINE Value round_to_integer(Call call, double (*rounding)(double)) {
    if (value_is_int(call.arguments[0]))
        return call.arguments[0];
    return value_from_number(rounding(call_get_number(call, 0)));
}

static Value math_floor(Call call) {
    return round_to_integer(call, floor);
}

static Value math_ceil(Call call) {
    return round_to_integer(call, ceil);
}

static Value math_trunc(Call call) {
    return round_to_integer(call, trunc);
}

static Value math_round(Call call) {
    return round_to_integer(call, round_half_up);
}

static Value math_abs(Call call) {
    Value value = call.arguments[0];
    if (value_is_int(value))
        return value_to_int(value) < 0 ? value_from_uint(-(uint32_t)value_to_int(value)) : value;
    return value_from_double(fabs(call_get_number(call, 0)));
}

static Value math_sign(Call call) {
    double number = call_get_number(call, 0);
    return value_from_number(number > 0 ? 1 : number < 0 ? -1 : number);
}

static Value math_f16round(Call call) {
    return value_from_double(float16_to_double(float16_from_double(call_get_number(call, 0))));
}

static Value math_fround(Call call) {
    return value_from_double((float)call_get_number(call, 0));
}

ALWAYS_INLINE uint32_t call_get_uint32(Call call, int32_t index) {
    Value value = call.arguments[index];
    return (uint32_t)(value_is_int(value) ? value_to_int(value)
                                          : number_to_int32(call_get_number(call, index)));
}

static Value math_clz32(Call call) {
    uint32_t bits = call_get_uint32(call, 0);
    return value_from_int(bits ? __builtin_clz(bits) : 32);
}

static Value math_imul(Call call) {
    uint32_t left = call_get_uint32(call, 0);
    return value_from_int((int32_t)(left * call_get_uint32(call, 1)));
}

static Value math_atan2(Call call) {
    double y = call_get_number(call, 0);
    return value_from_double(charged_atan2(y, call_get_number(call, 1)));
}

static Value math_pow(Call call) {
    double base = call_get_number(call, 0);
    return value_from_number(number_compute_power(base, call_get_number(call, 1)));
}

static Value math_hypot(Call call) {
    double length = 0;
    for (uint32_t i = 0; i < call.count; i++)
        length = charged_hypot(length, call_get_number(call, (int32_t)i));
    return value_from_number(length);
}

/* Returns the maximum argument if `sign` is 1, and the minimum if `sign` is -1. */
static NEVER_INLINE Value find_extremum(Call call, double sign) {
    double maximum = -INFINITY;
    for (uint32_t i = 0; i < call.count; i++) {
        double number = sign * call_get_number(call, (int32_t)i);
        if (number > maximum || isnan(number) || (number == maximum && signbit(maximum)))
            maximum = number;
    }
    return value_from_number(sign * maximum);
}

ALWAYS_INLINE bool has_two_integers(Call call) {
    return call.count == 2 && value_is_int(call.arguments[0]) && value_is_int(call.arguments[1]);
}

static Value math_max(Call call) {
    if (!has_two_integers(call))
        return find_extremum(call, 1);
    return call.arguments[value_to_int(call.arguments[1]) > value_to_int(call.arguments[0])];
}

static Value math_min(Call call) {
    if (!has_two_integers(call))
        return find_extremum(call, -1);
    return call.arguments[value_to_int(call.arguments[1]) < value_to_int(call.arguments[0])];
}

/* Vigna's xorshift64*. */
static Value math_random(UNUSED Call call) {
    uint64_t state = heap_roots()->random_state;
    state ^= state >> 12;
    state ^= state << 25;
    state ^= state >> 27;
    heap_roots()->random_state = state;
    return value_from_double((double)(int64_t)(state * 0x2545F4914F6CDD1D >> 11) * 0x1p-53);
}

#define FUNCTION(name, Name) {"math" #Name, math_##name},
const NativeEntry math_natives[] = {
    {"mathAbs", math_abs},     {"mathAtan2", math_atan2},       {"mathCeil", math_ceil},
    {"mathClz32", math_clz32}, {"mathFloor", math_floor},       {"mathFround", math_fround},
    {"mathHypot", math_hypot}, {"mathImul", math_imul},         {"mathMax", math_max},
    {"mathMin", math_min},     {"mathPow", math_pow},           {"mathRandom", math_random},
    {"mathRound", math_round}, {"mathSign", math_sign},         {"mathSqrt", math_sqrt},
    {"mathTrunc", math_trunc}, {"mathF16round", math_f16round}, LIBM_FUNCTIONS(FUNCTION){},
};
