/* Bringing a belief up to date after a move, by experiment: docs/guessing.md has the method.
 *
 * A trial deals the unseen tiles somehow, makes the move that was seen, and passes if all goes as it
 * did at the table. The true state is read only through the Sights before and after the move. */

enum {
    MOST_TRIALS = 4096, /* for one study of one move */
    RESTARTS = 6,       /* a tile is ruled out if it fails from so many deals, found independently */
    FRESH_DEALS = 24,   /* tried in search of one that passes, before climbing towards one */
    CLIMB = 400,
    CROSS_CHECKS = 4,   /* for each restart */
    LUCKY_FLOWS = 48,   /* to see all the ways in which chance can move the unseen tiles */
    PLAIN_FLOWS = 8,
    PASSED = 0,
    FAULTED = INT32_MAX,
    ANYWHERE = NONE,
};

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

    /* The slots before the move. A heap is a run of slots that cannot be told apart, and goes by its
     * first slot. A group is a heap, or the depths of a pile: tiles are ruled out of whole groups. */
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
        if (slot != NONE) repick(choice, n, in->tile_in[slot]);
        if (slot != NONE && !in->came_to_light[slot] && PICK_TYPE[kind][n] == TYPE_POSE && count < 4)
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

static void swap_slots(Inference *in, int one, int other) {
    Small tile = in->tile_in[one];
    in->tile_in[one] = in->tile_in[other];
    in->tile_in[other] = tile;
}

INLINE bool may_swap(const Inference *in, int one, int other) {
    return !in->came_to_light[one] && !in->came_to_light[other] &&
           owner_at(in->before->place[one]) == owner_at(in->before->place[other]);
}

/* A move that is made for want of others is nearer to being legal the fewer others there are. */
static bool find_passing_deal(Inference *in) {
    int slots = in->before->slots;
    for (int deal = 0; deal < FRESH_DEALS; deal++) {
        if (!deal_unseen(&in->dealer, in->tile_in, &in->stream)) return false;
        if (passes(in)) return true;
    }
    for (int step = 0, nearest = in->distance; step < CLIMB && !must_give_up(in); step++) {
        int one = below(&in->stream, slots), other = below(&in->stream, slots);
        for (int n = 0; n < slots && in->group[one] == in->group[other]; n++)
            other = below(&in->stream, slots);
        if (!may_swap(in, one, other)) continue;
        swap_slots(in, one, other);
        if (passes(in)) return true;
        if (in->distance <= nearest) nearest = in->distance;
        else swap_slots(in, one, other);
    }
    return false;
}

/* The tiles that the belief allows in this slot, but that no trial has yet passed with. */
static Tiles in_doubt(const Inference *in, int slot) {
    Tiles doubted = tiles_difference(in->dealer.options[slot], in->possible[in->group[slot]]);
    return tiles_when(!in->came_to_light[slot], doubted);
}

static Tiles tiles_in_play(const Inference *in, Small *slot_of) {
    Tiles free = {{0}};
    for (int slot = 0; slot < in->before->slots; slot++) {
        slot_of[in->tile_in[slot]] = (Small)slot;
        if (!in->came_to_light[slot]) tiles_flip(&free, in->tile_in[slot]);
    }
    return free;
}

/* Most moves tell nothing, which is quickest shown by trying many doubted tiles at once. */
static bool clear_all_doubts(Inference *in) {
    for (bool changed = true; changed;) {
        Small slot_of[TILES], kept[TILES];
        Tiles free = tiles_in_play(in, slot_of);
        __builtin_memcpy(kept, in->tile_in, sizeof kept);
        changed = false;
        for (int slot = 0; slot < in->before->slots; slot++) {
            int tile = tiles_first_or_none(tiles_intersection(in_doubt(in, slot), free));
            if (tile == NONE || !tiles_contains(free, in->tile_in[slot])) continue;
            slot_of[in->tile_in[slot]] = slot_of[tile];
            swap_slots(in, slot, slot_of[tile]);
            tiles_flip(&free, tile);
            changed = true;
        }
        if (changed && !passes(in)) {
            __builtin_memcpy(in->tile_in, kept, sizeof kept);
            return false;
        }
    }
    return true;
}

/* A random slot of the group. If it can, one whose tile is known to be possible in slot `other`, so
 * that a failure after swapping them is the fault of the tile that comes in. */
static int slot_to_swap(Inference *in, int group, int other) {
    int chosen = group, best = -1;
    for (int slot = group; slot < in->before->slots; slot++) {
        if (in->group[slot] != group) continue;
        bool harmless = tiles_contains(in->possible[in->group[other]], in->tile_in[slot]);
        int merit = harmless << 16 | below(&in->stream, 1 << 16);
        if (merit > best) chosen = slot, best = merit;
    }
    return chosen;
}

