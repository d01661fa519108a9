/* The actions; reference/actions.py is the twin. Each says whether it changed anything.
 * Pile 0 stands for "no pile", and stays empty. */

INLINE void lose_track(State *s, int tile, bool in_sight) {
    if (!USES_SHOWN) return;
    int zone = s->table.zone_of[tile];
    bool unsure = zone != NONE && !in_sight && !pile_of(zone);
    s->table.shown =
        tiles_difference(s->table.shown, unsure ? p_contents(s, zone) : tiles_single(tile));
}

/* Adds a tile that lies on this cell to the sets of cells, or takes it out again. */
INLINE void flip_cells(State *s, int tile, int cell) {
#if SPREAD
    flip_spread(s, tile);
#else
    cells_flip(&s->table.occupied, cell);
    if (KEEPS_HELD) cells_flip(&s->table.held[owner_of(s, tile) + 1], cell);
#endif
}

INLINE void leave_board(State *s, int tile, int cell) {
    Table *t = &s->table;
    bool face_down = is_face_down(s, tile);
    flip_cells(s, tile, cell);
    tiles_flip(&t->on_board, tile);
    if (face_down) tiles_flip(&t->face_down, tile);
    t->cell_of[tile] = NONE;
    board_lift(s, t->pose_of[tile], cell, face_down);
}

OUTLINE void bring_to_top(Small *pile, int size, int tile) {
    int at = size - 1;
    while (pile[at] != tile) at--;
    for (; at < size - 1; at++) pile[at] = pile[at + 1];
}

INLINE void leave_zone(State *s, int tile) {
    Table *t = &s->table;
    int zone = t->zone_of[tile], pile = pile_of(zone);
    tiles_flip(&t->contents[zone + 1], tile);
    t->zone_of[tile] = NONE;
    if (!pile) return;
    int size = t->pile_size[pile]--;
    if (UNLIKELY(s->piles[pile][size - 1] != tile)) bring_to_top(s->piles[pile], size, tile);
}

INLINE void lift(State *s, int tile) {
    int cell = s->table.cell_of[tile];
    if (cell != NONE) leave_board(s, tile, cell);
    else leave_zone(s, tile);
}

INLINE void lay(State *s, int pose, int cell, bool face_down, int site) {
    Table *t = &s->table;
    int tile = p_tile_of(s, pose);
    t->cell_of[tile] = (Small)cell;
    t->pose_of[tile] = (Small)pose;
    s->tile_at[cell] = (Small)tile;
    flip_cells(s, tile, cell);
    tiles_flip(&t->on_board, tile);
    if (face_down) tiles_flip(&t->face_down, tile);
    board_lay(s, pose, cell, face_down, site);
    TELL(TileMoved, put(pose); put(cell); put(NONE));
}

INLINE void store(State *s, int tile, int zone) {
    Table *t = &s->table;
    int pile = pile_of(zone);
    t->zone_of[tile] = (Small)zone;
    t->pose_of[tile] = (Small)(tile * WAYS);
    tiles_flip(&t->contents[zone + 1], tile);
    if (pile) s->piles[pile][t->pile_size[pile]++] = (Small)tile;
    TELL(TileMoved, put(tile * WAYS); put(NONE); put(zone));
}

#define SLIDES_AT_ONCE \
    (BOARD == GRID && CELL_WORDS == 1 && !SPREAD && MATCHES_EQUAL && !USES_FACE_DOWN && !USES_SHOWN)
#if SLIDES_AT_ONCE
/* Lifting a tile and laying it again the same way round changes each set of cells just once. */
INLINE void slide(State *s, int tile, int pose, int cell) {
    Table *t = &s->table;
    Word both = (Word)1 << t->cell_of[tile] ^ (Word)1 << cell;
    t->occupied.w[0] ^= both;
    if (KEEPS_HELD) t->held[owner_of(s, tile) + 1].w[0] ^= both;
    UNROLLED for (int port = 0; port < PORTS; port++)
        t->board.accepts[port][FACE[pose][port]].w[0] ^= both;
    note_refusals(s, NONE, t->cell_of[tile]);
    note_refusals(s, pose, cell);
    t->cell_of[tile] = (Small)cell;
    s->tile_at[cell] = (Small)tile;
    TELL(TileMoved, put(pose); put(cell); put(NONE));
}
#endif

INLINE bool put_tile_on(State *s, int tile, int pose, int cell, bool face_down, int site) {
#if SPREAD
    Cells cells = p_covered(s, pose, cell);
    if (UNLIKELY(!cells_any(cells))) fault(FAULT_NO_CELL, site);
    if (UNLIKELY(cells_any(cells_intersection(cells, others_than(s, pose)))))
        fault(FAULT_CELL_FULL, site);
#else
    if (UNLIKELY(!board_has(s, cell))) fault(FAULT_NO_CELL, site);
    if (UNLIKELY(cells_has(&s->table.occupied, cell) && s->tile_at[cell] != tile))
        fault(FAULT_CELL_FULL, site);
#endif
#if SLIDES_AT_ONCE
    if (s->table.cell_of[tile] != NONE && s->table.pose_of[tile] == pose) {
        slide(s, tile, pose, cell);
        return true;
    }
#endif
    bool stays_down = is_face_down(s, tile);
    if (!stays_down) lose_track(s, tile, !face_down);
    lift(s, tile);
    lay(s, pose, cell, stays_down || face_down, site);
    return true;
}

