/* Which of its searches `strong` uses for a game: they play each other, from a fixed seed. */

enum {
    /* For one decision: so many moves for each choice, and at least so many. */
    PLAYOFF_A_CHOICE = 60, LEAST_PLAYOFF = 1000,
    /* With more choices a search would cost too much, so both sides move at random. */
    WIDEST_PLAYOFF = 128,
    /* With two sides, the lead in games that ends it either way. */
    LEAD_TO_ADOPT = 8, LEAD_TO_REJECT = 2,
    MOST_PLAYOFF_DEALS = 12,
    /* How many times its budget it may take while the challenger is ahead. */
    OVERTIME = 3,
};

typedef struct {
    State state, before;
    Moves moves;
    int64_t spent;
    int64_t room[];
} Playoff;

EXPORT size_t tw_playoff_size(void) {
    return sizeof(Playoff) + strong_size(WIDEST_PLAYOFF * PLAYOFF_A_CHOICE);
}

OUTLINE bool deal_playoff(Playoff *p, int deal) {
    if (setjmp(trap.escape)) return false;
    list_after(&p->state, &p->moves, start_game(&p->state, 0, (Word)deal));
    return true;
}

/* Plays a game with RAVE on this side. False if it does not come to an end. */
static bool play_off(Playoff *p, int deal, int side, int64_t budget, const volatile int *stop) {
    Strong *strong = (Strong *)p->room;
    State *s = &p->state;
    if (!deal_playoff(p, deal)) return false;
    for (Stream stream = stream_for((Word)deal, CHOICES); !p_over(s);) {
        int total = p->moves.total, made = 1;
        Question q = {s, &p->moves, 0, below(&stream, SEEDS), 1, stop};
        Ranking ranking = {1, {{below(&stream, total)}}};
        if (total > 1 && total <= WIDEST_PLAYOFF) {
            q.budget = larger(total * PLAYOFF_A_CHOICE, LEAST_PLAYOFF);
            ask_search(strong, &q, side_to_move(s) == side, &ranking);
            made += q.budget + strong->tactics.spent;
        }
        p->spent += (int64_t)made * cost_of_a_move(&p->moves);
        Choice choice = nth_choice(&p->moves, ranking.best[0].index);
        p->before = *s;
        if (p->spent > budget || *stop || !try_move(s, &p->moves, &p->before, choice)) return false;
    }
    return true;
}

/* Whether RAVE is clearly the better. It takes each side in turn, and the other search the rest.
 * `p` comes zeroed, and what was learnt has been adopted. */
EXPORT int tw_play_off(Playoff *p, int budget, const volatile int *stop) {
    IF_STOPPED(stop) return false;
    /* In parts of a game, so that equal players win as many as they lose. */
    int won = 0, lost = 0, game = TEAMS - 1;
    for (int n = 0; n < MOST_PLAYOFF_DEALS * TEAMS; n++) {
        int side = n % TEAMS, times = won > lost ? OVERTIME : 1;
        if (!play_off(p, n / TEAMS, side, (int64_t)budget * times, stop)) break;
        if (p->state.outcome != WIN) continue;
        if (result_for(&p->state, side) == WIN) won += game;
        else lost++;
        if (won - lost >= LEAD_TO_ADOPT * game) return true;
        if (lost - won >= LEAD_TO_REJECT * game) return false;
    }
    return won >= 2 * lost + 2 * game;
}
