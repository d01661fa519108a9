/* The primitives that are the same on every board. reference/primitives.py is the twin. */

INLINE int p_me(const State *s) { return KNOWN((unsigned)s->me < PLAYERS), s->me; }
INLINE int p_moves(const State *s) { return s->table.moves; }
INLINE int p_round(const State *s) { return s->round; }
INLINE int p_passes(const State *s) { return s->table.passes; }
INLINE int p_quiet_moves(const State *s) { return s->table.quiet_moves; }
INLINE Few p_winners(const State *s) { return s->winners; }
INLINE bool p_going_on(const State *s) { return s->again; }
INLINE bool p_over(const State *s) { return s->over; }

INLINE int p_player(const State *s, int seat) {
    return seat >= 1 && seat <= PLAYERS ? seat - 1 : NONE;
}
INLINE int p_score(const State *s, int player) { return s->scores[player + 1]; }
INLINE Tiles p_owned(const State *s, int player) { return s->table.owned[player + 1]; }
INLINE Cells p_held(const State *s, int player) { return s->table.held[player + 1]; }

INLINE Tiles p_pieces(const State *s, int player) {
    return tiles_intersection(p_owned(s, player), s->table.on_board);
}

INLINE Tiles p_on_board(const State *s) { return s->table.on_board; }
INLINE Tiles p_face_down(const State *s) { return s->table.face_down; }
INLINE Cells p_occupied(const State *s) { return s->table.occupied; }
INLINE int p_owner(const State *s, int tile) { return owner_of(s, tile); }
INLINE int p_cell_of(const State *s, int tile) { return s->table.cell_of[tile]; }
INLINE int p_pose_of(const State *s, int tile) { return s->table.pose_of[tile]; }
INLINE int p_tile_of(const State *s, int pose) { return (int)((unsigned)pose / WAYS); }
INLINE Tiles p_contents(const State *s, int zone) { return s->table.contents[zone + 1]; }

INLINE int p_digit(const State *s, int pose, int nth, int site) {
    if (UNLIKELY(nth < 1 || nth > TILE_DIGITS)) fault(FAULT_NO_DIGIT, site);
    return FACE[pose][nth - 1];
}

INLINE int p_direction(const State *s, int dx, int dy, int site) {
    if (UNLIKELY(larger(larger(dx, -dx), larger(dy, -dy)) > DIRECTION_REACH))
        fault(FAULT_NO_DIRECTION, site);
    return (dy + DIRECTION_REACH) * (2 * DIRECTION_REACH + 1) + dx + DIRECTION_REACH;
}

INLINE int top_tile(const State *s, int zone) {
    int pile = PILE_OF[zone + 1], size = s->table.pile_size[pile];
    return size ? (uint16_t)s->piles[pile][size - 1] : NONE;
}

INLINE Tiles p_top(const State *s, int zone) { return tiles_single(top_tile(s, zone)); }

INLINE Poses p_turned(const State *s, Tiles tiles) {
    Poses poses = {{0}};
#if FAST_BITS && WAYS == 2 && POSE_WORDS == 1
    poses.w[0] = deposit(tiles.w[0], 0x5555555555555555u) * 3;
#else
    EACH(tile, tiles)
        UNROLLED for (int turn = 0; turn < WAYS; turn++) poses_flip(&poses, tile * WAYS + turn);
#endif
    return poses_intersection(poses, UNLIKE_TURNS);
}

INLINE Tiles p_tiles_of(const State *s, Poses poses) {
    Tiles tiles = {{0}};
    EACH(pose, poses) tiles = tiles_union(tiles, tiles_single(p_tile_of(s, pose)));
    return tiles;
}

INLINE Poses p_poses_of(const State *s, Tiles tiles) {
    Poses poses = {{0}};
    EACH(tile, tiles) poses_flip(&poses, s->table.pose_of[tile]);
    return poses;
}

INLINE Tiles p_tiles_on(const State *s, Cells cells) {
    Tiles tiles = {{0}};
    cells = cells_intersection(cells, s->table.occupied);
    EACH(cell, cells)
        if (!SPREAD || !tiles_contains(tiles, s->tile_at[cell])) tiles_flip(&tiles, s->tile_at[cell]);
    return tiles;
}