/* Swaps each doubted tile in, one at a time. Returns whether any is still in doubt. */
static bool try_each_doubt(Inference *in) {
    Small slot_of[TILES];
    Tiles free = tiles_in_play(in, slot_of), doubted[TILES];
    bool any = false;
    for (int slot = 0; slot < in->before->slots; slot++) {
        if (in->group[slot] == slot) doubted[slot] = (Tiles){{0}};
        doubted[in->group[slot]] = tiles_union(doubted[in->group[slot]], in_doubt(in, slot));
    }
    for (int group = 0; group < in->before->slots; group++) {
        if (in->group[group] != group) continue;
        Tiles tiles = tiles_intersection(doubted[group], free);
        EACH(tile, tiles) {
            if (tiles_contains(in->possible[group], tile)) continue;
            int from = slot_of[tile], to = slot_to_swap(in, group, from);
            swap_slots(in, from, to);
            if (passes(in)) slot_of[tile] = (Small)to, slot_of[in->tile_in[from]] = (Small)from;
            else swap_slots(in, from, to), any = true;
        }
    }
    return any;
}

/* Ruling out single tiles is safe only if the rest can be combined freely. They cannot if, say, the
 * move tells the sum of a hand. */
static bool combine_freely(Inference *in) {
    Tiles options[TILES];
    for (int slot = 0; slot < in->before->slots; slot++) {
        options[slot] = tiles_intersection(in->possible[in->group[slot]], pool_of(in->before, slot));
        if (in->came_to_light[slot]) options[slot] = tiles_single(in->tile_in[slot]);
    }
    for (int check = 0; check < CROSS_CHECKS; check++) {
        stir(in->tile_in, options, in->before->slots, 2, &in->stream);
        if (!passes(in)) return false;
    }
    return true;
}

/* Whether the tiles that are still in doubt after these trials can be ruled out. */
static bool settle_doubts(Inference *in) {
    if (clear_all_doubts(in)) return false;
    for (int restart = 0; restart < RESTARTS; restart++) {
        if (restart && !find_passing_deal(in)) return false;
        if (!try_each_doubt(in) || !combine_freely(in)) return false;
    }
    /* A rare exception to the rule may lie more than one swap away from every deal so far. */
    for (int deal = 0; deal < FRESH_DEALS; deal++)
        if (deal_unseen(&in->dealer, in->tile_in, &in->stream)) passes(in);
    return find_passing_deal(in) && combine_freely(in);
}

/* A legal move can still leave other slots than the true one did. With too few trials that left the
 * same, what they have in common may be an accident, and all is forgotten. */
static void see_more_flows(Inference *in) {
    int wanted = PLAIN_FLOWS;
    for (int deal = 0; deal < 8 * wanted; deal++) {
        wanted = in->met_chance ? LUCKY_FLOWS : PLAIN_FLOWS;
        if (in->flows >= wanted) return;
        if (deal_unseen(&in->dealer, in->tile_in, &in->stream)) passes(in);
    }
    if (2 * in->flows < wanted) in->flows = 0;
}

/* Runs the trials, and narrows `allowed`. Returns false if none could meet the standard. */
OUTLINE bool study(Inference *in, Standard standard) {
    int slots = in->before->slots;
    in->standard = standard;
    in->trials = in->flows = 0;
    in->met_chance = in->uncovering_varies = false;
    __builtin_memset(in->possible, 0, sizeof in->possible);
    prepare_dealer(&in->dealer, in->before, in->allowed);
    if (!find_passing_deal(in)) return false;
    bool settled = settle_doubts(in);
    if (standard == LEGAL_MOVE) see_more_flows(in);
    if (must_give_up(in)) {
        in->flows = 0;
        return false;
    }
    for (int slot = 0; slot < slots && settled; slot++)
        if (!in->came_to_light[slot])
            in->allowed[slot] = tiles_intersection(in->allowed[slot], in->possible[in->group[slot]]);
    return true;
}

/* Whether the rules may have looked at this tile of a pile, and not at those under it. */
static bool is_telling_top(const Inference *in, int slot, int zone) {
    int pile = PILE_OF[zone + 1], size = in->before->state.table.pile_size[pile];
    return top_tile(&in->before->state, zone) == in->before->stand_in[slot] &&
           (READS_TOP || size != in->after.state.table.pile_size[pile]);
}

