/* What one game adds to a row of machine/columns.py. reference/counting.py is the twin. */

/* What is counted while a game goes on. */
typedef struct {
    int64_t choices, forced, lead_changes, led[TEAMS + 1];
    int starter, leader, last_leader, scores[PLAYERS];
} GameCounts;

#define HAS_LEADER (SCORED && TEAMS > 1)

/* A lead lasts until a score changes. Until count_game, `led` lacks the end of the last one. */
INLINE void note_lead(GameCounts *counts, const State *s) {
    int changed = 0;
    UNROLLED for (int seat = 0; seat < PLAYERS; seat++)
        changed |= counts->scores[seat] ^ p_score(s, seat);
    if (!changed) return;
    UNROLLED for (int seat = 0; seat < PLAYERS; seat++) counts->scores[seat] = p_score(s, seat);
    int now = leader(s), last = counts->last_leader;
    counts->lead_changes += ((now | last) >= 0) & (now != last);
    counts->last_leader = now == NONE ? last : now;
    counts->led[counts->leader + 1] += s->total_moves;
    counts->led[(counts->leader = now) + 1] -= s->total_moves;
}

INLINE void count_game(int64_t *restrict row, const State *s, GameCounts *counts) {
    int values[MEASURES + 1];
    row[AT_GAMES]++;
    if (UNLIKELY(!p_over(s))) {
        row[AT_UNFINISHED]++;
        for (int rule = 0; rule < RULES; rule++) row[AT_FIRED_UNFINISHED + rule] += s->fired[rule];
        return;
    }
    measures(s, values);
    int winner = larger(few_first_or_none(p_winners(s)), 0), won = s->outcome == WIN;
    row[AT_OUTCOMES + s->outcome]++;
    row[AT_WINS + winner] += won;
    row[AT_WINS_IN_ORDER + (unsigned)(winner + PLAYERS - counts->starter) % TEAMS] += won;
    row[AT_REASONS + s->reason]++;
    row[AT_MOVES] += s->total_moves;
    row[AT_CHOICES] += counts->choices;
    row[AT_FORCED] += counts->forced;
    for (int rule = 0; rule < RULES; rule++) row[AT_FIRED + rule] += s->fired[rule];
    for (int i = 0; i < MEASURES; i++) row[AT_MEASURES + i] += values[i];
    for (int seat = 0; seat < PLAYERS && SCORED; seat++) row[AT_SCORES + seat] += p_score(s, seat);
    if (!HAS_LEADER) return;
    int64_t moments = s->total_moves + 1;
    counts->led[counts->leader + 1] += moments;
    int64_t behind = moments - counts->led[NONE + 1] - counts->led[winner + 1];
    int64_t ahead = margin(s, larger(leader(s), 0));
    row[AT_MARGIN] += leader(s) == NONE ? 0 : ahead;
    row[AT_LEAD_CHANGES] += counts->lead_changes;
    row[AT_COMEBACKS] += won & (2 * behind > moments);
    int last = leader(s), kept = 0;
    for (int side = NONE; side < TEAMS; side++)
        kept |= counts->led[side + 1] - (side == last) == s->total_moves;
    row[AT_EARLY_LEADS] += !kept;
}
