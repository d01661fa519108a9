/* Which of its searches `strong` uses for a game: they play each other, from a fixed seed. */

enum {
    /* For one decision: so many moves for each choice, and at least so many. */
    PLAYOFF_A_CHOICE = 60, LEAST_PLAYOFF = 1000,
    /* With more choices a search would cost too much, so both sides move at random. */
    WIDEST_PLAYOFF = 128,
    /* What any move counts for beside its search. With secrets, every seat must study it. */
    PLAYOFF_MOVE = HAS_SECRETS ? 250 * PLAYERS : 16,
    /* RAVE gains a point for a deal in which it does better, and loses two where it does worse.
     * So luck seldom takes it as far as the first of these. */
    POINTS_TO_ADOPT = 5, POINTS_TO_REJECT = -3, MOST_PLAYOFF_DEALS = 12,
    /* How many times its budget it may take while the challenger is ahead. */
    OVERTIME = 3,
};

typedef struct {
    State state, before;
    Moves moves;
#if KEEPS_BELIEFS
    Beliefs beliefs;
#endif
    int64_t spent;
    int64_t room[];
} Playoff;

EXPORT size_t tw_playoff_size(void) {
    return sizeof(Playoff) + strong_size(WIDEST_PLAYOFF * PLAYOFF_A_CHOICE);
}

/* Plays a game with RAVE on this side. False if it does not come to an end. */
static bool play_off(Playoff *p, int deal, int side, int64_t budget, const volatile int *stop) {
    Strong *strong = (Strong *)p->room;
    State *s = &p->state;
    Bot bots[PLAYERS];
    Choice choice, *last = NULL;
    for (int seat = 0; seat < PLAYERS; seat++) bots[seat] = (Bot){STRONG_BOT};
    if (!try_deal(s, &p->moves, deal)) return false;
    for (Stream stream = stream_for((Word)deal, CHOICES); !p_over(s); last = &choice) {
        int total = p->moves.total, made = PLAYOFF_MOVE;
        Question q = {s, &p->moves, 0, below(&stream, SEEDS), 1, stop};
        q.belief = keep_beliefs(&p->beliefs, bots, last, s, stop);
        Ranking ranking = {1, {{below(&stream, total)}}};
        if (total > 1 && total <= WIDEST_PLAYOFF) {
            q.budget = larger(total * PLAYOFF_A_CHOICE, LEAST_PLAYOFF);
            ask_search(strong, &q, side_to_move(s) == side, &ranking);
            made += q.budget + strong->tactics.spent;
        }
        p->spent += (int64_t)made * cost_of_a_move(&p->moves);
        choice = nth_choice(&p->moves, ranking.best[0].index);
        p->before = *s;
        if (p->spent > budget || *stop || !try_move(s, &p->moves, &p->before, choice)) return false;
    }
    return true;
}

/* Whether RAVE is clearly the better. It takes each side in turn, and the other search the rest.
 * `p` comes zeroed, and what was learnt has been adopted. */
EXPORT int tw_play_off(Playoff *p, int budget, const volatile int *stop) {
    IF_STOPPED(stop) return false;
    int points = 0;
    for (int deal = 0; deal < MOST_PLAYOFF_DEALS; deal++) {
        /* A win counts for as many losses as there are rivals. */
        int lead = 0;
        for (int side = 0; side < TEAMS; side++) {
            int times = points + lead > 0 ? OVERTIME : 1;
            if (!play_off(p, deal, side, (int64_t)budget * times, stop))
                return points >= POINTS_TO_ADOPT - 1;
            if (p->state.outcome != WIN) continue;
            lead += result_for(&p->state, side) == WIN ? TEAMS - 1 : -1;
        }
        points += lead > 0 ? 1 : lead < 0 ? -2 : 0;
        if (points >= POINTS_TO_ADOPT || points <= POINTS_TO_REJECT) break;
    }
    return points >= POINTS_TO_ADOPT;
}
