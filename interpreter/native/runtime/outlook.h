/* What the end of a playout is worth to each side. */

enum { IMAGINED_MATCHES = 32, MOST_ROUNDS_AHEAD = 64, POINTS_EIGHTHS = 4 };

typedef struct {
    /* Sixteen times the lead that doubles a side's odds of winning, once this round is over. */
    int64_t doubling_lead, swing, progress[TEAMS];
} Outlook;

/* Sixteen times the square root, nearly. */
INLINE int64_t sixteen_roots(int square) {
    int halvings = larger(highest_bit((Word)square | 1) - 6, 0) / 2;
    return (int64_t)square * INVERSE_SQRT[square >> 2 * halvings] * 16 / FULL_REWARD >> halvings;
}

/* Adds the gains of rehearsed rounds to the scores until the rules end the match. Gives the rounds
 * that this takes after the present one, summed over IMAGINED_MATCHES. `s` is used up. */
OUTLINE int rounds_to_come(const Experience *learnt, State *s, Stream *stream) {
    int scores[PLAYERS + 1], round = p_round(s), total = 0;
    __builtin_memcpy(scores, s->scores, sizeof scores);
    for (int match = 0; match < IMAGINED_MATCHES && learnt->rounds; match++) {
        __builtin_memcpy(s->scores, scores, sizeof scores);
        for (s->round = round; s->round < round + MOST_ROUNDS_AHEAD; s->round++, total++) {
            const int *gains = learnt->gains[below(stream, learnt->rounds)];
            for (int seat = 0; seat < PLAYERS; seat++)
                score_one(s, gains[seat], seat, WHOLE_VARIANT);
            if (match_over(s)) break;
        }
    }
    return total;
}

/* A lead changes like a random walk, so it is worth less by the root of the rounds to come. */
OUTLINE void take_outlook(Outlook *outlook, const Experience *learnt, State *s, Stream *stream) {
    volatile int rounds = 0;
    for (int side = 0; side < TEAMS; side++) outlook->progress[side] = progress(s, side);
    if (SCORED && !setjmp(trap.escape)) rounds = rounds_to_come(learnt, s, stream);
    outlook->swing = larger(learnt->swing, 1);
    int64_t root = sixteen_roots(256 / IMAGINED_MATCHES * larger(rounds, IMAGINED_MATCHES));
    outlook->doubling_lead = outlook->swing * root / 512 + 1;
}

/* The side's expected result, from 0 to FULL_REWARD. With no scores, it is that of the round. */
INLINE int chance_for(const Outlook *outlook, const State *s, bool ended, int side) {
    if (TEAMS == 1 && !ended) return 0;
    if (p_over(s) || !SCORED || TEAMS == 1) return ended ? verdict(s, side) : DRAW_REWARD;
    int best = standing(s, 0), own = 0, all = 0;
    for (int other = 1; other < TEAMS; other++) best = larger(best, standing(s, other));
    for (int other = 0; other < TEAMS; other++) {
        int64_t behind = 16 * ((int64_t)best - standing(s, other));
        int odds = halved_by((behind << MERIT_BITS) / outlook->doubling_lead);
        all += odds;
        own = other == side ? odds : own;
    }
    return (int)((int64_t)own * FULL_REWARD / all);
}

/* Points count a little for their own sake. They tell moves apart with fewer playouts, and keep a
 * side trying when the game is all but decided. In a patience, they are the way to the win. */
INLINE int worth_for(const Outlook *outlook, const State *s, int chance, int side) {
    if (!SCORED && TEAMS > 1) return chance;
    int64_t gain = 16 * (progress(s, side) - outlook->progress[side]);
    int points = (int)(gain * (FULL_REWARD / 2) / (__builtin_llabs(gain) + 2 * outlook->swing));
    if (!SCORED && s->outcome == WIN && p_over(s)) points = FULL_REWARD / 2;
    return chance + (TEAMS == 1 ? 2 * points : points * POINTS_EIGHTHS / 8);
}
