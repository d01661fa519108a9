/* What each kind of board keeps in the state. Each round clears the Board, but not the Layout. */

#if BOARD == GRID
typedef struct {
    /* For each port, the cells whose tile accepts each digit there. */
    Cells accepts[PORTS ? PORTS : 1][SPREAD ? 1 : DIGITS];
#if USES_LAYS_BY_END
    /* The poses that each cell's tile refuses at each contact. A spare rank lies at either end. */
    Word refusals[PORTS * MEETS][FILES + CELLS + FILES];
#endif
} Board;
typedef struct { char unused; } Layout;
#elif BOARD == BOUNDED
typedef struct { char unused; } Board, Layout;
#else
/* Digits run fastest, so that a cell is marked for all of them in a few vector steps. */
enum { DIGIT_SLOTS = PORTS ? (DIGITS + 3) / 4 * 4 : 4 };
typedef struct {
    Word refused[PORTS ? PORTS : 1][CELL_WORDS][DIGIT_SLOTS];
    Cells uncovered, near; /* every cell so far, and those beside a tile */
    int cells, corners, arms;
#if BOARD == OPEN_GRID
    int extent; /* the most that x or y is so far */
#elif BOARD == TRIANGLES
    Small corner_table[CORNER_SLOTS]; /* a hash table from a point to its corner + 1 */
#endif
} Board;

#if BOARD == TRIANGLES
/* `around` is indexed by 3 * (the cell points down) + the cell's port here. */
typedef struct { int point; uint32_t accepts; Small around[6]; int filled; } Corner;
typedef struct {
    /* `parent` is the cell whose tile uncovered this one. Each array has a spare at its end. */
    struct { Small x, y, parent, corner[3], across[3]; } cell[CELLS + 1];
    Corner corner[CELLS + 3];
} Layout;
#elif BOARD == OPEN_GRID
typedef struct {
    struct { Small x, y, across[SIDES]; } cell[CELLS];
    Small slots[1 << SLOT_BITS]; /* a hash table from a place to its cell + 1 */
    /* For each laid tile: the cells beside it, and the tiles of its row on each axis. */
    Cells beside[USES_BESIDE_TILES ? TILES : 0];
    Tiles rows[USES_TILES_IN_ROW ? 1 + TILES : 0][SIDES / 2];
    /* For NONE, then each cell: its tile + 1, or else 0, whose rows are empty. */
    uint16_t filling[USES_TILES_IN_ROW ? 1 + CELLS : 0];
} Layout;
#else
typedef struct {
    /* x is the arm and y the depth. `child` and `sibling` link the cells that grow from one. */
    struct { Small x, y, parent, port, child, sibling; } cell[CELLS];
} Layout;
#endif
#endif