INLINE bool put_one_on(State *s, int pose, int cell, bool face_down, int site) {
    return put_tile_on(s, p_tile_of(s, pose), pose, cell, face_down, site);
}

/* The same way round as it is. Finding the tile again from its pose would hold up the next move. */
INLINE bool move_one_on(State *s, int tile, int cell, bool face_down, int site) {
    return put_tile_on(s, tile, p_pose_of(s, tile), cell, face_down, site);
}

OUTLINE bool do_put_on(State *s, Poses poses, int cell, bool face_down, int site) {
    EACH(pose, poses) put_one_on(s, pose, cell, face_down, site);
    return poses_any(poses);
}

INLINE bool put_one_into(State *s, int tile, int zone, int site) {
    if (UNLIKELY(zone == NONE)) fault(FAULT_NO_ZONE, site);
    if (s->table.zone_of[tile] == zone && !pile_of(zone)) return false;
    if (s->table.cell_of[tile] != NONE) s->table.quiet_moves = 0;
    lose_track(s, tile, IS_OPEN[zone + 1]);
    lift(s, tile);
    store(s, tile, zone);
    return true;
}

INLINE bool do_put_into(State *s, Tiles tiles, int zone, int site) {
    bool changed = false;
    EACH(tile, tiles) changed |= put_one_into(s, tile, zone, site);
    return changed;
}

OUTLINE bool do_put_under(State *s, Tiles tiles, int zone, int site) {
    EACH(tile, tiles) {
        put_one_into(s, tile, zone, site);
        int pile = pile_of(zone);
        for (int at = s->table.pile_size[pile] - 1; at > 0; at--)
            s->piles[pile][at] = s->piles[pile][at - 1];
        s->piles[pile][0] = (Small)tile;
    }
    return tiles_any(tiles);
}

/* Such tiles can leave all at once, unless someone is watching them one by one. */
INLINE bool all_in_box(const State *s, Tiles tiles) {
    return !WATCHED && !PILE_OF[BOX + 1] &&
           !tiles_any(tiles_difference(tiles, p_contents(s, BOX)));
}

#if EVENTS
/* The event comes before the tiles are laid, so this draws the same cells ahead of time. */
OUTLINE void put_scatter(const State *s, Tiles tiles, Cells free) {
    Stream chance = s->chance;
    EACH(tile, tiles) {
        int cell = cells_nth(free, below(&chance, cells_count(free)));
        cells_flip(&free, cell);
        put(tile), put(cell_x(s, cell)), put(cell_y(s, cell));
    }
}
#endif

INLINE bool do_scatter(State *s, Tiles tiles, Cells cells, bool face_down, int site) {
    bool from_box = !USES_SHOWN && all_in_box(s, tiles);
    if (from_box) s->table.contents[BOX + 1] = tiles_difference(p_contents(s, BOX), tiles);
    else EACH(tile, tiles) {
        lose_track(s, tile, !face_down);
        lift(s, tile);
    }
    Cells free = empty_among(s, cells);
    int room = cells_count(free);
    if (UNLIKELY(room < tiles_count(tiles))) fault(FAULT_NO_ROOM, site);
    TELL(ChanceComing, put_state(s));
    if (tiles_any(tiles)) TELL(Scattered, put_scatter(s, tiles, free));
    Stream chance = s->chance;
    EACH(tile, tiles) {
        int cell = cells_nth(free, below(&chance, room--));
        cells_flip(&free, cell);
        s->table.zone_of[tile] = NONE;
        lay(s, tile * WAYS, cell, face_down, site);
    }
    s->chance = chance;
    return tiles_any(tiles);
}

INLINE bool do_shuffle(State *s, Tiles tiles, int zone, int site) {
    Table *t = &s->table;
    int pile = PILE_OF[zone + 1], size = t->pile_size[pile];
    if (!USES_SHOWN && pile && all_in_box(s, tiles)) {
        t->contents[BOX + 1] = tiles_difference(p_contents(s, BOX), tiles);
        t->contents[zone + 1] = tiles_union(p_contents(s, zone), tiles);
        EACH_WORD(TILE_WORDS)
            for (Word rest = tiles.w[i]; rest; rest &= rest - 1) {
                int tile = 64 * i + lowest_bit(rest);
                t->zone_of[s->piles[pile][size++] = (Small)tile] = (Small)zone;
            }
        t->pile_size[pile] = size;
    } else {
        do_put_into(s, tiles, zone, site);
    }
    if (t->pile_size[pile]) TELL(ChanceComing, put_state(s));
    shuffle_items(&s->chance, s->piles[pile], t->pile_size[pile]);
    if (t->pile_size[pile])
        TELL(Shuffled, for (int at = t->pile_size[pile]; at--;) put(s->piles[pile][at]));
    if (USES_SHOWN) t->shown = tiles_difference(t->shown, p_contents(s, zone));
    return t->pile_size[pile] > 0;
}

