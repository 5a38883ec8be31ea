/* Verdicts, hints and difficulty for Baker's Dozen solitaire. CMakeLists.txt builds the library.
 *
 * A layout gives the 13 columns, with / between them. Each runs from its buried card to the card
 * that can move, as in "6H JH 5C AD/2H 2C 4C 5S/...". Leave out the cards that are home.
 * Moves are parted by spaces: "5S>6H" puts one card on another, and "AD>F" sends one home.
 * "KS>E" goes to the first empty column, and a take-back is written like any other move.
 * Small letters, and 10 for T, are read too. In Baker's Dozen and Good Measure, a King on a lower
 * card is bad input, since the columns are then probably reversed.
 *
 * These calls allocate nothing and keep no global state. They work in the memory that you lend
 * them. Zero it before its first use, as calloc does, and then lend the same memory each time,
 * which makes hints quicker. Two calls at once, on two threads, need a memory each.
 *
 * The node limit bounds the work on each position that is searched. A million suits a game.
 */

#ifndef BAKERS_DOZEN_H
#define BAKERS_DOZEN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a call returns. The answer is empty wherever nothing else is said of it. */
enum {
    BAKERS_DOZEN_UNWINNABLE = 0, /* by the rules that were given */
    BAKERS_DOZEN_WINNABLE = 1,   /* the answer is a line that wins, and has been replayed */
    BAKERS_DOZEN_UNKNOWN = 2,    /* the search reached the node limit, or filled the memory */
    BAKERS_DOZEN_BAD_INPUT = -1, /* the answer is the cause, cut short if it does not fit */
    BAKERS_DOZEN_NO_ROOM = -2,   /* the memory is too small, or the answer would not fit */
    BAKERS_DOZEN_BUG = -3        /* the solver failed its own check, and so gives no answer */
};

/* For `rules`. Give at most one game, as in BAKERS_DOZEN_PORTUGUESE | BAKERS_DOZEN_TAKE_BACK. */
enum {
    BAKERS_DOZEN_OUR_RULES = 0,        /* no card leaves a foundation, or fills an empty column */
    BAKERS_DOZEN_TAKE_BACK = 1,        /* a foundation's top card may come back */
    BAKERS_DOZEN_GOOD_MEASURE = 2,     /* another deal, with the same moves as ours */
    BAKERS_DOZEN_PORTUGUESE = 4,       /* a King may fill an empty column */
    BAKERS_DOZEN_SPANISH_PATIENCE = 8, /* any card may */
    BAKERS_DOZEN_UNBURIED_KINGS = 16   /* accept a King that lies on a lower card */
};

enum {
    BAKERS_DOZEN_ANSWER_SIZE = 8192 /* holds 1,365 moves, where a usual line has about 100 */
};

/* Return the least memory that the calls below need, in bytes. They use more if given it. */
size_t bakers_dozen_memory(void);

/* Decide whether a layout can be won. This is quick, and its line is not a short one. */
int bakers_dozen_solve(void *memory, size_t memory_size, int rules, const char *layout,
                       int64_t node_limit, char *answer, size_t answer_size);

/* Decide whether a game can still be won after these moves, which may be NULL for none.
 *
 * For a win, the answer is a short line, whose first move is the hint. It is empty if all cards
 * are home. For a loss it is the mistake, as in "6 4S>5C 2C>F": the number of the move that lost,
 * that move, and a better one. It is empty if the layout could never be won, or if the limit was
 * reached before that move was found.
 */
int bakers_dozen_hint(void *memory, size_t memory_size, int rules, const char *layout,
                      const char *moves, int64_t node_limit, char *answer, size_t answer_size);

/* Decide whether a game can still be won after these moves, which may be NULL for none.
 *
 * The answer has each move that is then legal, and the verdict after it, parted by spaces:
 * "AD>F winnable 5S>6H unwinnable 5S>6D unknown". Use it to warn of a losing move.
 */
int bakers_dozen_analyze(void *memory, size_t memory_size, int rules, const char *layout,
                         const char *moves, int64_t node_limit, char *answer, size_t answer_size);

/* Decide whether a layout can be won. For a win, the answer is its difficulty from 0 to 100, and
 * its tier, as in "63 medium". The tiers are easy, medium, hard and expert.
 */
int bakers_dozen_rate(void *memory, size_t memory_size, int rules, const char *layout,
                      int64_t node_limit, char *answer, size_t answer_size);

/* Find the foundation moves that can never lose the game, after these moves, which may be NULL.
 *
 * Use these for auto-play. The answer has them in order, as in "AD>F 2D>F". If foundation moves
 * alone can finish the game, it has them all. It makes no search, and is quick.
 * It returns their number, which is not a verdict, or else one of the negative codes.
 */
int bakers_dozen_safe_moves(void *memory, size_t memory_size, int rules, const char *layout,
                            const char *moves, char *answer, size_t answer_size);

#ifdef __cplusplus
}
#endif

#endif
