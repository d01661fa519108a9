/* Playing many games and adding them up. playtest/tally.py is the twin, and names the columns. */

/* What is counted while a game goes on. */
typedef struct {
    int64_t choices, forced, lead_changes, led[TEAMS + 1];
    int starter, last_leader;
} Course;

#define HAS_LEADER (SCORED && TEAMS > 1)

INLINE void note_lead(Course *course, const State *s) {
    int now = leader(s), last = course->last_leader;
    course->lead_changes += (now != NONE) & (last != NONE) & (now != last);
    course->last_leader = now == NONE ? last : now;
    course->led[now + 1]++;
}

INLINE void count_game(int64_t *restrict row, const State *s, const Course *course) {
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
    row[AT_WINS_IN_ORDER + (unsigned)(winner + PLAYERS - course->starter) % TEAMS] += won;
    row[AT_REASONS + s->reason]++;
    row[AT_MOVES] += s->total_moves;
    row[AT_CHOICES] += course->choices;
    row[AT_FORCED] += course->forced;
    for (int rule = 0; rule < RULES; rule++) row[AT_FIRED + rule] += s->fired[rule];
    for (int i = 0; i < MEASURES; i++) row[AT_MEASURES + i] += values[i];
    for (int seat = 0; seat < PLAYERS && SCORED; seat++) row[AT_SCORES + seat] += p_score(s, seat);
    if (!HAS_LEADER) return;
    int64_t moments = s->total_moves + 1;
    int64_t behind = moments - course->led[NONE + 1] - course->led[winner + 1];
    int64_t ahead = margin(s, larger(leader(s), 0));
    row[AT_MARGIN] += leader(s) == NONE ? 0 : ahead;
    row[AT_LEAD_CHANGES] += course->lead_changes;
    row[AT_COMEBACKS] += won & (2 * behind > moments);
}

/* Games before `logged` tell their moves, and those before `mapped` their cells. */
typedef struct { Word seed, first, count, max_moves, logged, mapped; } Batch;

/* What only some batches need. `hear` takes the log whenever it is full. */
typedef struct {
    const int *bots;
    void *search;
    void (*hear)(const int *entries, int count);
} Extras;

#if WATCHES
typedef struct { int count, entries[LOG_ENTRIES]; const Extras *extras; } Log;

OUTLINE void flush_log(Log *log) {
    log->extras->hear(log->entries, log->count);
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

OUTLINE void log_arrivals(Log *log, const State *before, const State *s) {
    Cells occupied = cells_when(p_round(s) == p_round(before), p_occupied(s));
    EACH(cell, occupied)
        if (!tiles_equal(p_tiles_on(before, cells_single(cell)), p_tiles_on(s, cells_single(cell))))
            log_cell(log, s, cell);
}
#endif

#if !SEARCHES
#define list_after until_a_choice
#define status_after make_move
#endif

OUTLINE void play_batch(State *restrict s, Moves *restrict moves, Batch batch, Trouble *trouble,
                        int64_t *restrict rows, const Extras *extras, const volatile int *stop) {
#if WATCHES
    Log log = {.extras = extras};
    State before;
    bool compares = false;
#endif
    for (Word game = batch.first; game < batch.first + batch.count; game++) {
        trouble->game = (int64_t)game;
        int status = start_game(s, batch.seed, game);
        Stream choices = stream_for(s->key, CHOICES);
        Course course = {.starter = NONE, .last_leader = NONE};
        for (Word left = batch.max_moves;; left--) {
            list_after(s, moves, status);
            if (UNLIKELY(*stop)) return;
            if (HAS_LEADER) note_lead(&course, s);
            course.starter = left == batch.max_moves ? p_me(s) : course.starter;
#if WATCHES
            if (compares) log_arrivals(&log, &before, s);
            compares = false;
#endif
            if (p_over(s) || !left) break;
            course.choices += moves->total;
            course.forced += moves->total == 1;
            int index;
#if SEARCHES
            int bot = extras->bots[p_me(s)];
            if (bot != RANDOM_BOT)
                index = choose_move(extras->search, s, moves, bot, below(&choices, SEEDS), stop);
            else
#endif
                index = below(&choices, moves->total);
            Choice choice = nth_choice(moves, index);
#if WATCHES
            if (game < batch.logged) add_entry(&log, index);
            if (game < batch.mapped) {
                if ((compares = CELL_PICK[choice.kind] == NONE)) before = *s;
                else log_cell(&log, s, choice.picks[CELL_PICK[choice.kind]]);
            }
#endif
            status = status_after(s, choice);
        }
        count_game(rows + (game - batch.first) % GROUPS * COLUMNS, s, &course);
#if WATCHES
        if (game < batch.logged) add_entry(&log, END_OF_GAME);
#endif
    }
#if WATCHES
    flush_log(&log);
#endif
}

EXPORT int tw_play(Workspace *space, const Batch *batch, int64_t *rows, const Extras *extras,
                   const volatile int *stop) {
    CATCH_FAULTS(space)
    play_batch(&space->state, &space->moves, *batch, &space->trouble, rows, extras, stop);
    return 0;
}
