/* A right program for tic-tac-toe. The tests patch it into other styles, other games and faults. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SIZE = 3, LINE = 3, CELLS = SIZE * SIZE };

static char board[CELLS];
static char computer = 0;

static void draw(void)
{
    for (int cell = 0; cell < CELLS; cell++) {
        printf(" %c ", board[cell]);
        printf(cell % SIZE < SIZE - 1 ? "|" : "\n");
    }
}

static void ask(const char *question, char *line)
{
    printf("%s", question);
    if (fgets(line, 40, stdin) == NULL)
        exit(0);
}

static int read_cell(void)
{
    char line[40];
    ask("Which cell? ", line);
    return atoi(line) - 1;
}

static int holds(int row, int column, char mark)
{
    return row >= 0 && row < SIZE && column >= 0 && column < SIZE && board[row * SIZE + column] == mark;
}

static int has_line(char mark)
{
    const int steps[][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (int cell = 0; cell < CELLS; cell++)
        for (int way = 0; way < 4; way++) {
            int length = 0;
            while (length < LINE && holds(cell / SIZE + length * steps[way][0], cell % SIZE + length * steps[way][1], mark))
                length++;
            if (length == LINE)
                return 1;
        }
    return 0;
}

/* The value of the game for `mark`, which is to move, and its best cell. */
static int search(char mark, int *best)
{
    char other = mark == 'X' ? 'O' : 'X';
    int value = -2, unused;
    if (has_line(other))
        return -1;
    for (int cell = 0; cell < CELLS && value < 1; cell++)
        if (board[cell] == ' ') {
            board[cell] = mark;
            int own = -search(other, &unused);
            board[cell] = ' ';
            if (own > value)
                value = own, *best = cell;
        }
    return value == -2 ? 0 : value;
}

static int reply(void)
{
    int cell = rand() % CELLS;
    while (board[cell] != ' ')
        cell = rand() % CELLS;
    return cell;
}

static void play(void)
{
    char mark = 'X';
    memset(board, ' ', CELLS);
    draw();
    for (int turn = 0; turn < CELLS;) {
        printf("%c to move\n", mark);
        int cell = mark == computer ? reply() : read_cell();
        if (cell < 0 || cell >= CELLS) {
            puts("There is no such cell.");
            continue;
        }
        if (mark != computer && board[cell] != ' ') {
            puts("That one is taken.");
            continue;
        }
        board[cell] = mark;
        turn++;
        draw();
        if (has_line(mark)) {
            printf("%c wins!\n", mark);
            return;
        }
        mark = mark == 'X' ? 'O' : 'X';
    }
    puts("It is a draw.");
}

int main(void)
{
    char line[40];
    srand(time(NULL));
    play();
    return 0;
}
