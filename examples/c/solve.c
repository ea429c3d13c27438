#include <stdio.h>
#include <string.h>

#include "marble_escape.h"

int main(void) {
    const char *board = "4 6\n######\n#.B.R#\n##O###\n######\n";
    char moves[11];
    int32_t tilts = marble_escape_moves(board, strlen(board), 10, moves, sizeof moves);
    if (tilts < MARBLE_ESCAPE_NO_WIN) {
        fprintf(stderr, "%s\n", marble_escape_error_text(tilts));
        return 1;
    }
    printf("%d %s\n", (int)tilts, moves);
    return 0;
}
