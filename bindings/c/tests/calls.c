/* Tests the C library. With the path of the full book as its argument, it tests the small build. The scores are Pascal Pons's. */
#include <assert.h>
#include <pthread.h>
#include <quatre.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const int EMPTY[] = {-2, -1, 0, 1, 0, -1, -2};

static void keep(const char *line, void *last) { snprintf(last, 200, "%s", line); }

static void call_again(const char *line, void *engine) { assert(line && quatre_move(engine, 1, 0) == QUATRE_BUSY); }

static int failed(Quatre *engine, int code, const char *cause) { return code == QUATRE_ERROR && strstr(quatre_error(engine), cause); }

static void bad_arguments(Quatre *engine) {
    int scores[7];
    char last[200];
    quatre_free(NULL), quatre_stop(NULL);
    assert(failed(NULL, quatre_position(NULL, "4"), "null") && quatre_move(NULL, 0, 0) < 0 && !quatre_ask(NULL, "solve", "{}"));
    assert(quatre_position(engine, "4455") == QUATRE_OK);
    assert(failed(engine, quatre_position(engine, NULL), "null"));
    assert(failed(engine, quatre_position(engine, "4\xff"), "UTF-8"));
    assert(failed(engine, quatre_position(engine, "4444444"), "column 4 is full"));
    assert(failed(engine, quatre_set(engine, "level", NULL), "null"));
    assert(failed(engine, quatre_set(engine, "colour", "red"), "no option"));
    assert(failed(engine, quatre_set(engine, "book", "/no/such/file"), "/no/such/file"));
    assert(failed(engine, quatre_move(engine, 11, 0), "level") && failed(engine, quatre_move(engine, 0, -1), "time"));
    assert(failed(engine, quatre_scores(engine, NULL, 7), "room") && failed(engine, quatre_scores(engine, scores, 6), "room"));
    assert(failed(engine, quatre_send(engine, "d", NULL, NULL), "null") && failed(engine, quatre_send(engine, NULL, keep, last), "null"));
    assert(!quatre_ask(engine, "solve", "{") && !quatre_ask(engine, "none", "{}") && strstr(quatre_error(engine), "no route"));
    assert(quatre_send(engine, "isready", call_again, engine) == QUATRE_OK);
    /* The position has outlasted all of that. */
    assert(quatre_scores(engine, scores, 7) == 7 && scores[2] == 18);
    assert(quatre_position(engine, "1212121") == QUATRE_OK && failed(engine, quatre_move(engine, 0, 0), "over"));
    assert(quatre_set(engine, "lang", "fr") == QUATRE_OK && failed(engine, quatre_position(engine, "4444444"), "pleine"));
}

static void *plays(void *unused) {
    Quatre *engine = quatre_new();
    int scores[QUATRE_MAX_COLUMNS];
    char last[200];
    assert(quatre_scores(engine, scores, QUATRE_MAX_COLUMNS) == 7 && !memcmp(scores, EMPTY, sizeof EMPTY));
    assert(quatre_position(engine, "444444") == QUATRE_OK && quatre_scores(engine, scores, 7) == 7 && scores[3] == QUATRE_FULL);
    assert(quatre_position(engine, "44455554221") == QUATRE_OK && quatre_scores(engine, scores, 7) == 7);
    assert(scores[quatre_move(engine, 10, 60000)] == -15);
    assert(quatre_set(engine, "swap", "true") == QUATRE_OK && quatre_position(engine, "4") == QUATRE_OK);
    assert(quatre_move(engine, 10, 60000) == QUATRE_SWAP);
    assert(quatre_send(engine, "position moves 4455\ngo infinite", keep, last) >= 0 && strncmp(last, "bestmove", 8));
    assert(quatre_send(engine, "stop", keep, last) == QUATRE_OK && !strcmp(last, "bestmove 3"));
    assert(strstr(quatre_ask(engine, "solve", "{\"pos\": \"44\"}"), "[-3,-3,-2,1,-2,-3,-3]"));
    quatre_free(engine);
    return unused;
}

static atomic_int is_done;

static void *stops(void *engine) {
    while (!is_done) quatre_stop(engine), usleep(20000);
    return NULL;
}

static void stopping(Quatre *engine) {
    pthread_t other;
    int scores[QUATRE_MAX_COLUMNS];
    char last[200];
    assert(quatre_set(engine, "size", "10x9") == QUATRE_OK);
    pthread_create(&other, NULL, stops, engine);
    assert(failed(engine, quatre_scores(engine, scores, QUATRE_MAX_COLUMNS), "stopped"));
    assert(quatre_move(engine, 10, 1000000000) >= 0);
    assert(quatre_send(engine, "setoption name Size value 10x9\nsolve", keep, last) == QUATRE_OK && strstr(last, "stopped"));
    is_done = 1;
    pthread_join(other, NULL);
}

int main(int count, char **words) {
    pthread_t threads[8];
    Quatre *engine = quatre_new();
    for (int at = 0; at < 8; at++) pthread_create(threads + at, NULL, plays, NULL);
    for (int at = 0; at < 8; at++) pthread_join(threads[at], NULL);
    if (count > 1) {
        assert(failed(engine, quatre_set(engine, "size", "8x7"), "standard board"));
        assert(quatre_set(engine, "book", words[1]) == QUATRE_OK && quatre_move(engine, 10, 1000) == 3);
    } else {
        stopping(engine);
        assert(quatre_set(engine, "size", "7x6") == QUATRE_OK);
    }
    bad_arguments(engine);
    quatre_free(engine);
}
