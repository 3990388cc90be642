/* A bot for any game, which plays a random legal move.
 *
 *     cc -o random_bot random_bot.c
 *     plyhall match connect4 cmd:./random_bot random
 *
 * Each turn is one line of JSON, with no spaces outside its strings. This bot needs only one key,
 * so it does without a JSON library.
 */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char KEY[] = "\"legal_moves\":[";

/* The character after the JSON string that begins at `text`. */
static const char *string_end(const char *text) {
    for (text++; *text != '"'; text++) {
        if (*text == '\\') text++;
    }
    return text + 1;
}

int main(void) {
    char *turn = NULL;
    size_t capacity = 0;
    srand((unsigned)getpid());
    while (getline(&turn, &capacity, stdin) > 0) {
        const char *move = strstr(turn, KEY) + strlen(KEY), *chosen = move;
        /* Taking the nth move with a chance of 1 in n gives each the same chance. */
        for (int count = 1; *move == '"'; count++) {
            if (rand() % count == 0) chosen = move;
            move = string_end(move);
            if (*move == ',') move++;
        }
        printf("{\"move\":%.*s}\n", (int)(string_end(chosen) - chosen), chosen);
        fflush(stdout); /* Or the answer would wait in a buffer until the clock ran out. */
    }
    free(turn);
    return 0;
}
