/* One trial of a guess: it deals the unseen tiles somehow, makes the move that was seen, and passes
 * if all goes as it did at the table. The true state is read only through Sights. */

enum { MOST_TRIALS = 4096 }; /* for one study of one move */
enum { PASSED = 0, FAULTED = INT32_MAX, ANYWHERE = NONE };

/* What a trial must reproduce. Where chance has a hand, only legality can be asked for. */
typedef enum { SAME_STARTER, LEGAL_MOVE, SAME_SIGHT } Standard;

typedef struct {
    Sight after;
    Look look_after;
    const Sight *before;
    int seat;
    const volatile int *stop;
    Stream stream;
    Standard standard;

    /* The move, in the tiles of `before`. A pick of an unseen tile names a slot instead. */
    Choice choice;
    int picked_slot[MOST_PICKS];

    /* The slots before the move. A heap is a run of slots that cannot be told apart, and goes by
     * its first slot. Tiles are ruled out of whole groups: a heap, or the depths of a pile. */
    Tiles allowed[TILES];
    Small heap[TILES], heap_size[TILES], group[TILES];
    Small whole_heap[TILES]; /* as it was before any slot was singled out */
    bool came_to_light[TILES], ignores_marks;
    Dealer dealer;

    /* The trial in hand. `distance` is PASSED, or else how many other moves there were. */
    State world;
    Moves moves;
    Small tile_in[TILES];
    int distance;

    /* What the trials have found. For each slot of `after`, `source` is the heap that its tile came
     * from, or TILES + a tile that was in sight, or ANYWHERE. `uncovered` has the slots whose tiles
     * came into sight. */
    int trials, flows;
    bool met_chance, lost_pick, uncovering_varies;
    Tiles possible[TILES], uncovered;
    Small source[TILES];
    Word first_flow;
} Inference;

/* Finds the move in this world. An unseen tile may have been picked any way round. */
static bool find_move(Inference *in, Choice *choice) {
    int kind = in->choice.kind, turned[MOST_PICKS], count = 0, ways = 1;
    *choice = in->choice;
    for (int n = 0; n < PICK_COUNT[kind]; n++) {
        int slot = in->picked_slot[n];
        if (slot == NONE) continue;
        repick(choice, n, in->tile_in[slot]);
        if (!in->came_to_light[slot] && PICK_TYPE[kind][n] == TYPE_POSE && count < 4)
            turned[count++] = pick_slot(kind, n), ways *= WAYS;
    }
    for (int tried = 0, way = ways > 1 ? below(&in->stream, ways) : 0; tried < ways; tried++) {
        for (int i = 0, turns = way + tried; i < count; i++, turns /= WAYS)
            choice->picks[turned[i]] += turns % WAYS - choice->picks[turned[i]] % WAYS;
        if (is_listed(&in->world, &in->moves, *choice)) return true;
    }
    return false;
}

static int first_slot_at(const Sight *sight, Word place) {
    int low = 0;
    for (int high = sight->slots; low < high;) {
        int middle = (low + high) / 2;
        if (sight->place[middle] < place) low = middle + 1;
        else high = middle;
    }
    return low;
}

/* Keeps those sources of each place that this trial has in common with all the earlier ones. */
static void merge_sources(Inference *in, const Small *source_of, Tiles unseen, const Word *place) {
    Tiles matched = {{0}};
    EACH(tile, unseen)
        for (int slot = first_slot_at(&in->after, place[tile]);
             slot < in->after.slots && in->after.place[slot] == place[tile]; slot++) {
            if (tiles_contains(matched, slot) || (in->flows && in->source[slot] != source_of[tile]))
                continue;
            in->source[slot] = source_of[tile];
            tiles_flip(&matched, slot);
            break;
        }
    for (int slot = 0; slot < in->after.slots; slot++)
        if (!tiles_contains(matched, slot)) in->source[slot] = ANYWHERE;
}

/* Notes where the tiles went in a trial that left the same slots as the true move did. */
static void note_flow(Inference *in, Tiles unseen, const Word *place) {
    Small source_of[TILES];
    Tiles uncovered = {{0}};
    Word flow = 0;
    EACH(tile, unseen) source_of[tile] = (Small)(TILES + first_copy(tile));
    for (int slot = 0; slot < in->before->slots; slot++) {
        int heap = source_of[in->tile_in[slot]] = in->heap[slot];
        if (tiles_contains(unseen, in->tile_in[slot])) {
            in->lost_pick |= in->came_to_light[slot];
        } else if (!in->came_to_light[slot]) {
            while (tiles_contains(uncovered, heap)) heap++;
            tiles_flip(&uncovered, heap);
        }
    }
    EACH(tile, unseen) flow += mix(place[tile] + (Word)source_of[tile] * GAMMA);
    if (!in->flows) in->first_flow = flow, in->uncovered = uncovered;
    if (!in->flows || flow != in->first_flow) merge_sources(in, source_of, unseen, place);
    in->uncovering_varies |= !tiles_equal(uncovered, in->uncovered);
    in->flows++;
}

/* Nobody sees whether a tile picked from a heap is the one that a variable names. */
static void shuffle_marks(Inference *in, Small *tile_in) {
    for (int slot = 1; slot < in->before->slots; slot++) {
        int first = in->whole_heap[slot];
        int other = first + below(&in->stream, slot - first + 1), tile = tile_in[other];
        tile_in[other] = tile_in[slot];
        tile_in[slot] = (Small)tile;
    }
}

OUTLINE void run_trial(Inference *in) {
    State *world = &in->world;
    Small tile_in[TILES];
    Word place[TILES];
    Choice choice;
    __builtin_memcpy(tile_in, in->tile_in, sizeof tile_in);
    if (TILE_VARIABLES && in->ignores_marks) shuffle_marks(in, tile_in);
    fill_slots(world, in->before, tile_in, &in->stream);
    if (in->standard == SAME_STARTER) {
        bool dealt = after_deal(world) == GO_ON;
        in->distance = !dealt || (world->next != NONE && world->next != p_me(world));
        return;
    }
    Word luck = world->chance.state;
    int round = p_round(world);
    list_after(world, &in->moves, GO_ON);
    if (!goes_on(world, round)) return;
    if (!find_move(in, &choice)) {
        in->distance = in->moves.total;
        return;
    }
    if (in->standard == LEGAL_MOVE) in->distance = PASSED;
    list_after(world, &in->moves, status_after(world, choice));
    if (!goes_on(world, round)) return;
    in->met_chance |= world->chance.state != luck;
    Tiles unseen = unseen_by(world, in->seat);
    locate_tiles(world, place);
    Look look = look_at(world, unseen, place);
    if (in->standard == SAME_SIGHT)
        in->distance = look.all == in->look_after.all ? PASSED : in->moves.total;
    if (in->distance == PASSED && look.slots == in->look_after.slots) note_flow(in, unseen, place);
}

INLINE bool must_give_up(const Inference *in) {
    return in->trials >= MOST_TRIALS || *in->stop || (in->met_chance && in->standard == SAME_SIGHT);
}

OUTLINE bool passes(Inference *in) {
    in->distance = FAULTED;
    if (must_give_up(in)) return false;
    in->trials++;
    if (!setjmp(trap.escape)) run_trial(in);
    if (in->distance != PASSED) return false;
    for (int slot = 0; slot < in->before->slots; slot++) {
        Tiles *possible = &in->possible[in->group[slot]];
        *possible = tiles_union(*possible, COPIES[in->tile_in[slot]]);
    }
    return true;
}
