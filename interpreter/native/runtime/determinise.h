/* Dealing the tiles that the mover cannot see afresh. `guess` in machine/secrets.py is the twin. */

/* A state with the unseen tiles lifted off, and what is needed to put others in their places. */
typedef struct {
    State bare;
    Tiles unseen;
    int lifted, secrets, marks;
    Small order[TILES], zone[TILES], cell[TILES], height[TILES];
    Small places[TILES], pool[TILES]; /* the unseen tiles by owner, then by place or by number */
    int mark_at[TILE_VALUES + 1];     /* where in Variables the sets that name unseen tiles are */
} Blanks;

INLINE Tiles *tiles_at(const State *s, int offset) {
    return (Tiles *)((char *)&s->variables + offset);
}

static int compare_places(const Blanks *b, int one, int other) {
    int order = owner_of(&b->bare, one) - owner_of(&b->bare, other);
    if (!order) order = b->zone[one] - b->zone[other];
    if (!order) order = b->cell[one] - b->cell[other];
    if (!order) order = b->height[one] - b->height[other];
    for (int i = 0; i < b->marks && !order; i++) {
        Tiles marked = *tiles_at(&b->bare, b->mark_at[i]);
        order = tiles_contains(marked, one) - tiles_contains(marked, other);
    }
    return order;
}

OUTLINE void blank_out(Blanks *b, int tile, int zone, int height) {
    b->order[b->lifted++] = (Small)tile;
    b->zone[tile] = (Small)zone;
    b->cell[tile] = (Small)p_cell_of(&b->bare, tile);
    b->height[tile] = (Small)height;
    lift(&b->bare, tile);
}

static void prepare_blanks(Blanks *b, const State *s) {
    Tiles unseen = b->unseen = unseen_by(s, p_me(s));
    Tiles laid = tiles_intersection(unseen, p_on_board(s));
    b->bare = *s;
    b->lifted = b->secrets = b->marks = 0;
    EACH(tile, laid) blank_out(b, tile, NONE, 0);
    for (int zone = 0; zone < ZONES; zone++) {
        Tiles here = tiles_intersection(unseen, p_contents(s, zone));
        if (!PILE_OF[zone + 1]) EACH(tile, here) blank_out(b, tile, zone, 0);
        else if (tiles_any(here))
            for (int left = tiles_count(p_contents(s, zone)); left--;)
                blank_out(b, top_tile(&b->bare, zone), zone, left);
    }
    for (int i = 0; i < TILE_VARIABLES; i++)
        for (int holder = 1; holder <= HOLDERS[i]; holder++) {
            int offset = VARIABLE_AT[i] + holder * (int)sizeof(Tiles);
            Tiles value = *tiles_at(s, offset), first = *tiles_at(s, VARIABLE_AT[i]);
            if (!tiles_equal(value, first) && tiles_any(tiles_intersection(value, unseen)))
                b->mark_at[b->marks++] = offset;
        }
    EACH(tile, unseen) {
        int at = b->secrets;
        for (; at && compare_places(b, b->places[at - 1], tile) > 0; at--)
            b->places[at] = b->places[at - 1];
        b->places[at] = (Small)tile;
        for (at = b->secrets++; at && owner_of(s, b->pool[at - 1]) > owner_of(s, tile); at--)
            b->pool[at] = b->pool[at - 1];
        b->pool[at] = (Small)tile;
    }
}

OUTLINE void fill_blanks(const Blanks *b, State *s, Stream *stream) {
    Small pool[TILES], becomes[TILES];
    __builtin_memcpy(pool, b->pool, sizeof pool);
    for (int start = 0, end = 1; start < b->secrets; end++)
        if (end == b->secrets || owner_of(s, pool[end]) != owner_of(s, pool[start])) {
            shuffle_items(stream, pool + start, end - start);
            start = end;
        }
    for (int tile = 0; tile < TILES; tile++) becomes[tile] = (Small)tile;
    for (int i = 0; i < b->secrets; i++) becomes[b->places[i]] = pool[i];
    for (int i = b->lifted; i--;) {
        int old = b->order[i], tile = becomes[old];
        if (USES_FACE_DOWN && b->zone[old] == NONE) {
            s->table.zone_of[tile] = NONE;
            lay(s, tile * WAYS, b->cell[old], true, WHOLE_VARIANT);
        } else {
            store(s, tile, b->zone[old]);
        }
    }
    for (int i = 0; i < b->marks; i++) {
        Tiles old = *tiles_at(s, b->mark_at[i]), renamed = {{0}};
        EACH(tile, old) tiles_flip(&renamed, becomes[tile]);
        *tiles_at(s, b->mark_at[i]) = renamed;
    }
}

/* A state that the player cannot tell from the true one, with other chance to come. */
INLINE void determinise(const Blanks *b, State *s, Stream *stream) {
    *s = b->bare;
    if (b->secrets) fill_blanks(b, s, stream);
    s->key = (Word)below(stream, SEEDS);
    s->chance = stream_for(s->key, (Word)p_round(s));
}
