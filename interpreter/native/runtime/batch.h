/* Playing many games and adding them up. reference/batch.py is the twin. */

/* With no search to share them with, the rules are inlined into the loop of play. */
#if !SEARCHES
#define list_after until_a_choice
#define status_after make_move
typedef void Bot;
#endif

/* Games before `logged` log their moves, and those before `mapped` their cells. */
typedef struct { Word seed, first, count, max_moves, logged, mapped; } Batch;

/* What only some batches need. `take_log` is called whenever the log is full. */
typedef struct {
    struct Log *log; /* the caller's, so that it holds the last moves of a game that goes wrong */
    const Bot *bots;
    void *room, *beliefs;
    void (*take_log)(const int *entries, int bytes);
    const int *beginnings; /* if any: the first moves of each game, laid out as in the log */
    Exhibits *exhibits;
    const Word *given;
} Extras;

#if LOGS
typedef struct Log { int count, entries[LOG_ENTRIES]; const Extras *extras; } Log;

OUTLINE void flush_log(Log *log) {
    log->extras->take_log(log->entries, log->count * (int)sizeof(int));
    log->count = 0;
}

INLINE void add_entry(Log *log, int entry) {
    log->entries[log->count++] = entry;
    if (log->count == LOG_ENTRIES) flush_log(log);
}

OUTLINE void log_cell(Log *log, const State *s, int cell) {
    if (!board_has(s, cell)) return;
    int x = cell_x(s, cell), y = cell_y(s, cell);
    add_entry(log, END_OF_GAME - 1 - ((x + PLACES / 2) * PLACES + y + PLACES / 2));
}

/* Which tiles lay where before a move. */
typedef struct { int round; Small cell_of[TILES]; } Laid;

INLINE void note_laid(Laid *laid, const State *s) {
    laid->round = p_round(s);
    __builtin_memcpy(laid->cell_of, s->table.cell_of, sizeof laid->cell_of);
}

OUTLINE void log_arrivals(Log *log, const Laid *before, const State *s) {
    Cells occupied = cells_when(p_round(s) == before->round, p_occupied(s));
    EACH(cell, occupied) {
        int tile = s->tile_at[cell];
        if (before->cell_of[tile] != p_cell_of(s, tile)) log_cell(log, s, cell);
    }
}
#endif

OUTLINE void play_batch(State *restrict s, Moves *restrict moves, Batch batch, Trouble *trouble,
                        int64_t *restrict rows, const Extras *extras, const volatile int *stop) {
#if LOGS
    Log *log = extras->log;
    log->extras = extras;
    const int *given = extras->beginnings;
    Laid before;
    bool compares = false; /* whether the last move is to be mapped by comparing with `before` */
#endif
    for (Word game = batch.first; game < batch.first + batch.count; game++) {
        trouble->game = (int64_t)game;
        int status = start_game(s, batch.seed, game);
        Stream choices = stream_for(s->key, CHOICES);
#if LOGS
        if (given) choices = stream_for(s->key, OTHER_CHOICES);
#endif
        GameCounts counts = {.starter = NONE, .leader = NONE, .last_leader = NONE};
        Choice choice;
        for (;;) {
            list_after(s, moves, status);
            if (UNLIKELY(*stop > 0)) return;
            if (HAS_LEADER) note_lead(&counts, s);
#if LOGS
            if (compares) log_arrivals(log, &before, s);
            compares = false;
#endif
            /* One comparison finds both the first move and the last that is allowed. */
            Word made = (Word)s->total_moves;
            if (UNLIKELY(made - 1 >= batch.max_moves - 1)) {
                if (!made) counts.starter = p_me(s);
                if (made == batch.max_moves) break;
            }
            if (UNLIKELY(p_over(s))) break;
            counts.choices += moves->total;
            counts.forced += moves->total == 1;
            int index;
#if SEARCHES
            const struct Belief *belief =
                keep_beliefs(extras->beliefs, extras->bots, made ? &choice : NULL, s, stop);
            Bot bot = extras->bots[p_me(s)];
#endif
#if LOGS
            if (given && *given != END_OF_GAME) index = *given++;
            else
#endif
#if SEARCHES
            if (bot.strategy != RANDOM_BOT)
                index = bot_choice(extras->room, s, moves, bot, below(&choices, SEEDS), belief,
                                   stop);
            else
#endif
                index = below(&choices, moves->total);
            choice = nth_move(s, moves, index);
            if (EXHIBITS) exhibit_move(extras->exhibits, s, index);
#if LOGS
            if (game < batch.logged) add_entry(log, index);
            if (game < batch.mapped) {
                if ((compares = CELL_PICK[choice.kind] == NONE)) note_laid(&before, s);
                else log_cell(log, s, pick_of(choice, CELL_PICK[choice.kind]));
            }
#endif
            status = status_after(s, choice);
        }
        count_game(rows + (game - batch.first) % GROUPS * COLUMNS, s, &counts);
        if (EXHIBITS) exhibit_game(extras->exhibits, s, game);
#if LOGS
        if (game < batch.logged) add_entry(log, END_OF_GAME);
        while (given && *given++ != END_OF_GAME) {}
#endif
    }
#if LOGS
    flush_log(log);
#endif
}

EXPORT int tw_batch(Workspace *space, const Batch *batch, int64_t *rows, const Extras *extras,
                    const volatile int *stop) {
    IF_STOPPED(stop) return STOPPED;
    CATCH_FAULTS(space)
#if NUMBERS_GIVEN
    space->state.given = extras->given;
#endif
    play_batch(&space->state, &space->moves, *batch, &space->trouble, rows, extras, stop);
    return 0;
}
