//! Dame's diagnostic codes.

use crate::diagnostic::{Example, declare_codes};

declare_codes! {
    ALL;

    UNKNOWN_PIECE: Error "unknown-piece" {
        aqa_error: 1,
        summary: "There is no such piece on the board",
        explanation: "The pieces are a1 to a12 and b1 to b12, and some starts have fewer. Typed into the skeleton, \
            a name must match exactly: a capital only for a dame, and no spaces.",
        example: Example::File("a13 3 0\n"),
        fix: "Name one of the pieces that the help line lists.",
    }

    PIECE_CANNOT_MOVE: Error "piece-cannot-move" {
        aqa_error: 1,
        summary: "The piece has no legal move",
        explanation: "A piece steps diagonally forward to an empty square, or jumps forward over one of its own \
            side to the empty square behind. This one can do neither.",
        example: Example::File("a1 2 3\n"),
        fix: "Move one of the pieces that the help line lists.",
    }

    ILLEGAL_DESTINATION: Error "illegal-destination" {
        aqa_error: 2,
        summary: "The piece can move, but not there",
        explanation: "The message says what is in the way: the square is taken, off the board, backwards or too \
            far, or the jump has no piece of the right side to go over.",
        example: Example::File("a9 5 0\n"),
        fix: "Give the row first and then the column, both from 0. For a promotion, give the far-row \
            square, not the one that the dame is sent to.",
    }

    NOT_A_NUMBER: Error "not-a-number" {
        aqa_error: 3,
        summary: "A row or a column is not a whole number",
        explanation: "Rows and columns are written in digits, without a decimal point. At the skeleton's prompts, \
            the row and the column are typed on separate lines.",
        example: Example::File("a9 three 0\n"),
        fix: "Write each as one digit from 0 to 7.",
    }

    BAD_TAKE: Error "bad-take" {
        summary: "A new dame takes no piece, or one that it cannot take",
        explanation: "Under `crown=replace`, which `exam` includes, a promoting move names the opponent's piece \
            that the dame replaces. No other move names one.",
        example: Example::File("rules: exam\nstart: game3\na2 7 0\n"),
        fix: "End the move with `takes` and a piece of the opponent's, as in `a2 7 0 takes b1`.",
    }

    PIECE_CASE: Warning "piece-case" {
        summary: "A piece is written in the wrong letter case",
        explanation: "A capital letter marks a dame. In a list of moves either spelling is understood, but the \
            skeleton would answer with error 1.",
        example: Example::File("A9 3 0\n"),
        fix: "Use a small letter until the piece is promoted, and a capital from then on.",
    }

    ANSWER_REFUSED: Note "answer-refused" {
        summary: "A log shows an error message without the answer that caused it",
        explanation: "The program printed `Error` and a number. The log does not show what was typed, or the \
            number is the program's own, so the cause cannot be named more closely.",
        example: Example::Described(
            "`Which piece do you want to move? Error 1`, in output captured through a pipe.",
        ),
        fix: "Nothing needs fixing. A log captured from a terminal shows the answers too, and then each is \
            checked.",
    }

    PROGRAM_CRASHED: Error "program-crashed" {
        summary: "A log ends in a crash",
        explanation: "The log has a traceback or an unhandled exception, so the game stops where the program did. \
            If the program only ran out of input, or was stopped with Ctrl-C, there is no fault to report.",
        example: Example::File(concat!(
            "Player A:\n[[0,0,0],[0,1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
            "Player B:\n[[0,0,0],[7,0,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
            "Next Player: a\nTraceback (most recent call last):\nIndexError: list index out of range\n",
        )),
        fix: "Look at the line of the program that the traceback names last.",
    }

    INCOMPLETE_MOVE: Warning "incomplete-move" {
        summary: "The keystrokes stop in the middle of a move",
        explanation: "A move is three answers: the piece, the row and the column. The skeleton would still be \
            waiting for one of them.",
        example: Example::File("N\na9\n3\n"),
        fix: "Finish the move, or remove its first answers.",
    }

    KEYS_LOAD_DECLINED: Note "keys-load-declined" {
        summary: "The first answer is taken as no",
        explanation: "The skeleton loads a saved game only for exactly `Y` or `y`. Any other answer, even `yes`, \
            starts game1.",
        example: Example::File("Yes\na9\n3\n0\n"),
        fix: "Write `Y` and then the file's name on the next line, or `N`.",
    }

    SAVE_TRUNCATED: Error "save-truncated" {
        aqa_error: 4,
        summary: "A save has fewer than 78 numbers",
        explanation: "A save has 39 numbers for a and then 39 for b: moves made, dames made, a spare 0, and a row, \
            a column and a dame flag for each of 12 pieces.",
        example: Example::File("0\n0\n0\n0\n1\n0\n-1\n"),
        fix: "Write all 12 pieces of both sides, with -1, -1, 0 for one that has left the game, and close \
            the file.",
    }

    SAVE_TRAILING: Error "save-trailing" {
        aqa_error: 4,
        summary: "A save has something after its 78 numbers",
        explanation: "Only `a` or `b`, for the side to move, or another whole save may follow the numbers.",
        example: Example::File(concat!(
            "[[0,0,0],[0,1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
            "[[0,0,0],[7,0,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
            "7\n",
        )),
        fix: "Remove the extra values. A program that adds to the end of an old file should overwrite it \
            instead.",
    }

    SAVE_NOT_A_NUMBER: Error "save-not-a-number" {
        aqa_error: 4,
        summary: "A value in a save is not a whole number",
        explanation: "Every one of a save's 78 values is a whole number, written in digits.",
        example: Example::File(concat!(
            "[[0,0,0],[0,1,None],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
            "[[0,0,0],[7,0,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
        )),
        fix: "Write a dame flag as 0 or 1, and leave out decimal points and words.",
    }

    UNPLAYABLE_SQUARE: Error "unplayable-square" {
        aqa_error: 4,
        summary: "A piece stands on a square that is not played on",
        explanation: "Pieces stand only on squares whose row + column is odd. The skeleton draws the others as \
            XXXXX.",
        example: Example::File("start: a1 0 0, b1 7 0\n"),
        fix: "Move the piece one column to the left or right.",
    }

    SQUARE_SHARED: Error "square-shared" {
        aqa_error: 4,
        summary: "Two pieces stand on one square",
        explanation: "A square holds one piece. In a save, this often means that a captured piece kept its square.",
        example: Example::File("start: a1 3 4, b1 3 4\n"),
        fix: "Move one of them, or give a piece that has left the game the row and column -1.",
    }

    BAD_DAME_FLAG: Error "bad-dame-flag" {
        aqa_error: 4,
        summary: "A dame flag is neither 0 nor 1",
        explanation: "The third number of each piece is 1 for a dame and 0 for a plain piece.",
        example: Example::File(concat!(
            "[[0,0,0],[0,1,2],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
            "[[0,0,0],[7,0,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
        )),
        fix: "Write 0 or 1. If the value looks like a row, an earlier number is missing.",
    }

    NEGATIVE_COUNTER: Error "negative-counter" {
        aqa_error: 4,
        summary: "A count of moves or dames is below zero",
        explanation: "Each side's first two numbers count the moves and the dames that it has made.",
        example: Example::File("start: a1 0 1, b1 7 0, moves -1 0\n"),
        fix: "Start the counters at 0.",
    }

    UNCROWNED_PIECE: Warning "uncrowned-piece" {
        summary: "A plain piece stands on its far row",
        explanation: "A piece is promoted the moment it reaches the far row, so play cannot lead to this position. \
            The piece can never move.",
        example: Example::File("start: a1 7 0, a2 0 1, b1 6 5\n"),
        fix: "Make the piece a dame, or put it on another row.",
    }

    DAME_COUNT: Warning "dame-count" {
        summary: "The count of dames does not fit the board",
        explanation: "A side has made at least the dames that it has on the board, and at most those and its \
            absent pieces.",
        example: Example::File("start: A1 0 1, b1 7 0, dames 0 0\n"),
        fix: "Add one to the counter whenever a piece is promoted.",
    }

    MOVE_COUNTS: Warning "move-counts" {
        summary: "The sides' move counts differ by more than one",
        explanation: "The sides take turns, so neither can be two moves ahead, unless skipped turns are not \
            counted.",
        example: Example::File("start: a1 0 1, b1 7 0, moves 5 2\n"),
        fix: "Count each move once, for the side that made it, or say `--rules skip=uncounted`.",
    }

    SPARE_VALUE: Warning "spare-value" {
        summary: "A save's spare number is not 0",
        explanation: "The third number of each side is not used by the skeleton. If a program keeps something \
            there, it is ignored, and `convert` writes 0.",
        example: Example::File(concat!(
            "[[0,0,1],[0,1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
            "[[0,0,0],[7,0,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
        )),
        fix: "Write 0 there. To keep the turn, add a line with `a` or `b` after the numbers.",
    }

    SAVE_MENDED: Warning "save-mended" {
        summary: "A damaged save was repaired",
        explanation: "`convert --mend` found exactly one sound save from which this one could have come, by losing \
            a number, by writing one twice, or by running numbers together.",
        example: Example::Described("A save without line ends, given to `convert --mend`."),
        fix: "Mend the program that wrote the save as well.",
    }

    SAVE_APPENDED: Warning "save-appended" {
        summary: "A file holds more than one save",
        explanation: "Each save is checked, but the skeleton loads only the first, which is the oldest.",
        example: Example::File(concat!(
            "[[0,0,0],[0,1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
            "[[0,0,0],[7,0,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
            "[[0,0,0],[0,1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
            "[[0,0,0],[7,0,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
        )),
        fix: "Open the file for writing, not for appending.",
    }

    SKELETON_CANNOT_LOAD: Warning "skeleton-cannot-load" {
        summary: "The save is sound, but the skeleton would not load it",
        explanation: "The skeleton needs a number on each of the first 78 lines and no byte-order mark. Commas, \
            brackets, labels, `True`, blank lines, a title or UTF-16 make it print error 4.",
        example: Example::File(concat!(
            "[[0,0,0],[0,1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
            "[[0,0,0],[7,0,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
        )),
        fix: "Rewrite it with `scoresheet convert FILE --to aqa -o fixed.txt`.",
    }

    TURN_LOST: Note "turn-lost" {
        summary: "The save does not say whose turn it is",
        explanation: "a has made one move more than b, so b is taken to be next. The skeleton would resume with a, \
            who would move twice in a row.",
        example: Example::File(concat!(
            "[[1,0,0],[0,1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
            "[[0,0,0],[7,0,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0],[-1,-1,0]]\n",
        )),
        fix: "Add a line with `a` or `b` after the numbers; the skeleton ignores it.",
    }
}
