/* Which tiles touch and match on a grid, and what the board keeps in order to tell. */

INLINE Cells p_touching_but(const State *s, int own) {
    Cells others = cells_difference(s->table.occupied, cells_single(own));
    return cells_difference(beside_any(others), s->table.occupied);
}

INLINE Cells p_ends(const State *s) { return p_touching_but(s, NONE); }

INLINE Cells p_agreeing_but(const State *s, int pose, int own) {
    Cells others = cells_difference(s->table.occupied, cells_single(own));
    Cells refused = s->table.occupied;
    EACH_CONTACT(port, n) {
        Cells accepting = s->table.board.accepts[CONTACT[n].other][FACE[pose][port]];
        Cells refusing = cells_difference(others, accepting);
        refused = cells_union(refused, stepped(refusing, opposite(CONTACT[n].way)));
    }
    return cells_difference(ALL_CELLS, refused);
}

#if USES_LAYS_BY_END
INLINE Word poses_refused_at(const State *s, intptr_t cell) {
    Word poses = 0;
    EACH_CONTACT(port, n) {
        int way = CONTACT[n].way;
        bool is_plain = AREAS == 1 && !HAS_HOLES && !dx_of(way);
        intptr_t other = is_plain ? cell + stride(way) : step_from(s, cell, way);
        poses |= (s->table.board.refusals[n] + FILES)[other];
    }
    return poses;
}
#endif

INLINE Poses p_may_fit(const State *s) {
    Cells empty = cells_difference(ALL_CELLS, s->table.occupied);
    Poses poses = {{0}};
    EACH_CONTACT(port, n) {
        Cells exposed = stepped(empty, CONTACT[n].way);
        const Cells *accepts = s->table.board.accepts[CONTACT[n].other];
        UNROLLED for (int digit = 0; digit < DIGITS; digit++) {
            bool wanted = cells_any(cells_intersection(exposed, accepts[digit]));
            poses = poses_union(poses, poses_when(wanted, WITH_DIGIT[port * DIGITS + digit]));
        }
    }
    return poses;
}

#if !SPREAD
INLINE Cells p_matching(const State *s, int cell) {
    Cells found = {{0}}, refusing = {{0}}, here = cells_single(cell);
    if (!shows_digits(s, cell)) return found;
    EACH_CONTACT(port, n) {
        Cells accepting = s->table.board.accepts[CONTACT[n].other][digit_at(s, cell, port)];
        Cells met = stepped(here, CONTACT[n].way);
        found = cells_union(found, cells_intersection(met, accepting));
        refusing = cells_union(refusing, cells_difference(met, accepting));
    }
    /* A tile may then be met at two ports, or at a corner alone. */
    if (MEETS > 1) found = cells_intersection(cells_difference(found, refusing), beside_any(here));
    if (PORTS == 0) {
        Cells near = beside_any(here);
        EACH(other, near) if (shows_digits(s, other)) cells_flip(&found, other);
    }
    return found;
}
#endif

/* Dominoes that match when equal form chains along files, which need no search. */
#define CHAINS_RUN_STRAIGHT (SIDES == 2 && MATCHES_EQUAL && DIGITS <= 8)
#if CHAINS_RUN_STRAIGHT
/* Those that match the one above. */
INLINE Cells links_among(const State *s, Cells among) {
    const Board *board = &s->table.board;
    Cells links = {{0}};
    UNROLLED for (int digit = 0; digit < DIGITS; digit++) {
        Cells under = stepped(board->accepts[1][digit], DOWN);
        links = cells_union(links, cells_intersection(board->accepts[0][digit], under));
    }
    return cells_intersection(links, cells_intersection(among, stepped(among, DOWN)));
}

INLINE bool has_column(Cells among, int length) {
    Cells feet = among;
    UNROLLED for (int i = 1; i < smaller(length, RANKS + 1); i++)
        feet = cells_intersection(among, stepped(feet, DOWN));
    return UNLIKELY(length < 1 || cells_any(feet));
}

/* The cells of every chain of at least this length, which is 2 or more. */
INLINE Cells in_long_chains(const State *s, Cells among, int length) {
    Cells links = links_among(s, among), found = links;
    UNROLLED for (int i = 2; i < length; i++)
        found = cells_intersection(links, stepped(found, DOWN));
    UNROLLED for (int i = 1; i < length; i++) found = cells_union(found, stepped(found, UP));
    return found;
}

INLINE Cells straight_chain(const State *s, int cell, Cells among) {
    among = cells_intersection(among, s->table.occupied);
    Cells links = links_among(s, among), chain = cells_intersection(cells_single(cell), among);
    if (CELL_WORDS == 1) {
        /* As in line_until: taking the chain's foot from its head borrows across the cells between. */
        Word here = chain.w[0], file = rays[UP][cell + 1].w[0] | rays[DOWN][cell + 1].w[0] | here;
        Word heads = file & -here & ~links.w[0];
        Word feet = file & (here ^ (here - 1)) & ~stepped(links, UP).w[0];
        Word foot = (Word)(here != 0) << highest_bit(feet | 1);
        return (Cells){{(heads ^ (heads - foot)) & file}};
    }
    UNROLLED for (int half = 0; half < 2; half++) {
        Cells linked = half ? links : stepped(links, UP);
        Cells reached = ray_until(cell, half ? DOWN : UP, cells_difference(ALL_CELLS, linked));
        chain = cells_union(chain, cells_intersection(reached, linked));
    }
    return chain;
}
#endif

/* Adds what a tile accepts to the board's sets, or takes it out again. */
INLINE void board_flip(State *s, int pose, int cell, bool face_down) {
    if (face_down) return;
    UNROLLED for (int port = 0; port < PORTS; port++) {
        Cells *accepts = s->table.board.accepts[port];
        Few digits = {{ACCEPTS[FACE[pose][port]]}};
        if (MATCHES_EQUAL) cells_flip(&accepts[FACE[pose][port]], cell);
        else EACH(digit, digits) cells_flip(&accepts[digit], cell);
    }
}

/* With `pose` NONE, the cell is empty. */
INLINE void note_refusals(State *s, int pose, int cell) {
#if USES_LAYS_BY_END
    EACH_CONTACT(port, n)
        (s->table.board.refusals[n] + FILES)[cell] =
            pose == NONE ? 0 : poses_refused(s, pose, CONTACT[n].other, port);
#endif
}

INLINE void board_lay(State *s, int pose, int cell, bool face_down, int site) {
    KNOWN(pose != NONE);
    board_flip(s, pose, cell, face_down);
    note_refusals(s, pose, cell);
}

INLINE void board_lift(State *s, int pose, int cell, bool face_down) {
    board_flip(s, pose, cell, face_down);
    note_refusals(s, NONE, cell);
}

INLINE void board_turn_over(State *s, int pose, int cell) { board_lay(s, pose, cell, false, 0); }
