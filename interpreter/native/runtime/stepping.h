/* One move at a time: for counting moves, and for comparing the two engines. */

OUTLINE void settle(Workspace *space, int status) {
    until_a_choice(&space->state, &space->moves, status);
}

OUTLINE void step(Workspace *space, Choice choice) {
    settle(space, make_move(&space->state, choice));
}

EXPORT int tw_start(Workspace *space, Word seed, Word game) {
    space->trouble.game = (int64_t)game;
    CATCH_FAULTS(space)
    settle(space, start_game(&space->state, seed, game));
    return 0;
}

EXPORT int tw_step(Workspace *space, int index) {
    CATCH_FAULTS(space)
    step(space, nth_choice(&space->moves, index));
    return 0;
}

EXPORT int tw_move_count(const Workspace *space) { return space->moves.total; }

EXPORT void tw_move(const Workspace *space, int index, Choice *choice) {
    *choice = nth_choice(&space->moves, index);
}

static Word count_sequences(Workspace *space, int depth, const volatile int *stop) {
    if (depth < 2) return depth ? (Word)space->moves.total : 1;
    Word count = 0;
    for (int index = 0; index < space->moves.total && !*stop; index++) {
        space[1].state = space->state;
        step(space + 1, nth_choice(&space->moves, index));
        count += count_sequences(space + 1, depth - 1, stop);
    }
    return count;
}

/* `spaces` are as many as `depth`, and the first holds the start. */
EXPORT int tw_perft(Workspace *spaces, int depth, Word *count, const volatile int *stop) {
    CATCH_FAULTS(spaces)
    *count = count_sequences(spaces, depth, stop);
    return 0;
}

#define PUT(number) (*out++ = (int64_t)(number))
#define PUT_SET(set) EACH_WORD(WORDS(set)) PUT((set).w[i])

/* The state as numbers, in the order in which native/stepping.py reads them. */
EXPORT void tw_describe(const Workspace *space, int64_t *out) {
    const State *s = &space->state;
    const Table *t = &s->table;
    PUT(s->me), PUT(s->round), PUT(s->total_moves);
    PUT(t->moves), PUT(t->passes), PUT(t->quiet_moves);
    PUT(s->over), PUT(s->outcome), PUT(s->winners.w[0]), PUT(s->reason);
    for (int seat = 0; seat < PLAYERS; seat++) PUT(s->scores[seat + 1]);
    for (int rule = 0; rule < RULES; rule++) PUT(s->fired[rule]);
    for (int tile = 0; tile < TILES; tile++) {
        int pile = PILE_OF[t->zone_of[tile] + 1], height = 0;
        while (pile && s->piles[pile][height] != tile) height++;
        PUT(t->cell_of[tile]), PUT(t->zone_of[tile]), PUT(height);
        PUT(t->pose_of[tile]), PUT(owner_of(s, tile));
        PUT(tiles_contains(t->face_down, tile)), PUT(tiles_contains(t->shown, tile));
    }
    DESCRIBE_VARIABLES
}