static void form_groups(Inference *in) {
    const Word *place = in->before->place;
    for (int slot = 0, depths = NONE; slot < in->before->slots; slot++) {
        int zone = zone_at(place[slot]);
        in->group[slot] = in->heap[slot];
        if (!PILE_OF[zone + 1] || !in->heap_size[slot] || is_telling_top(in, slot, zone)) continue;
        bool same = depths != NONE && unmarked(place[depths]) / SPOTS == unmarked(place[slot]) / SPOTS;
        in->group[slot] = (Small)(depths = same ? depths : slot);
    }
}

/* Splits off a slot for a tile that leaves the heap, and returns it. Its `heap_size` is 0. */
static int single_out(Inference *in, int heap, Tiles tiles, bool came_to_light) {
    int size = in->heap_size[heap]--, slot = heap + size - 1;
    if (!take_out(in->allowed + heap, size, tiles)) {
        /* The belief was wrong. */
        for (int other = 0; other < in->before->slots; other++)
            if (!in->came_to_light[other]) in->allowed[other] = ALL_OF_THE_TILES;
        in->allowed[slot] = tiles;
    }
    in->heap[slot] = (Small)slot;
    in->came_to_light[slot] = came_to_light;
    return slot;
}

/* `blind` has the zones from which the move picks an unseen tile. */
static void form_heaps(Inference *in, const Belief *belief, const int *blind, int count) {
    const Word *place = in->before->place;
    in->ignores_marks = false;
    for (int slot = 0; slot < in->before->slots; slot++) {
        bool joins = slot && place[slot] == place[slot - 1];
        for (int i = 0; i < count && slot && !joins; i++)
            if (zone_at(place[slot]) == blind[i] && unmarked(place[slot]) == unmarked(place[slot - 1]))
                joins = in->ignores_marks = true;
        in->heap[slot] = in->whole_heap[slot] = joins ? in->heap[slot - 1] : (Small)slot;
        in->heap_size[slot] = 0;
        in->heap_size[in->heap[slot]]++;
        in->allowed[slot] = belief->allowed[slot];
        in->came_to_light[slot] = false;
    }
}

/* The seat sees the place that each pick is from, and the face of those that are not `unseen`. */
static void watch_picks(Inference *in, const Belief *belief, Choice choice, Tiles unseen) {
    const Sight *before = in->before;
    int blind[MOST_PICKS], count = 0;
    in->choice = in_sight(before, choice);
    for (int n = 0; n < PICK_COUNT[choice.kind]; n++) {
        in->picked_slot[n] = NONE;
        if (!picks_tile(choice.kind, n)) continue;
        int tile = picked_tile(in->choice, n);
        if (tiles_contains(before->unseen, tile)) blind[count++] = before->state.table.zone_of[tile];
    }
    form_heaps(in, belief, blind, count);
    for (int n = 0; n < PICK_COUNT[choice.kind]; n++) {
        int tile = picked_tile(choice, n), slot = 0;
        if (!picks_tile(choice.kind, n) || !tiles_contains(before->unseen, before->renamed[tile]))
            continue;
        for (int earlier = 0; earlier < n; earlier++)
            if (in->picked_slot[earlier] != NONE && picked_tile(choice, earlier) == tile)
                in->picked_slot[n] = in->picked_slot[earlier];
        if (in->picked_slot[n] != NONE) continue;
        while (before->stand_in[slot] != before->renamed[tile]) slot++;
        bool seen = !tiles_contains(unseen, tile);
        in->picked_slot[n] =
            single_out(in, in->whole_heap[slot], seen ? COPIES[tile] : ALL_OF_THE_TILES, seen);
    }
    form_groups(in);
}

/* The faces that have come into sight other than by being picked. */
static Tiles faces_uncovered(const Inference *in) {
    Tiles left = in->before->unseen;
    for (int slot = 0; slot < in->before->slots; slot++)
        if (in->came_to_light[slot]) {
            int copy = tiles_first_or_none(tiles_intersection(left, in->allowed[slot]));
            left = tiles_difference(left, tiles_single(copy));
        }
    EACH(tile, in->after.unseen) {
        int copy = tiles_first_or_none(tiles_intersection(left, COPIES[tile]));
        left = tiles_difference(left, tiles_single(copy));
    }
    return with_copies(left);
}

