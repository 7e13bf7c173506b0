/* An instruction's effect on control flow and on the flags. An unlisted instruction is assumed to
 * preserve the flags, which at worst overestimates their liveness. */
#include "build-aux/rewriter/listing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* `list` has a space before and after each word. */
static bool is_in_list(const char *word, const char *list) {
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)); at++)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

/* Matches whole mnemonics, with or without a size suffix: addsd does not match add. */
static bool matches_mnemonic(const char *mnemonic, const char *list) {
    char stem[32];
    int length = (int)strlen(mnemonic) - 1;
    snprintf(stem, sizeof stem, "%.*s", length, mnemonic);
    return is_in_list(mnemonic, list) ||
           (strchr("bwlq", mnemonic[length]) && is_in_list(stem, list));
}

static const char *skip_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static Flags get_read_flags(const char *mnemonic) {
    static const char *const conditionals[] = {"j", "set", "cmov", "fcmov"};
    for (size_t i = 0; i < COUNT_OF(conditionals); i++) {
        const char *condition = skip_prefix(mnemonic, conditionals[i]);
        if (!condition || !*condition)
            continue;
        if (is_in_list(condition, " b c ae nb nc nae "))
            return FLAGS_CARRY;
        return matches_mnemonic(condition, " e ne z nz s ns o no p np l le g ge ") ? FLAGS_OTHER
                                                                                   : FLAGS_ALL;
    }
    bool reads =
        matches_mnemonic(mnemonic, " adc adcx adox sbb rcl rcr cmc lahf pushf loope loopne ");
    return reads ? FLAGS_ALL : FLAGS_NONE;
}

static Flags get_killed_flags(const char *mnemonic, const char *operands) {
    if (matches_mnemonic(mnemonic,
                         " add sub cmp test and or xor neg mul imul div idiv bsf bsr popcnt "
                         "lzcnt tzcnt comiss comisd ucomiss ucomisd ptest "))
        return FLAGS_ALL;
    /* A shift by zero changes no flag, and a count in a register may be zero. */
    if (matches_mnemonic(mnemonic, " shl sal shr sar ") && operands[0] == '$') {
        long width = mnemonic[strlen(mnemonic) - 1] == 'q' ? 64 : 32;
        return strtol(operands + 1, NULL, 0) % width ? FLAGS_ALL : FLAGS_NONE;
    }
    if (matches_mnemonic(mnemonic, " inc dec "))
        return FLAGS_OTHER;
    return matches_mnemonic(mnemonic, " bt bts btr btc ") ? FLAGS_CARRY : FLAGS_NONE;
}

Effect get_instruction_effect(const char *mnemonic, const char *operands, bool repeats) {
    if (matches_mnemonic(mnemonic, " jmp "))
        return (Effect){.flow = FLOW_JUMP};
    if (matches_mnemonic(mnemonic, " call "))
        return (Effect){.flow = FLOW_CALL, .kills = FLAGS_ALL};
    if (matches_mnemonic(mnemonic, " ret ud2 hlt int3 "))
        return (Effect){.flow = FLOW_END, .kills = FLAGS_ALL};
    return (Effect){
        .flow = mnemonic[0] == 'j' || skip_prefix(mnemonic, "loop") ? FLOW_BRANCH : FLOW_NEXT,
        .reads = get_read_flags(mnemonic),
        .kills = get_killed_flags(mnemonic, operands),
        .is_uncounted = matches_mnemonic(mnemonic, " nop ") || strstr(operands, "%ss:"),
        .has_unbounded_cost = is_in_list(mnemonic, " syscall sysenter int ") ||
                              (repeats && !matches_mnemonic(mnemonic, " bsf bsr nop ")),
    };
}
