/* cc example.c $(pkg-config --cflags --libs quatre) */
#include <quatre.h>
#include <stdio.h>

int main(void) {
    Quatre *engine = quatre_new();
    int scores[QUATRE_MAX_COLUMNS];
    if (quatre_position(engine, "4455") < 0 || quatre_scores(engine, scores, QUATRE_MAX_COLUMNS) < 0) {
        fprintf(stderr, "%s\n", quatre_error(engine));
        return 1;
    }
    int column = quatre_move(engine, 10, 1000);
    printf("column %d scores %d\n", column + 1, scores[column]);
    quatre_free(engine);
}
