/* The interface from the VM's counted code to external libraries other than GMP (charged_gmp.h).
 * charged_NAME() behaves as NAME() and adds its instruction cost to `library_instructions`;
 * charge_*() only adds a cost. The costs are in vm/uncounted/charged_calls.c, and
 * tests/engine/counter/library_calls.sh rejects a direct call. */
#pragma once

#include "gc/graph.h"
#include "vm/runtime/digits.h"

// clang-format off
#define LIBM_FUNCTIONS(FUNCTION)                                                                   \
    FUNCTION(acos, Acos) FUNCTION(acosh, Acosh) FUNCTION(asin, Asin) FUNCTION(asinh, Asinh)        \
    FUNCTION(atan, Atan) FUNCTION(atanh, Atanh) FUNCTION(cbrt, Cbrt) FUNCTION(cos, Cos)            \
    FUNCTION(cosh, Cosh) FUNCTION(exp, Exp) FUNCTION(expm1, Expm1) FUNCTION(log, Log)              \
    FUNCTION(log10, Log10) FUNCTION(log1p, Log1p) FUNCTION(log2, Log2) FUNCTION(sin, Sin)          \
    FUNCTION(sinh, Sinh) FUNCTION(tan, Tan) FUNCTION(tanh, Tanh)
// clang-format on

#define FUNCTION(name, Name) double charged_##name(double x);
LIBM_FUNCTIONS(FUNCTION)
#undef FUNCTION
double charged_atan2(double y, double x);
double charged_hypot(double x, double y);
double charged_pow(double base, double exponent);

void charged_digits_from_double(Digits *digits, double number, DigitsMode mode, int count);
double charged_digits_to_double(const char *text, int length, int exponent);

uint32_t charged_uc_tolower(uint32_t point);
uint32_t charged_uc_toupper(uint32_t point);
int charged_uc_combining_class(uint32_t point);
bool charged_uc_is_alpha(uint32_t point);
bool charged_uc_is_print(uint32_t point);
bool charged_uc_is_property_cased(uint32_t point);
bool charged_uc_is_property_case_ignorable(uint32_t point);
bool charged_uc_is_property_id_start(uint32_t point);
bool charged_uc_is_property_id_continue(uint32_t point);
int charged_u8_uctomb(uint8_t *bytes, uint32_t point, int capacity);
int charged_u8_mbtouc(uint32_t *point, const uint8_t *bytes, size_t length);
int charged_u8_mbtoucr(uint32_t *point, const uint8_t *bytes, size_t length);

/* Maps `unit` to uppercase, without locale rules. `*length` is the capacity of `upper` on entry. */
void charged_u16_toupper(uint16_t unit, uint16_t *upper, size_t *length);

typedef enum { FORM_NFC, FORM_NFD, FORM_NFKC, FORM_NFKD } NormalForm;

/* `units` is well formed. `*result_length` is the capacity of `result` on entry. */
uint16_t *charged_u16_normalize(NormalForm form, const uint16_t *units, size_t length,
                                uint16_t *result, size_t *result_length);

/* Traces from Roots only, into a zeroed `graph`. The cost includes graph_free(). */
bool charged_graph_trace(Graph *graph);

/* Charges for hashing and buffering `byte_count` bytes of program output. */
void charge_output(size_t byte_count);

/* Charges for one snprintf() or vsnprintf() of an error message. */
void charge_message_format(void);

/* Charges for one longjmp() out of a step or the parser. */
void charge_longjmp(void);
