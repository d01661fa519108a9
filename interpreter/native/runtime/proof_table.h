/* What has been proved of each position: a hash table that doubles until it reaches its bound.
 * Whole hashes are compared, so an entry can be lost but never mistaken for another. */

/* For one goal: it can be forced in `won` moves, and cannot in `safe`. */
typedef struct { int won, safe; } Bounds;
/* ASSUMED is NEVER, so long as that also holds for the positions that were met again. */
enum { NEVER = 0x7FFF, ASSUMED = NEVER - 1 };

typedef struct {
    Hash key;
    int16_t won[2], safe[2];
    uint16_t best;      /* the code of a move that was good for the mover, plus 1 */
    uint16_t effort[2]; /* proof_numbers.h's, if any, for the goal `effort_goal` */
    uint8_t assumed : 2, effort_goal : 1;
    uint8_t work; /* the logarithm of the moves that it cost, and 0 for a free entry */
} Proof;

enum { BUCKET = 4, FEWEST_BUCKETS = 64 };
typedef struct { Proof proofs[BUCKET]; } Bucket;
typedef struct { Bucket *buckets; Word size, most, used; } ProofTable;

INLINE Bucket *bucket_of(const ProofTable *table, Hash key) {
    return &table->buckets[key.low & (table->size - 1)];
}

static void clear_proofs(ProofTable *table) {
    table->size = FEWEST_BUCKETS, table->used = 0;
    __builtin_memset(table->buckets, 0, FEWEST_BUCKETS * sizeof(Bucket));
}

INLINE Proof *find_proof(const ProofTable *table, Hash key) {
    Proof *proofs = bucket_of(table, key)->proofs;
    for (int i = 0; i < BUCKET && proofs[i].work; i++)
        if (same_hash(proofs[i].key, key)) return &proofs[i];
    return NULL;
}

OUTLINE void grow_proofs(ProofTable *table) {
    for (Word at = 0; at < table->size; at++) {
        Bucket old = table->buckets[at];
        Bucket *halves[2] = {&table->buckets[at], &table->buckets[at + table->size]};
        int counts[2] = {0, 0};
        *halves[0] = *halves[1] = (Bucket){0};
        for (int i = 0; i < BUCKET && old.proofs[i].work; i++) {
            int half = (old.proofs[i].key.low & table->size) != 0;
            halves[half]->proofs[counts[half]++] = old.proofs[i];
        }
    }
    table->size *= 2;
}

/* The position's entry, for which the cheapest in a full bucket makes way. */
INLINE Proof *keep_proof(ProofTable *table, Hash key, int64_t cost) {
    if (UNLIKELY(table->used > table->size * BUCKET / 3 && table->size < table->most))
        grow_proofs(table);
    Proof *proofs = bucket_of(table, key)->proofs, *proof = proofs;
    for (int i = 0; i < BUCKET; i++) {
        if (!proofs[i].work || same_hash(proofs[i].key, key)) {
            proof = &proofs[i];
            break;
        }
        if (proofs[i].work < proof->work) proof = &proofs[i];
    }
    table->used += !proof->work;
    if (!proof->work || !same_hash(proof->key, key)) *proof = (Proof){key, {NEVER, NEVER}};
    proof->work = (uint8_t)larger(proof->work, highest_bit((Word)cost + 1) + 1);
    return proof;
}

OUTLINE void settle_assumptions(ProofTable *table, bool hold) {
    for (Word at = 0; at < table->size; at++)
        for (int i = 0; i < BUCKET; i++) {
            Proof *proof = &table->buckets[at].proofs[i];
            for (int goal = 0; goal < 2; goal++)
                if (hold && proof->assumed >> goal & 1) proof->safe[goal] = NEVER;
            proof->assumed = 0;
        }
}
