/* The order of play; reference/referee.py is the twin. The generated rules come before this file. */

static void prepare_table(void) {
    Table *t = &empty_table;
    for (int tile = 0; tile < TILES; tile++) {
        t->cell_of[tile] = NONE;
        t->zone_of[tile] = BOX;
        t->pose_of[tile] = (Small)(tile * WAYS);
        t->owner_of[tile] = FIRST_OWNER[tile];
        tiles_flip(&t->owned[FIRST_OWNER[tile] + 1], tile);
        tiles_flip(&t->contents[BOX + 1], tile);
    }
    if (PILE_OF[BOX + 1]) t->pile_size[PILE_OF[BOX + 1]] = TILES;
}

/* Before anything else. */
EXPORT void tw_prepare(void) {
    static bool done;
    if (done) return;
    done = true;
    board_prepare();
    prepare_table();
}

INLINE void clear_table(State *s) {
    s->table = empty_table;
    if (PILE_OF[BOX + 1])
        for (int tile = 0; tile < TILES; tile++) s->piles[PILE_OF[BOX + 1]][tile] = (Small)tile;
    board_clear(s);
    forget_round(s);
}

INLINE int deal(State *s) {
    s->next = NONE;
    clear_table(s);
    TELL(TableCleared, );
    return setup(s);
}

/* A refused deal leaves nothing behind, but for the random numbers that it used. */
INLINE int deal_until_accepted(State *s) {
    if (!USES_REDEAL) return deal(s);
    int scores[PLAYERS + 1];
    Variables on_stack[FEW_VARIABLES], *variables = FEW_VARIABLES ? on_stack : s->spare;
    *variables = s->variables;
    __builtin_memcpy(scores, s->scores, sizeof scores);
    for (int deals = 0; deals < REDEALS; deals++) {
        int status = deal(s);
        if (status != REFUSED) return status;
        for (int seat = 0; seat < PLAYERS; seat++) do_set_score(s, seat, scores[seat + 1], 0);
        s->variables = *variables;
        heed_stop(LONG_STEPS);
    }
    fault(FAULT_REDEALS, trap.site);
}

INLINE int seat_after(int player) {
    return PLAYERS == 2 ? player ^ 1 : (player + 1) & -(player + 1 < PLAYERS);
}

INLINE void pass_turn(State *s, int player) {
    s->me = USES_NEXT && s->next != NONE ? s->next : player;
    s->next = NONE;
    for (int n = 0; n < PLAYERS && is_out(s, s->me); n++) s->me = seat_after(s->me);
}

/* A rule before the turn may knock its player out. The round ends before it has none left. */
INLINE int start_turn(State *s, int player) {
    for (;; player = seat_after(s->me)) {
        pass_turn(s, player);
        TELL(TurnStarting, put_state(s));
        int status = before_turn(s);
        if (status != GO_ON || !is_out(s, s->me)) return status;
        forget_turn(s);
    }
}

INLINE int next_turn(State *s) {
    forget_turn(s);
    return start_turn(s, seat_after(s->me));
}

OUTLINE int start_round(State *s) {
    s->chance = stream_for(s->key, (Word)++s->round);
    pass_turn(s, 0);
    if (deal_until_accepted(s)) return ROUND_OVER;
    pass_turn(s, s->me);
    if (endings(s)) return ROUND_OVER;
    return start_turn(s, s->me);
}

/* Returns whether the game is over. */
INLINE bool finish_round(State *s) {
    s->next = NONE;
    after_round(s);
    if (!match_over(s)) return false;
    result(s);
    return s->over = true;
}

#if BOARD == TRIANGLES && CELL_WORDS > 1
OUTLINE bool list_in_full(const State *restrict s, Moves *restrict moves) {
    return list_moves(s, moves);
}

/* The same call twice: knowing that a young table has a tile and fits one word, the compiler drops
 * the other words, and the rule for the first tile. */
OUTLINE bool list_quickly(const State *restrict s, Moves *restrict moves) {
    Cells later = p_all_cells(s);
    later.w[0] = 0;
    if (s->table.occupied.w[0] && !cells_any(later)) return list_moves(s, moves);
    return list_in_full(s, moves);
}
#else
#define list_quickly list_moves
#endif

/* Lists the next moves of this round, or else returns false, as an ending has ended it. */
INLINE bool list_or_end(State *s, Moves *moves) {
    while (!list_quickly(s, moves)) {
        if (stuck_endings(s)) return false;
        if (!is_out(s, s->me)) fault(FAULT_STUCK, WHOLE_VARIANT);
        if (next_turn(s)) return false;
    }
    return true;
}

/* Lists the next player's moves, going through the ends and starts of rounds on the way. */
INLINE void until_a_choice(State *s, Moves *moves, int status) {
    for (int rounds = 1;; rounds++) {
        if (status == GO_ON && list_or_end(s, moves)) return;
        moves->total = 0;
        if (finish_round(s)) return;
        if (rounds == REDEALS) fault(FAULT_EMPTY_ROUNDS, WHOLE_VARIANT);
        if (rounds > 1) heed_stop(LONG_STEPS);
        TELL(RoundFinished, put_state(s));
        status = start_round(s);
    }
}

/* This and make_move return the status to give to until_a_choice. */
INLINE int start_game(State *s, Word seed, Word game) {
    s->key = game_key(seed, game);
    s->winners = (Few){{0}};
    s->total_moves = s->round = 0;
    s->next = s->reason = NONE;
    s->outcome = NO_OUTCOME;
    s->again = s->over = false;
    __builtin_memset(s->fired, 0, sizeof s->fired);
    __builtin_memset(s->scores, 0, sizeof s->scores);
    forget_game(s);
    return start_round(s);
}

INLINE int make_move(State *s, Choice choice) {
    s->total_moves++;
    if (ALL_MOVES_COUNT || COUNTS[choice.kind]) {
        if (KEEPS_MOVES) s->table.moves++;
        if (KEEPS_QUIET_MOVES) s->table.quiet_moves += s->table.quiet_moves < NUMBER_LIMIT;
        if (KEEPS_PASSES) s->table.passes = (s->table.passes + 1) * IS_PASS[choice.kind];
    }
    s->again = false;
    if (effects(s, choice) || after_move(s)) return ROUND_OVER;
    if (!(USES_AGAIN && s->again) && after_turn(s)) return ROUND_OVER;
    if (endings(s)) return ROUND_OVER;
    return USES_AGAIN && s->again && !is_out(s, s->me) ? GO_ON : next_turn(s);
}

/* For each pass of a loop that makes moves, unless it looks at a stop itself. */
INLINE void heed_long_move(void) {
    if (LONG_MOVES || sizeof(State) > LONG_STEPS) heed_stop(LONG_STEPS);
}

/* Every entry point works in a Workspace that the caller provides, one for each thread. */
typedef struct { int64_t fault, site, game; } Trouble;
typedef struct { Trouble trouble; State state; Moves moves; } Workspace;

EXPORT size_t tw_workspace_size(void) { return sizeof(Workspace); }

/* Opens the body of an entry point, which then returns 1 after a fault. */
#define CATCH_FAULTS(space)                  \
    if (setjmp(trap.escape)) {               \
        (space)->trouble.fault = trap.fault; \
        (space)->trouble.site = trap.site;   \
        return 1;                            \
    }
