/* Keeping beliefs: move by move in a batch, or afresh from a game's history. */

typedef struct {
    Inference inference;
    Belief of_seat[PLAYERS];
} Beliefs;

EXPORT size_t tw_beliefs_size(void) { return sizeof(Beliefs); }

/* For every seat that `strong` plays. `made` is the move that led to `s`, or null after the deal.
 * Returns the mover's belief. */
OUTLINE const Belief *keep_beliefs(Beliefs *beliefs, const Bot *bots, const Choice *made,
                                   const State *s, const volatile int *stop) {
    for (int seat = 0; seat < PLAYERS; seat++) {
        if (bots[seat].strategy != STRONG_BOT) continue;
        if (made) update_belief(&beliefs->inference, &beliefs->of_seat[seat], *made, s, stop);
        else start_belief(&beliefs->inference, &beliefs->of_seat[seat], s, seat, stop);
    }
    return &beliefs->of_seat[p_me(s)];
}

/* The moves since an earlier position, as `History.numbers` of machine/history.py writes them. */
typedef struct {
    const int64_t *start;
    const int *moves;
    int64_t length;
    /* How much of `moves` the mover's belief has followed, or NONE. `recall` updates it. */
    int64_t watched;
    Beliefs *beliefs;
    Workspace *space; /* to play them again in */
} History;

/* Reads one move. Returns false if it is not legal. */
static bool next_move(const int **numbers, const State *s, const Moves *moves, Choice *choice) {
    int first = *(*numbers)++;
    if (first >= moves->total) return false;
    *choice = first >= 0 ? nth_choice(moves, first) : (Choice){-1 - first, {0}};
    for (int n = 0; first < 0 && n < PICK_COUNT[choice->kind]; n++)
        choice->picks[pick_slot(choice->kind, n)] = *(*numbers)++;
    return first >= 0 || is_listed(s, moves, *choice);
}

/* Plays the moves again from `s`, and watches those of the round of `now`. Returns whether they led
 * to it: they may not if a record has dictated the luck. */
OUTLINE bool relive(const History *history, State *s, Moves *moves, const State *now, int seat,
                    const volatile int *stop) {
    Inference *inference = &history->beliefs->inference;
    Belief *belief = &history->beliefs->of_seat[seat];
    const int *numbers = history->moves;
    list_after(s, moves, GO_ON);
    if (history->watched == NONE) start_belief(inference, belief, s, seat, stop);
    while (numbers < history->moves + history->length && !*stop) {
        Choice choice;
        if (!next_move(&numbers, s, moves, &choice)) return false;
        list_after(s, moves, status_after(s, choice));
        if (p_round(s) == p_round(now) && numbers - history->moves > history->watched)
            update_belief(inference, belief, choice, s, stop);
    }
    return !*stop && look_of(s, seat).all == look_of(now, seat).all;
}

/* What the mover believes at `now`. The history's `space` has its first position. */
OUTLINE const Belief *recall(History *history, const State *now, const volatile int *stop) {
    Workspace *space = history->space;
    int seat = p_me(now);
    Trap real = trap;
    Belief *belief = &history->beliefs->of_seat[seat];
    volatile bool arrived = false;
    if (!setjmp(trap.escape))
        arrived = relive(history, &space->state, &space->moves, now, seat, stop);
    trap = real;
    history->watched = arrived ? history->length : NONE;
    if (!arrived) start_belief(&history->beliefs->inference, belief, now, seat, stop);
    return belief;
}
