//! Fifteen's diagnostic codes.

use crate::diagnostic::{Example, declare_codes};

declare_codes! {
    ALL;

    UNKNOWN_TILE: Error "unknown-tile" {
        summary: "A move names a tile that the board does not have",
        explanation: "A board of size d has the tiles 1 to d*d - 1, and a move is the number of one of them. \
            In keystrokes and logs this is only a note, since the program refuses the number and asks again.",
        example: Example::File("game: fifteen\nrules: size=3\n12\n"),
        fix: "Write the number on the tile, not its place on the board, and check the `size`.",
    }

    TILE_NOT_ADJACENT: Error "tile-not-adjacent" {
        summary: "A tile is moved that is not next to the blank",
        explanation: "Only a tile that shares an edge with the blank can slide into it. Corners do not count, \
            and the end of one row does not touch the start of the next. In keystrokes and logs this is only a \
            note, since the program refuses the move and asks again.",
        example: Example::File("game: fifteen\nrules: size=3\n4\n"),
        fix: "Move one of the tiles that the message lists, or look for a move that is missing before this one.",
    }

    BAD_TILES: Error "bad-tiles" {
        summary: "A position lacks a tile, or has one twice",
        explanation: "A board of size d holds each number from 1 to d*d - 1 once, and one blank, which is \
            written `0`, `_`, `-` or `.`.",
        example: Example::File("game: fifteen\nstart: 8 7 6/5 4 3/2 2 0\n"),
        fix: "Replace the extra number with the missing one.",
    }

    UNSOLVABLE: Error "unsolvable" {
        summary: "No moves can put this board in order",
        explanation: "Read the tiles row by row and count the pairs in which the higher comes first. On a \
            board of even size, add the number of rows below the blank. No move changes whether this total \
            is odd or even, and on the solved board it is 0, so a board with an odd total can never be solved.",
        example: Example::File("game: fifteen\nstart: 1 2 3/4 5 6/8 7 0\n"),
        fix: "If the blank is to end at the top left, give `--rules goal=blank-first`. Otherwise exchange any two \
            tiles. `scoresheet new --game fifteen --random` makes only solvable boards.",
    }

    WRONG_START: Error "wrong-start" {
        summary: "A log does not begin with the standard board",
        explanation: "The game begins with the highest tile at the top left, the others counting down, and \
            the blank last. On a board of even size 1 and 2 then change places, or it could not be solved. \
            The blank may be stored as any one value that is not a tile.",
        example: Example::File("15|14|13|12\n11|10|9|8\n7|6|5|4\n3|2|1|0\n"),
        fix: "Mend the program's `init`. If it starts elsewhere on purpose, give that board with `--start`.",
    }

    MOVE_REFUSED: Note "move-refused" {
        summary: "A log repeats a board, so a move was refused",
        explanation: "The older `log.txt` has a board on each line and does not record what was typed. A \
            repeated board shows that a move was refused, but not whether it should have been.",
        example: Example::File("{{8,7,6},{5,4,3},{2,1,0}}\n{{8,7,6},{5,4,3},{2,1,0}}\n"),
        fix: "Nothing needs fixing, unless the move that was typed here was legal.",
    }
}
