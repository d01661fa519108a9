/* Searching from a position that Python hands over. */

/* Gives the number of moves that it found, and the index of its choice. */
EXPORT int tw_choose(Workspace *space, Search *search, const int64_t *position, Bot bot, int seed,
                     int *answer, const volatile int *stop) {
    CATCH_FAULTS(space)
    load_state(&space->state, position);
    list_after(&space->state, &space->moves, GO_ON);
    answer[0] = space->moves.total;
    if (answer[0]) answer[1] = choose_move(search, &space->state, &space->moves, bot, seed, stop);
    return 0;
}
