/* Who is ahead on points. reference/standing.py is the twin. */

INLINE int standing(const State *s, int side) {
    int best = SCORE_SIGN * p_score(s, side);
    for (int seat = side + TEAMS; seat < PLAYERS; seat += TEAMS)
        best = larger(best, SCORE_SIGN * p_score(s, seat));
    return best;
}

INLINE int64_t margin(const State *s, int side) {
    int rival = TEAMS == 1 ? 0 : INT32_MIN;
    for (int other = 0; other < TEAMS; other++)
        if (other != side) rival = larger(rival, standing(s, other));
    return (int64_t)standing(s, side) - rival;
}

INLINE int leader(const State *s) {
    int best = standing(s, 0), found = 0;
    UNROLLED for (int side = 1; side < TEAMS; side++) {
        int own = standing(s, side);
        found += (side - found) & -(own > best);
        found |= -(own == best);
        best = larger(best, own);
    }
    return found;
}
