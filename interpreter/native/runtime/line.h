/* A line of play: a tree that grows from the centre. */

enum { INNER, OUTER };

#define EACH_CHILD(child_, s, cell_) \
    for (int child_ = (s)->layout.cell[cell_].child; child_ != NONE; \
         child_ = (s)->layout.cell[child_].sibling)

INLINE int attach(State *s, int parent, int port, int arm, int site) {
    int cell = new_cell(s, arm, s->layout.cell[parent].y + 1, site);
    s->layout.cell[cell].parent = (Small)parent;
    s->layout.cell[cell].port = (Small)port;
    s->layout.cell[cell].child = NONE;
    s->layout.cell[cell].sibling = s->layout.cell[parent].child;
    s->layout.cell[parent].child = (Small)cell;
    return cell;
}

INLINE void board_clear(State *s) {
    new_cell(s, 0, 0, 0);
    s->layout.cell[0].parent = s->layout.cell[0].child = s->layout.cell[0].sibling = NONE;
    s->layout.cell[0].port = INNER;
}

INLINE void uncover(State *s, int cell, int site) {
    if (s->layout.cell[cell].child != NONE) return;
    if (!cell) attach(s, cell, INNER, ++s->table.board.arms, site);
    attach(s, cell, OUTER, cell ? s->layout.cell[cell].x : ++s->table.board.arms, site);
}

INLINE void regrow(State *s, int cell) {
    if (s->layout.cell[cell].child == NONE) uncover(s, cell, WHOLE_VARIANT);
    else attach(s, cell, OUTER, ++s->table.board.arms, WHOLE_VARIANT);
}

INLINE void mark_child(State *s, int cell, int child) {
    refuse_all_but(s, child, INNER, accepted(s, cell, s->layout.cell[child].port));
    mark_near(s, child);
}

INLINE void mark_around(State *s, int cell) {
    int parent = s->layout.cell[cell].parent;
    EACH_CHILD(child, s, cell) mark_child(s, cell, child);
    if (parent == NONE) return;
    mark_near(s, parent);
    if (!cells_has(&s->table.occupied, parent))
        refuse_all_but(s, parent, s->layout.cell[cell].port, accepted(s, cell, INNER));
}

INLINE void forget_marks(State *s) {}

static inline bool do_branch(State *s, int cell, int arms, int site) {
    if (!cells_has(&s->table.occupied, cell)) fault(FAULT_NOT_LAID, site);
    for (int i = 0; i < arms; i++)
        mark_child(s, cell, attach(s, cell, OUTER, ++s->table.board.arms, site));
    return arms > 0;
}

INLINE int p_parent(const State *s, int cell) {
    return board_has(s, cell) ? s->layout.cell[cell].parent : NONE;
}

INLINE int p_arm(const State *s, int cell) {
    return board_has(s, cell) ? s->layout.cell[cell].x : 0;
}

INLINE int p_depth(const State *s, int cell) {
    return board_has(s, cell) ? s->layout.cell[cell].y : 0;
}

INLINE int p_end_digit(const State *s, int cell) {
    int parent = p_parent(s, cell);
    if (!cells_has(&s->table.occupied, parent)) return 0;
    return digit_at(s, parent, s->layout.cell[cell].port);
}

static inline Cells p_beside(const State *s, int cell) {
    Cells near = cells_single(p_parent(s, cell));
    if (board_has(s, cell)) EACH_CHILD(child, s, cell) cells_flip(&near, child);
    return near;
}

INLINE Word poses_refused_by(const State *s, int cell, int port, int own) {
    if (!cells_has(&s->table.occupied, cell)) return 0;
    return poses_refused(s, s->table.pose_of[s->tile_at[cell]], port, own);
}

INLINE Word poses_refused_at(const State *s, int cell) {
    int parent = s->layout.cell[cell].parent;
    Word poses = poses_refused_by(s, parent, s->layout.cell[cell].port, INNER);
    EACH_CHILD(child, s, cell)
        poses |= poses_refused_by(s, child, INNER, s->layout.cell[child].port);
    return poses;
}

static inline bool sides_match(const State *s, int cell, int other) {
    bool inwards = s->layout.cell[cell].parent == other;
    int mine = inwards ? INNER : s->layout.cell[other].port;
    int theirs = inwards ? s->layout.cell[cell].port : INNER;
    return accepted(s, other, theirs) >> digit_at(s, cell, mine) & 1;
}
