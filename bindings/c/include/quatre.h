/* quatre, a Connect-4 engine. docs/c.md is the manual. This file is generated from bindings/c/src/lib.rs. */

#ifndef QUATRE_H
#define QUATRE_H

#include <stddef.h>

/**
 * The call has succeeded.
 */
#define QUATRE_OK 0

/**
 * The answer of `quatre_send` while a search without a limit goes on.
 */
#define QUATRE_SEARCHING 1

/**
 * The call has failed and changed nothing. `quatre_error` names the cause.
 */
#define QUATRE_ERROR -1

/**
 * Another call is still running on the same engine.
 */
#define QUATRE_BUSY -2

/**
 * The answer of `quatre_move` that takes over the first stone, under the swap rule.
 */
#define QUATRE_SWAP -3

/**
 * The score of a column that is full.
 */
#define QUATRE_FULL -128

/**
 * The most columns that a board can have.
 */
#define QUATRE_MAX_COLUMNS 16

/**
 * An engine, with its options and its position. Separate engines can work on separate threads.
 */
typedef struct Quatre Quatre;

/**
 * A function that receives each line of the protocol's answers, without a line break. The text lasts only until it returns.
 */
typedef void (*QuatreListener)(const char *line, void *context);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Makes an engine, with the empty 7x6 board as its position. Returns null if there is no memory. Free it with `quatre_free`.
 */
struct Quatre *quatre_new(void);

/**
 * Frees an engine, and every string that it has handed out. No call may be running on it. Null is ignored.
 */
void quatre_free(struct Quatre *quatre);

/**
 * Returns why the last failed call failed. The engine owns the string, which lasts until the next call on that engine.
 */
const char *quatre_error(const struct Quatre *quatre);

/**
 * Sets an option of the plain calls, such as "level" to "4" or "size" to "8x7". Returns `QUATRE_OK` or an error.
 *
 * # Safety
 *
 * Each string must be null or end in a zero byte.
 */
int quatre_set(const struct Quatre *quatre, const char *name, const char *value);

/**
 * Sets the position from moves such as "4453", a FEN or a board. An empty text is the start. Returns `QUATRE_OK` or an error.
 *
 * # Safety
 *
 * The string must be null or end in a zero byte.
 */
int quatre_position(const struct Quatre *quatre, const char *position);

/**
 * Chooses a move at a `level` from 1 to 10, within so many `milliseconds`. A 0 for either leaves it to the options. Returns the
 * column, counted from 0, or `QUATRE_SWAP`, or an error. The move is not played.
 */
int quatre_move(const struct Quatre *quatre, int level, int milliseconds);

/**
 * Writes the exact score of each column, or `QUATRE_FULL`, to `scores`, which has room for `room` numbers. Returns the number of
 * columns, or an error. Only `quatre_stop` ends it early.
 *
 * # Safety
 *
 * `scores` must be null or have room for `room` numbers.
 */
int quatre_scores(const struct Quatre *quatre, int *scores, size_t room);

/**
 * Ends the call that is running on this engine, if there is one. Any thread may call this at any time.
 */
void quatre_stop(const struct Quatre *quatre);

/**
 * Carries out one line of the protocol, and passes each line of its answer to `listener`, on this thread. Returns `QUATRE_OK`, an
 * error, or `QUATRE_SEARCHING` while a search without a limit goes on: send empty lines to let it work, or send "stop".
 *
 * # Safety
 *
 * The string must be null or end in a zero byte. `listener` must return normally, and must not free the engine.
 */
int quatre_send(const struct Quatre *quatre, const char *line, QuatreListener listener, void *context);

/**
 * Asks a `route` of the JSON API, such as "analyse", with the fields of the JSON object `request`. Returns the answer as JSON, or
 * null for an error. The engine owns the string, which lasts until the next call on that engine.
 *
 * # Safety
 *
 * Each string must be null or end in a zero byte.
 */
const char *quatre_ask(const struct Quatre *quatre, const char *route, const char *request);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* QUATRE_H */