/* Gives each slot after the move what its source allowed. */
static void carry_over(const Inference *in, Tiles *allowed) {
    const Sight *after = &in->after;
    Tiles all = with_copies(after->unseen), done = {{0}}, heap[TILES];
    for (int slot = 0; slot < after->slots; slot++) allowed[slot] = all;
    for (int slot = 0; slot < after->slots && in->flows; slot++) {
        int source = in->source[slot], arrivals = 0, end = slot;
        if (source == ANYWHERE || tiles_contains(done, slot)) continue;
        for (; end < after->slots && after->place[end] == after->place[slot]; end++)
            arrivals += in->source[end] == source;
        int size = source >= TILES ? arrivals : larger(in->heap_size[source], 1);
        for (int i = 0; i < size; i++)
            heap[i] = source >= TILES ? COPIES[source - TILES] : in->allowed[source + i];
        for (; size > arrivals; size--) take_out(heap, size, ALL_OF_THE_TILES);
        for (int other = slot; other < end; other++)
            if (in->source[other] == source) {
                allowed[other] = tiles_intersection(heap[--arrivals], all);
                tiles_flip(&done, other);
            }
    }
    /* If any tile of a pile, or of the board, has moved at random, the others may have as well. */
    for (int slot = 0; slot < after->slots && in->flows; slot++) {
        int zone = zone_at(after->place[slot]);
        if (in->source[slot] != ANYWHERE || (zone != NONE && !PILE_OF[zone + 1])) continue;
        for (int other = 0; other < after->slots; other++)
            if (zone_at(after->place[other]) == zone) allowed[other] = all;
    }
}

/* Whether every trial uncovered the same slots, all in one zone, so that there can be no mistake
 * about where the tiles that came into sight were. */
static bool uncovering_is_plain(const Inference *in) {
    int first = tiles_first_or_none(in->uncovered);
    if (!in->flows || in->met_chance || in->uncovering_varies || first == NONE) return false;
    int last = tiles_last_or_none(in->uncovered);
    return zone_at(in->before->place[first]) == zone_at(in->before->place[last]);
}

/* `unseen` says which of the true tiles that the move picked are to be treated as still unseen. */
static void follow_move(Inference *in, const Belief *belief, Choice choice, Tiles unseen,
                        Tiles *allowed) {
    in->stream = stream_for((Word)in->before->state.total_moves, 2);
    in->lost_pick = false;
    watch_picks(in, belief, choice, unseen);
    Tiles faces = faces_uncovered(in);
    if (tiles_any(faces) || !study(in, SAME_SIGHT)) study(in, LEGAL_MOVE);
    carry_over(in, allowed);
    if (!tiles_any(faces) || in->standard != LEGAL_MOVE || !uncovering_is_plain(in)) return;
    Tiles uncovered = in->uncovered;
    for (int slot = in->before->slots; slot--;) {
        if (!tiles_contains(uncovered, slot)) continue;
        if (!in->heap_size[in->heap[slot]]) return;
        single_out(in, in->heap[slot], faces, true);
    }
    form_groups(in);
    if (study(in, SAME_SIGHT)) carry_over(in, allowed);
}

static void check_belief(Inference *in, Belief *belief) {
    prepare_dealer(&in->dealer, &belief->sight, belief->allowed);
    if (!deal_unseen(&in->dealer, in->tile_in, &in->stream)) allow_everything(belief);
}

/* With no past to go on, but for what the setup gave away if the round has just begun. */
OUTLINE void start_belief(Inference *in, Belief *belief, const State *s, int seat,
                          const volatile int *stop) {
    take_sight(&belief->sight, s, unseen_by(s, seat));
    belief->seat = seat;
    allow_everything(belief);
    if (!SETUP_TELLS || p_moves(s) || p_over(s) || !belief->sight.slots) return;
    Trap real = trap;
    in->before = &belief->sight;
    in->after = belief->sight;
    in->stop = stop;
    in->stream = stream_for((Word)s->total_moves, 2);
    form_heaps(in, belief, NULL, 0);
    form_groups(in);
    study(in, SAME_STARTER);
    __builtin_memcpy(belief->allowed, in->allowed, sizeof in->allowed);
    check_belief(in, belief);
    trap = real;
}

/* `choice` has just been made, and has led to `s`. */
OUTLINE void update_belief(Inference *in, Belief *belief, Choice choice, const State *s,
                           const volatile int *stop) {
    int seat = belief->seat;
    if (!goes_on(s, p_round(&belief->sight.state))) return start_belief(in, belief, s, seat, stop);
    Trap real = trap;
    Tiles allowed[TILES];
    take_sight(&in->after, s, unseen_by(s, seat));
    in->seat = seat;
    in->before = &belief->sight;
    in->stop = stop;
    if (in->after.slots) {
        in->look_after = look_of(&in->after.state, seat);
        follow_move(in, belief, choice, unseen_by(s, seat), allowed);
        /* The pick is in sight now, but only by luck, so the seat cannot know that it was that. */
        if (in->lost_pick) follow_move(in, belief, choice, ALL_OF_THE_TILES, allowed);
    }
    belief->sight = in->after;
    __builtin_memcpy(belief->allowed, allowed, sizeof(Tiles) * (size_t)in->after.slots);
    check_belief(in, belief);
    trap = real;
}
