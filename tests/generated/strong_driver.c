/* Follows a translation with the parts of `strong`. Learns a little, then plays games with each
 * search and with budgets large and small, going on from any move that does not fault. Prints the
 * moves. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *fresh(size_t size) { return memset(malloc(size), 0x5a, size); }

static bool dealt(Workspace *space, int seed) {
    if (setjmp(trap.escape)) return false;
    list_after(&space->state, &space->moves, start_game(&space->state, seed, 0));
    return true;
}

int main(int count, char **arguments) {
    int seeds = atoi(arguments[1]), steps = atoi(arguments[2]), stop = 0, made = 0;
    Workspace *now = fresh(sizeof(Workspace)), *next = fresh(sizeof(Workspace));
    void *learner = calloc(tw_learner_size(), 1);
    tw_prepare();
    tw_learn(learner, 60000, &stop);
    tw_adopt(learner);
#if HAS_RAVE
    tw_play_off(calloc(tw_playoff_size(), 1), 20000, &stop);
#endif
    for (int seed = 0; seed < seeds; seed++) {
        if (!dealt(now, seed)) continue;
        for (int step = 0; step < steps && !now->state.over; step++) {
            Ranking ranking;
            Question question = {&now->state, &now->moves, 1 << step % 12, step, 1 + step % 3, &stop};
            Strong *room = fresh(strong_size(question.budget));
            ask_search(room, &question, HAS_RAVE && (seed + step) % 2, &ranking);
            free(room);
            int index = ranking.best[0].index;
            if (ranking.count < 1 || index < 0 || index >= now->moves.total) abort();
            if (try_move(&next->state, &next->moves, &now->state, nth_choice(&now->moves, index)))
                *now = *next, made++;
        }
    }
    printf("%d\n", made);
}