INLINE bool do_deal(State *s, int count, int source, int target, int site) {
    Table *t = &s->table;
    int pile = PILE_OF[source + 1];
    int size = t->pile_size[pile];
    if (count <= 0 || !size) return false;
    if (UNLIKELY(target == NONE)) fault(FAULT_NO_ZONE, site);
    for (int i = 0; i < count && i < size; i++) {
        int tile = s->piles[pile][--t->pile_size[pile]];
        lose_track(s, tile, true);
        tiles_flip(&t->contents[source + 1], tile);
        store(s, tile, target);
    }
    return true;
}

static inline bool turn_over(State *s, Tiles turning, Tiles shown) {
    bool changed = tiles_any(turning) || !tiles_equal(shown, s->table.shown);
    s->table.shown = shown;
    EACH(tile, turning) {
        tiles_flip(&s->table.face_down, tile);
        board_turn_over(s, s->table.pose_of[tile], s->table.cell_of[tile]);
    }
    return changed;
}

INLINE bool do_show(State *s, Tiles tiles, int site) {
    Tiles shown = tiles_union(s->table.shown, tiles_difference(tiles, s->table.on_board));
    return turn_over(s, tiles_intersection(tiles, s->table.face_down), shown);
}

INLINE bool do_hide(State *s, Tiles tiles, int site) {
    Tiles turning =
        tiles_difference(tiles_intersection(tiles, s->table.on_board), s->table.face_down);
    return turn_over(s, turning, tiles_union(s->table.shown, turning));
}

static inline bool do_give(State *s, Tiles tiles, int player, int site) {
    Table *t = &s->table;
    tiles = tiles_difference(tiles, p_owned(s, player));
    EACH(tile, tiles) {
        int owners[2] = {t->owner_of[tile], player};
        Cells cells = p_cells_of(s, tiles_single(tile));
        for (int i = 0; i < 2; i++) {
            tiles_flip(&t->owned[owners[i] + 1], tile);
            EACH(cell, cells) cells_flip(&t->held[owners[i] + 1], cell);
        }
        t->owner_of[tile] = (Small)player;
    }
    return tiles_any(tiles);
}

INLINE bool change(int *number, int value) {
    bool changed = *number != value;
    *number = value;
    return changed;
}

INLINE bool score_one(State *s, int points, int player, int site) {
    if (player == NONE) return false;
    s->scores[player + 1] = checked((int64_t)s->scores[player + 1] + points, site);
    if (points) TELL(ScoreChanged, put(player); put(points));
    return points != 0;
}

INLINE bool do_score(State *s, int points, Few players, int site) {
    EACH(player, players) score_one(s, points, player, site);
    return points && few_any(players);
}

INLINE bool do_set_score(State *s, int player, int points, int site) {
    if (player == NONE) return false;
    if (points != p_score(s, player))
        TELL(ScoreChanged, put(player); put((int64_t)points - p_score(s, player)));
    return change(&s->scores[player + 1], points);
}

INLINE bool do_set_quiet_moves(State *s, int count, int site) {
    return change(&s->table.quiet_moves, count);
}

INLINE bool do_next(State *s, int player, int site) {
    if (UNLIKELY(player == NONE)) fault(FAULT_NO_PLAYER, site);
    return change(&s->next, player);
}

INLINE bool do_set_again(State *s, bool again, int site) {
    bool changed = s->again != again;
    s->again = again;
    return changed;
}

INLINE bool do_again(State *s, int site) { return do_set_again(s, true, site); }
INLINE bool do_set_me(State *s, int player, int site) { return change(&s->me, player); }

/* The generated code returns ROUND_OVER after each of these. */
INLINE void end_round(State *s, int outcome, Few winners, int reason) {
    s->outcome = outcome;
    s->winners = winners;
    if (reason != NONE) s->reason = reason;
}

INLINE void do_tie(State *s, int reason) { end_round(s, DRAW, (Few){{0}}, reason); }

INLINE void do_win(State *s, Few players, int reason) {
    Few side = TEAM[few_first_or_none(players) + 1];
    bool one_side = few_any(players) & !few_any(few_difference(players, side));
    end_round(s, one_side ? WIN : DRAW, few_when(one_side, side), reason);
}

INLINE void do_lose(State *s, Few players, int reason) {
    Few others = {{((Word)1 << PLAYERS) - 1}};
    EACH(player, players) others = few_difference(others, TEAM[player + 1]);
    if (!few_any(others)) end_round(s, LOSS, others, reason);
    else do_win(s, few_when(few_any(players), others), reason);
}