INLINE Cells p_cells_of(const State *s, Tiles tiles) {
    Cells cells = {{0}};
    tiles = tiles_intersection(tiles, s->table.on_board);
#if SPREAD
    EACH(tile, tiles) cells = cells_union(cells, cells_under(s, tile));
#else
    EACH(tile, tiles) cells_flip(&cells, s->table.cell_of[tile]);
#endif
    return cells;
}

INLINE Cells empty_among(const State *s, Cells cells) {
    return cells_difference(cells_intersection(cells, p_all_cells(s)), s->table.occupied);
}

INLINE int p_holder(const State *s, int cell) {
    return cells_has(&s->table.occupied, cell) ? owner_of(s, s->tile_at[cell]) : NONE;
}

INLINE Cells p_chain(const State *s, int cell, Cells among) {
#if CHAINS_RUN_STRAIGHT
    return straight_chain(s, cell, among);
#endif
    Cells found =
        cells_intersection(cells_single(cell), cells_intersection(among, s->table.occupied));
    for (Cells fresh = found; cells_any(fresh);) {
        int link = cells_first_or_none(fresh);
        Cells reached = cells_difference(cells_intersection(p_matching(s, link), among), found);
        cells_flip(&fresh, link);
        fresh = cells_union(fresh, reached);
        found = cells_union(found, reached);
    }
    return found;
}

INLINE bool chain_reaches(const State *s, int cell, Cells among, int length) {
#if CHAINS_RUN_STRAIGHT
    /* Seldom are there so many in a column at all, and a few shifts tell. */
    if (!HAS_HOLES && !has_column(among, length)) return false;
    /* A few more are quicker than finding the chain's ends. */
    if (length >= 2 && length <= 4) return cells_contains(in_long_chains(s, among, length), cell);
#endif
    return cells_count(p_chain(s, cell, among)) >= length;
}

INLINE bool in_heap_in_sight(const State *s, int tile) {
    int zone = s->table.zone_of[tile];
    return IS_HEAP[zone + 1] &&
           (SEEN_BY[zone] >> s->me & 1 || tiles_contains(s->table.shown, tile));
}

static inline Poses p_unlike_poses(const State *s, Poses poses) {
    Poses kept = poses;
    EACH(pose, poses) {
        int tile = p_tile_of(s, pose), zone = s->table.zone_of[tile];
        for (int twin = pose; in_heap_in_sight(s, tile) && (twin = EARLIER_TWIN[twin]) != NONE;) {
            int other = p_tile_of(s, twin);
            if (poses_contains(poses, twin) && s->table.zone_of[other] == zone &&
                owner_of(s, other) == owner_of(s, tile) && in_heap_in_sight(s, other)) {
                poses_flip(&kept, pose);
                break;
            }
        }
    }
    return kept;
}

INLINE Tiles p_unlike_tiles(const State *s, Tiles tiles) {
    return p_tiles_of(s, p_unlike_poses(s, p_poses_of(s, tiles)));
}

/* The same in one heap in sight, with owners that never change. TILE_TWINS[n] are the tiles that
 * have a twin TILE_GAP[n] places further on. With no such tables, TILE_GAPS is NONE. */
#define DEFINE_UNLIKE(Set, set, KIND)                                                             \
    BULKY Set unlike_##set##_in_one_heap(const State *s, Set all) {                               \
        if (KIND##_GAPS == NONE) return p_unlike_##set(s, all);                                   \
        Set kept = all;                                                                           \
        UNROLLED for (int n = 0; n < KIND##_GAPS; n++) {                                          \
            Set first = set##_intersection(all, KIND##_TWINS[n]);                                 \
            EACH_WORD(KIND##_WORDS)                                                               \
                kept.w[i] &= ~(first.w[i] << KIND##_GAP[n] |                                      \
                               (i ? first.w[i - 1] >> (64 - KIND##_GAP[n]) : 0));                 \
        }                                                                                         \
        return kept;                                                                              \
    }

DEFINE_UNLIKE(Poses, poses, POSE)
DEFINE_UNLIKE(Tiles, tiles, TILE)
