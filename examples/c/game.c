/* A terminal game in which the library does all the work: levels, rules and hints.
 * Usage: game [SEED] */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <marble_escape.h>

enum { ROWS = 8, COLUMNS = 8, HARDEST_LEVEL = 20 };
static const char TILTS[] = "lrud";

static uint8_t board[ROWS * COLUMNS];

static void check(int32_t code) {
    if (code < MARBLE_ESCAPE_NO_WIN) {
        fprintf(stderr, "error: %s\n", marble_escape_error_text(code));
        exit(EXIT_FAILURE);
    }
}

/* Returns the index in `board` of the cell that holds the marble 'R' or 'B'. */
static int index_of(char marble) {
    return (int)((uint8_t *)memchr(board, marble, sizeof board) - board);
}

/* Prints the board with the marbles at the cell indices `red` and `blue`. A marble in a hole is
 * drawn as a lower-case letter, and two marbles in the same hole as a star. */
static void draw(int red, int blue) {
    for (int index = 0; index < ROWS * COLUMNS; index++) {
        int symbol = strchr("RB", board[index]) ? '.' : board[index];
        if (index == red || index == blue) symbol = index == red ? 'R' : 'B';
        if (symbol != 'O' && board[index] == 'O') symbol = red == blue ? '*' : tolower(symbol);
        printf(" %c%s", symbol, index % COLUMNS == COLUMNS - 1 ? "\n" : "");
    }
}

static void start_level(uint64_t seed, uint32_t tilts) {
    MarbleEscapeOptions options = {.seed = seed, .min_tilts = tilts, .max_tilts = tilts};
    check(marble_escape_generate(board, ROWS, COLUMNS, 1, &options, NULL));
    printf("\nThis level can be won in %u tilts.\n", (unsigned)tilts);
    draw(index_of('R'), index_of('B'));
}

/* Suggests the direction with the lowest positive move value, which starts a shortest solution. */
static void hint(void) {
    int32_t values[4];
    check(marble_escape_move_values(board, ROWS, COLUMNS, 1, values));
    int best = -1;
    for (int direction = 0; direction < 4; direction++) {
        if (values[direction] > 0 && (best < 0 || values[direction] < values[best])) best = direction;
    }
    if (best < 0) puts("No win is left. Type n for a new level.");
    else printf("Hint: %c, with %d to go.\n", TILTS[best], (int)values[best]);
}

/* Plays and draws one tilt, and returns its outcome. */
static int32_t tilt(uint8_t direction) {
    int32_t ends[4], outcome;
    check(marble_escape_end_cells(board, ROWS, COLUMNS, 1, &direction, ends));
    check(marble_escape_step(board, ROWS, COLUMNS, 1, &direction, &outcome));
    check(outcome);
    /* After a win or a loss `board` is unchanged, so the marbles are drawn at their end cells. */
    int red = ends[0] * COLUMNS + ends[1], blue = ends[2] * COLUMNS + ends[3];
    draw(red, blue);
    if (outcome == MARBLE_ESCAPE_WON) puts("Red fell: you win!");
    if (outcome == MARBLE_ESCAPE_LOST) {
        printf("%s fell. That tilt is taken back:\n", board[red] == 'O' ? "Both marbles" : "Blue");
        draw(index_of('R'), index_of('B'));
    }
    return outcome;
}

int main(int count, char **arguments) {
    uint64_t seed = count > 1 ? strtoull(arguments[1], NULL, 10) : (uint64_t)time(NULL);
    uint32_t level = 3;
    puts("Tilt R into O, and keep B out. Type a letter and Enter:");
    puts("l r u d to tilt, h for a hint, n for a new level, q to quit.");
    start_level(seed++, level);
    for (int key; fflush(stdout), (key = tolower(getchar())) != EOF && key != 'q';) {
        const char *direction = memchr(TILTS, key, 4);
        if (key == 'h') {
            hint();
        } else if (key == 'n') {
            start_level(seed++, level);
        } else if (direction && tilt((uint8_t)(direction - TILTS)) == MARBLE_ESCAPE_WON) {
            if (level < HARDEST_LEVEL) level++;
            start_level(seed++, level);
        }
    }
    return EXIT_SUCCESS;
}
