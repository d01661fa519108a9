/* Bits, faults, arithmetic and random numbers. The generated sizes come before this file. */

/* These passes take a quarter of gcc's time, and a few thousand games do not repay them. */
#if defined(HASTY) && NUMBERS_GIVEN && !defined(__clang__)
#pragma GCC optimize("no-tree-pta,no-tree-dse,no-dse,no-tree-dominator-opts,no-tree-bit-ccp")
#pragma GCC optimize("no-tree-loop-im,no-move-loop-invariants,no-tree-ch,no-ipa-modref,ira-region=one")
#endif

#ifdef HASTY
#define INLINE static inline
#else
#define INLINE static inline __attribute__((always_inline))
#endif
#define OUTLINE static __attribute__((noinline, unused))
/* For what is long, and written often in some rules. A hasty build compiles it once. */
#if defined(HASTY) && NUMBERS_GIVEN
#define BULKY OUTLINE
#else
#define BULKY INLINE
#endif
#ifdef __clang__
#define UNOPTIMISED OUTLINE __attribute__((optnone))
#else
#define UNOPTIMISED OUTLINE __attribute__((optimize("O0")))
#endif
#define UNLIKELY(test) __builtin_expect(!!(test), 0)
/* Tells the compiler what is sure to hold. The sanitizers check it. */
#define KNOWN(test) ((test) ? (void)0 : __builtin_unreachable())
#define UNROLLED _Pragma("GCC unroll 8")

/* Before Zen 3, AMD's processors have these instructions but take hundreds of cycles over them. */
#if defined(__BMI2__) && defined(__x86_64__) && !defined(PORTABLE) && !defined(__znver1__) && \
    !defined(__znver2__) && !defined(__bdver4__)
#define FAST_BITS 1
#define deposit __builtin_ia32_pdep_di
#define extract __builtin_ia32_pext_di
#else
#define FAST_BITS 0
#endif

typedef uint64_t Word;
typedef int16_t Small; /* a tile, pose, cell, zone or player, or NONE */
enum { NONE = -1 };

INLINE int lowest_bit(Word word) { return __builtin_ctzll(word); }
INLINE int highest_bit(Word word) { return 63 - __builtin_clzll(word); }
INLINE int bit_count(Word word) { return __builtin_popcountll(word); }

INLINE int nth_bit(Word word, int n) {
#if FAST_BITS
    return lowest_bit(deposit((Word)1 << n, word));
#else
    /* Finds the byte from the running totals of bits, all eight at once, and then the bit likewise. */
    const Word ones = 0x0101010101010101u, tops = ones << 7;
    Word counts = word - (word >> 1 & 0x55 * ones);
    counts = (counts & 0x33 * ones) + (counts >> 2 & 0x33 * ones);
    Word totals = ((counts + (counts >> 4)) & 0x0F * ones) * ones;
    int at = lowest_bit(~((n * ones | tops) - totals) & tops) - 7;
    n -= (int)(totals << 8 >> at & 0xFF);
    Word bits = ((word >> at & 0xFF) * ones & 0x8040201008040201u) + 0x7F * ones;
    totals = (bits >> 7 & ones) * ones;
    return at + lowest_bit(~((n * ones | tops) - totals) & tops) / 8;
#endif
}

#if FAST_BITS && defined(__AVX2__)
typedef int Eight __attribute__((vector_size(32), aligned(4), may_alias));
typedef float Signs __attribute__((vector_size(32)));
/* One bit for each lane in which a comparison holds. */
#define signs(lanes) ((Word)__builtin_ia32_movmskps256((Signs)(lanes)))
#endif

/* A site is an index into the places of the rules, which stay on the Python side. */
typedef struct { jmp_buf escape; int fault, site; } Trap;
static _Thread_local Trap trap;

OUTLINE __attribute__((noreturn, cold)) void fault(int kind, int site) {
    trap.fault = kind;
    trap.site = site;
    longjmp(trap.escape, 1);
}

INLINE int checked(int64_t number, int site) {
    if (UNLIKELY(number > NUMBER_LIMIT || number < -NUMBER_LIMIT)) fault(FAULT_OVERFLOW, site);
    return (int)number;
}

INLINE int larger(int a, int b) { return a > b ? a : b; }
INLINE int smaller(int a, int b) { return a < b ? a : b; }

INLINE int floored_remainder(int a, int b, int site) {
    if (UNLIKELY(!b)) fault(FAULT_DIVISION_BY_ZERO, site);
    int left = a % b;
    return left && (left < 0) != (b < 0) ? left + b : left;
}

INLINE int floored_quotient(int a, int b, int site) {
    return (int)((a - (int64_t)floored_remainder(a, b, site)) / b);
}

INLINE int entry(int position, int count, const int *items, int site) {
    if (UNLIKELY(position < 1 || position > count)) fault(FAULT_NO_ENTRY, site);
    return items[position - 1];
}

/* SplitMix64, exactly as in machine/chance.py. */
#define GAMMA 0x9E3779B97F4A7C15u
enum { CHOICES = 0 };
typedef struct { Word state; } Stream;

INLINE Word mix(Word z) {
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

INLINE Word game_key(Word seed, Word game) { return mix(mix(seed + GAMMA) + game * GAMMA); }
INLINE Stream stream_for(Word key, Word purpose) { return (Stream){mix(key ^ purpose * GAMMA)}; }

INLINE int below(Stream *stream, int bound) {
    return (int)((mix(stream->state += GAMMA) >> 32) * (Word)bound >> 32);
}

INLINE void shuffle_items(Stream *stream, Small *items, int count) {
    Stream local = *stream;
    for (int last = count - 1; last > 0; last--) {
        int other = below(&local, last + 1);
        Small kept = items[last];
        items[last] = items[other];
        items[other] = kept;
    }
    *stream = local;
}

INLINE int own_zone(int first, int player) { return player == NONE ? NONE : first + player; }

/* Adds the key to those seen, unless it is among them. */
INLINE bool is_new(int *seen, int *count, int key) {
    bool fresh = true;
    for (int i = 0; i < *count; i++) fresh &= seen[i] != key;
    seen[*count] = key;
    *count += fresh;
    return fresh;
}

INLINE bool is_first_time(bool *known, size_t key) {
    if (known[key]) return false;
    known[key] = true;
    return true;
}
