/* Collections, as bit sets of fixed width. No set holds NONE. */

#define WORDS(set) ((int)(sizeof((set).w) / sizeof(Word)))
#define EACH_WORD(N) UNROLLED for (int i = 0; i < (N); i++)

/* A place among the members of a set. One of two words moves on to the second with no branch, since
 * the end of each word's members would be guessed wrong. */
typedef struct { Word rest, later; int word; } Cursor;

INLINE Cursor settled(Cursor at, const Word *words, int count) {
    if (count == 2) {
        Word is_spent = -(Word)!at.rest;
        at.rest |= at.later & is_spent;
        at.later &= ~is_spent;
        at.word |= (int)is_spent & 1;
    }
    while (count > 2 && !at.rest && at.word + 1 < count) at.rest = words[++at.word];
    return at;
}

INLINE Cursor first_member(const Word *words, int count) {
    return settled((Cursor){words[0], words[count == 2], 0}, words, count);
}

/* Runs the next statement for each member, lowest first. `set` must not change meanwhile. */
#define EACH(member, set)                                                                         \
    for (int member, member##_once = 1; member##_once; member##_once = 0)                         \
        for (Cursor member##_at = first_member((set).w, WORDS(set));                              \
             member##_at.rest &&                                                                  \
             (member = 64 * member##_at.word + lowest_bit(member##_at.rest), 1);                  \
             member##_at.rest &= member##_at.rest - 1,                                            \
             member##_at = settled(member##_at, (set).w, WORDS(set)))

#define WORDWISE(Set, name, N, result)                                                            \
    INLINE Set name(Set a, Set b) {                                                               \
        EACH_WORD(N) a.w[i] = (result);                                                           \
        return a;                                                                                 \
    }

#define DEFINE_SET(Set, set, N)                                                                   \
    typedef struct { Word w[N]; } Set;                                                            \
    WORDWISE(Set, set##_union, N, a.w[i] | b.w[i])                                                \
    WORDWISE(Set, set##_intersection, N, a.w[i] & b.w[i])                                         \
    WORDWISE(Set, set##_difference, N, a.w[i] & ~b.w[i])                                          \
    WORDWISE(Set, set##_unshared, N, a.w[i] ^ b.w[i])                                             \
    INLINE Set set##_when(bool test, Set a) {                                                     \
        EACH_WORD(N) a.w[i] &= -(Word)test;                                                       \
        return a;                                                                                 \
    }                                                                                             \
    INLINE Set set##_single(int member) {                                                         \
        Set a;                                                                                    \
        EACH_WORD(N) a.w[i] = (Word)(N == 1 ? member >= 0 : member >> 6 == i) << (member & 63);   \
        return a;                                                                                 \
    }                                                                                             \
    /* Unlike the others, these two take only a true member. */                                       \
    INLINE void set##_flip(Set *a, int member) {                                                  \
        a->w[N == 1 ? 0 : member >> 6] ^= (Word)1 << (member & 63);                               \
    }                                                                                             \
    INLINE void set##_add_if(Set *a, bool test, int member) {                                     \
        if (N <= 2) *a = set##_union(*a, set##_when(test, set##_single(member)));                 \
        else a->w[member >> 6] |= (Word)test << (member & 63);                                    \
    }                                                                                             \
    INLINE bool set##_has(const Set *a, int member) {                                             \
        return (unsigned)member < 64 * (N) && a->w[member >> 6] >> (member & 63) & 1;             \
    }                                                                                             \
    INLINE bool set##_contains(Set a, int member) {                                               \
        return (unsigned)member < 64 * (N) && a.w[N == 1 ? 0 : member >> 6] >> (member & 63) & 1; \
    }                                                                                             \
    INLINE bool set##_any(Set a) {                                                                \
        Word all = 0;                                                                             \
        EACH_WORD(N) all |= a.w[i];                                                               \
        return all;                                                                               \
    }                                                                                             \
    INLINE bool set##_equal(Set a, Set b) { return !set##_any(set##_unshared(a, b)); }            \
    INLINE int set##_count(Set a) {                                                               \
        int count = 0;                                                                            \
        EACH_WORD(N) count += bit_count(a.w[i]);                                                  \
        return count;                                                                             \
    }                                                                                             \
    INLINE int set##_first_or_none(Set a) {                                                       \
        int first = NONE;                                                                         \
        UNROLLED for (int i = (N) - 1; i >= 0; i--)                                               \
            first = a.w[i] ? 64 * i + lowest_bit(a.w[i]) : first;                                 \
        return first;                                                                             \
    }                                                                                             \
    INLINE int set##_last_or_none(Set a) {                                                        \
        int last = NONE;                                                                          \
        EACH_WORD(N) last = a.w[i] ? 64 * i + highest_bit(a.w[i]) : last;                         \
        return last;                                                                              \
    }                                                                                             \
    INLINE int set##_first(Set a, int site) {                                                     \
        if (UNLIKELY(!set##_any(a))) fault(FAULT_NO_MEMBER, site);                                \
        return set##_first_or_none(a);                                                            \
    }                                                                                             \
    BULKY Set set##_above(Set a, int member) {                                                    \
        int word = member >> 6;                                                                   \
        EACH_WORD(N) a.w[i] &= i > word ? ~(Word)0 : i < word ? 0 : ~(Word)1 << (member & 63);    \
        return a;                                                                                 \
    }                                                                                             \
    INLINE Set set##_few_enough(Set a, int most, int site) {                                      \
        if (UNLIKELY(set##_count(a) > most)) fault(FAULT_MANY_GROUPS, site);                      \
        return a;                                                                                 \
    }                                                                                             \
    INLINE int set##_nth(Set a, int n) { return nth_member(a.w, N, n); }

INLINE int nth_member(const Word *words, int count, int n) {
    int word = 0;
    EACH_WORD(count - 1) {
        int here = bit_count(words[i]), beyond = (word == i) & (n >= here);
        n -= here & -beyond;
        word += beyond;
    }
    return 64 * word + nth_bit(words[word], n);
}

DEFINE_SET(Few, few, 1) /* players, or directions */
DEFINE_SET(Numbers, numbers, NUMBER_WORDS)
DEFINE_SET(Tiles, tiles, TILE_WORDS)
DEFINE_SET(Poses, poses, POSE_WORDS)
DEFINE_SET(Cells, cells, CELL_WORDS) /* or corners */

/* `values` has one for each cell. */
static inline Cells cells_holding(const int *values, int wanted) {
    Cells found;
    EACH_WORD(CELL_WORDS) {
        const int *own = values + 64 * i;
        int at = 0, count = smaller(CELLS - 64 * i, 64);
        Word bits = 0;
#if FAST_BITS && defined(__AVX2__)
        UNROLLED for (; at + 8 <= count; at += 8)
            bits |= signs(*(const Eight *)(own + at) == wanted) << at;
#endif
        for (; at < count; at++) bits |= (Word)(own[at] == wanted) << at;
        found.w[i] = bits;
    }
    return found;
}

/* A bit for each of eight sets that this one meets. `masks` has their first words, then the next. */
INLINE Word masks_met(const Word *words, int count, const Few *masks) {
#if FAST_BITS && defined(__AVX2__)
    typedef Word Four __attribute__((vector_size(32), aligned(8), may_alias));
    typedef double Doubles __attribute__((vector_size(32)));
    Word missed = 0;
    UNROLLED for (int half = 0; half < 8; half += 4) {
        Four shared = {0};
        EACH_WORD(count) shared |= *(const Four *)(masks + 8 * i + half) & words[i];
        missed |= (Word)__builtin_ia32_movmskpd256((Doubles)(shared == 0)) << half;
    }
    return ~missed & 255;
#else
    Word met = 0;
    for (int n = 0; n < 8; n++) {
        Word shared = 0;
        EACH_WORD(count) shared |= masks[8 * i + n].w[0] & words[i];
        met |= (Word)(shared != 0) << n;
    }
    return met;
#endif
}

INLINE int member_number(int number, int site) {
    if (UNLIKELY((unsigned)number >= 64 * NUMBER_WORDS)) fault(FAULT_MEMBER_RANGE, site);
    return number;
}

static inline Numbers number_range(int low, int high, int site) {
    Numbers range = {{0}};
    for (int n = low; n <= high; n++) numbers_flip(&range, member_number(n, site));
    return range;
}

INLINE int roll_member(Stream *stream, const Word *words, int count, int site) {
    int members = 0;
    EACH_WORD(count) members += bit_count(words[i]);
    if (UNLIKELY(!members)) fault(FAULT_NO_MEMBER, site);
    return nth_member(words, count, below(stream, members));
}
