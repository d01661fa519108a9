/* Searching from a position of the interpreter. bots/loading.py writes the numbers read here. */

#define TAKE ((int)*in++)
#define TAKE_SET(set) EACH_WORD(WORDS(set)) (set).w[i] = (Word)*in++

static void load_state(State *s, const int64_t *in) {
    Table *t = &s->table;
    clear_table(s);
    forget_game(s);
    s->me = TAKE, s->next = TAKE, s->again = TAKE, s->round = TAKE, s->total_moves = *in++;
    s->outcome = TAKE, s->winners.w[0] = (Word)*in++, s->reason = TAKE, s->over = false;
    t->moves = TAKE, t->passes = TAKE, t->quiet_moves = TAKE;
    for (int seat = 0; seat < PLAYERS; seat++) s->scores[seat + 1] = TAKE;
#if !HAS_EDGE
    for (int left = TAKE; left--;) {
        int parent = TAKE, cells = t->board.cells;
        uncover(s, parent, WHOLE_VARIANT);
#if BOARD == LINE
        if (t->board.cells == cells) attach(s, parent, OUTER, ++t->board.arms, WHOLE_VARIANT);
#endif
    }
#endif
    for (int left = TILES; left--;) {
        int pose = TAKE, cell = TAKE, zone = TAKE, owner = TAKE, face_down = TAKE;
        int tile = p_tile_of(s, pose);
        if (!FIXED_OWNERS) do_give(s, tiles_single(tile), owner, WHOLE_VARIANT);
        lift(s, tile);
        if (cell != NONE) lay(s, pose, cell, face_down, WHOLE_VARIANT);
        else store(s, tile, zone);
    }
    TAKE_SET(t->shown);
    LOAD_VARIABLES
}

/* Gives the number of moves that it found, and the index of its choice. */
EXPORT int tw_choose(Workspace *space, Search *search, const int64_t *position, int bot, int seed,
                     int *answer, const volatile int *stop) {
    CATCH_FAULTS(space)
    load_state(&space->state, position);
    list_after(&space->state, &space->moves, GO_ON);
    answer[0] = space->moves.total;
    if (answer[0]) answer[1] = choose_move(search, &space->state, &space->moves, bot, seed, stop);
    return 0;
}
