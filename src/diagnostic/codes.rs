//! The diagnostic codes that any game or format can raise.

use super::{Example, declare_codes};

declare_codes! {
    ALL;

    BAD_MOVE_SYNTAX: Error "bad-move-syntax" {
        summary: "A line is not a move",
        explanation: "Every line of a transcript is a header, a comment or one move. This one is none of \
            them, so the replay stops here.",
        example: Example::File("a9 3 0\nb9 4\n"),
        fix: "Write the whole move (`b9 4 1`), or start the line with `#` to make it a comment.",
    }

    WRONG_SIDE: Error "wrong-side" {
        aqa_error: 1,
        summary: "The move is by the side that is not to move",
        explanation: "The sides take turns, and in Dame a moves first. Two moves in a row by one side usually mean that a \
            move was left out of the record.",
        example: Example::File("a9 3 0\na10 3 2\n"),
        fix: "Add the other side's missing move. If b really began, say `rules: first=b`.",
    }

    MOVE_AFTER_END: Error "move-after-end" {
        summary: "A move comes after the game has ended",
        explanation: "The game was already won, drawn or solved when this move was made. A program that \
            plays on has usually failed to notice the end.",
        example: Example::File("start: game4\nb1 3 2\n"),
        fix: "Remove the moves after the end. If they are another game, put a `game:` line before them.",
    }

    RESULT_MISMATCH: Error "result-mismatch" {
        summary: "The stated result is not the one on the board",
        explanation: "The game is over, and the final position shows another result than the record states.",
        example: Example::File("start: game4\nresult: a\n"),
        fix: "State the winner, not the side that was stuck, or give the rules that the game was played by.",
    }

    RESULT_UNPROVEN: Warning "result-unproven" {
        summary: "A result is stated, but the game is not over",
        explanation: "The record names a winner or a draw, but play could go on from its last position. \
            PDN, PSQ and SGF records do not get this warning, since their players resign.",
        example: Example::File("result: a\na9 3 0\n"),
        fix: "Add the missing moves, or write `result: unfinished`.",
    }

    BAD_HEADER: Error "bad-header" {
        summary: "A header is misplaced, given twice or has an impossible value",
        explanation: "`rules` and `start` come once, before the first move, and `result` is a side, `draw`, \
            `solved` or `unfinished`. Any other header is a tag. One that is given twice gets this as a \
            warning, and both values are kept. One that holds a move (`Turn 2: b9 4 1`) is an error, since the \
            move is not played. One that looks like a setting (`size: 9`) gets it as a note.",
        example: Example::File("a9 3 0\nstart: game3\na2 7 0\n"),
        fix: "Move the header above the moves. If a new game begins there, put `game: dame` before it.",
    }

    BAD_RULES: Error "bad-rules" {
        summary: "The rules name an unknown option or a senseless combination",
        explanation: "Rules are presets and options with commas between them. The record cannot be judged \
            until each is one of its game's and they make sense together.",
        example: Example::File("rules: capture\na9 3 0\n"),
        fix: "Correct the list: here, `jump=opponent,capture`. `scoresheet explain dame` lists a game's options.",
    }

    BAD_POSITION: Error "bad-position" {
        summary: "A one-line position or a grid cannot be read",
        explanation: "The text is not laid out as a position of this game, so there is no board to play on.",
        example: Example::File("start: a1 0 1, b1 7\n"),
        fix: "Follow the layout that `scoresheet new --to grid` or the `position` of a JSON report shows.",
    }

    OFF_BOARD: Error "off-board" {
        summary: "A piece or a mark is outside the board",
        explanation: "A row, column or cell lies beyond the edge. In Dame, rows and columns run from 0 to 7, \
            a piece that has left the game is saved as -1 and -1, and the skeleton prints error 4 for a save with a piece beyond 7.",
        example: Example::File("start: a1 8 1, b1 7 0\n"),
        fix: "Check whether you count from 0 or from 1, and that the record gives the right board size.",
    }

    LOG_MISMATCH: Error "log-mismatch" {
        summary: "A program's output disagrees with the rules",
        explanation: "A log is followed turn by turn, and this is the first thing in it that the rules do not \
            give: a position, a listed move, a count, a result, or an answer wrongly accepted or refused.",
        example: Example::File(concat!(
            "Player A:\n[[0,0,0],[0,1,0],[0,3,0],[0,5,0],[0,7,0],[1,0,0],[1,2,0],[1,4,0],[1,6,0],[2,1,0],[2,3,0],[2,5,0],[2,7,0]]\n",
            "Player B:\n[[0,0,0],[7,0,0],[7,2,0],[7,4,0],[7,6,0],[6,1,0],[6,3,0],[6,5,0],[6,7,0],[5,0,0],[5,2,0],[5,4,0],[5,6,0]]\n",
            "Next Player: a\na9 can move to 3 , 1\n",
        )),
        fix: "Mend the part of the program that printed the line. If it plays by changed rules on purpose, \
            name them with `--rules`, or try `--rules detect`.",
    }

    INPUT_AFTER_END: Warning "input-after-end" {
        summary: "Keystrokes follow the end of the game",
        explanation: "The program would have stopped before it read these answers, so they do nothing.",
        example: Example::File("Y\ngame4.txt\na1\n2\n1\n"),
        fix: "Remove the extra lines, or look for the earlier answer that ended the game too soon.",
    }

    UNSUPPORTED_GAME: Error "unsupported-game" {
        summary: "The record is of a game that scoresheet does not know",
        explanation: "The record names another game, or another variant of draughts. The other records in \
            the file are still checked.",
        example: Example::File("game: chess\ne4\n"),
        fix: "Correct the game's name, or take the record out.",
    }

    FILE_UNREADABLE: Error "file-unreadable" {
        aqa_error: 4,
        summary: "A file cannot be found or read",
        explanation: "A start is looked for beside the record, with and without `.txt`, and then among the \
            built-in `game1` to `game4`. A path on the command line that cannot be read gets this code too, \
            and makes the exit status 2.",
        example: Example::File("start: game9\na9 3 0\n"),
        fix: "Check the spelling, and hand in the save together with the record that names it.",
    }

    START_OUTSIDE: Error "start-outside" {
        aqa_error: 4,
        summary: "A start names a file outside the record's folder",
        explanation: "Records come from other people, so one may not open files beyond its own folder, by \
            `..`, by an absolute path or through a link.",
        example: Example::File("start: ../answers/game5.txt\n"),
        fix: "Copy the save beside the record and name it there, or pass it with `--start`.",
    }

    EMPTY_FILE: Error "empty-file" {
        aqa_error: 4,
        summary: "A file has nothing in it",
        explanation: "The file is empty or blank. A program that opens a file for writing and then crashes, \
            or never closes it, leaves one like this.",
        example: Example::File(""),
        fix: "Save the game again, and make sure that the program closes the file.",
    }

    UNKNOWN_FORMAT: Error "unknown-format" {
        summary: "A file is not in any known format",
        explanation: "Formats are recognised by content, and this file looks like none of them. In a folder \
            such a file is skipped; one that is named on the command line is invalid.",
        example: Example::File("Dear teacher,\nmy game is in the other file.\n"),
        fix: "Name the right file, or say what this one is with `--from` and `--game`.",
    }

    LIMIT_EXCEEDED: Error "limit-exceeded" {
        summary: "A record or an archive is too large or too deeply nested",
        explanation: "One record may have 64 MiB of text and 1,000,000 moves, and be nested 10,000 deep \
            (128 in JSON). Files and folders have no limit. An archive may unpack to 64 MiB plus 200 times its \
            size, and archives may be nested 4 deep.",
        example: Example::Described("A log of 200 MiB, from a program that asked for a move for ever."),
        fix: "Find what made the record so large. If it is many games, begin each with a `game:` line.",
    }

    TITLE_IGNORED: Note "title-ignored" {
        summary: "The first lines were taken for a title",
        explanation: "Up to eight lines on top, such as a name, a class and a date, are passed over if they are \
            no part of the format and do not look like mistyped moves.",
        example: Example::File("My best game\na9 3 0\n"),
        fix: "Nothing needs fixing. To keep the title through `convert`, write it as a header: `title: My best game`.",
    }

    TEXT_IGNORED: Note "text-ignored" {
        summary: "Words beside a game were passed over",
        explanation: "A remark after the last move of a PDN game or of keystrokes, or a row of totals in a table, \
            cannot change the game. Between two moves of a PDN game, words are an error.",
        example: Example::File("[Event \"Club night\"]\n1. 11-15 23-19Black lost on time. 0-1\n"),
        fix: "Nothing needs fixing. In PDN, put the words between `{` and `}` to make them a comment.",
    }

    UNREAD_MOVE: Error "unread-move" {
        summary: "Something that looks like a move was not played",
        explanation: "A title, a remark, a comment or an unknown column has no effect on the game, and this one \
            holds a move, so a part of the game was not checked. Words that only mention a move, and a move that \
            is commented out, get this as a warning, which still fails a `file` check.",
        example: Example::File("game: dame\n#1 a9 3 0\n#2 b9 4 1\n"),
        fix: "Write each move where the format has its moves. If the text is only a remark, reword it.",
    }

    FEW_MOVES: Error "few-moves" {
        summary: "Keystrokes made few moves or none",
        explanation: "A program refuses a wrong answer and asks again, so almost any text is legal as keystrokes. \
            Here no answer made a move, or a whole move was refused. If only most answers, or all of the last \
            ones, were refused, this is a warning, which still fails a `file` check.",
        example: Example::File("72\n65\n58\n"),
        fix: "Look at the first refused answer: a line may be missing before it. If the file is another game's, \
            give `--game`; if it has another start, give `--start`.",
    }

    REACHABLE: Note "reachable" {
        summary: "The position can arise in play from the origin",
        explanation: "`--origin` found a game that ends in this position, with exactly its counters. It need not \
            be the game that was played.",
        example: Example::Described("game3.txt, checked with `--origin game2`."),
        fix: "Nothing needs fixing. `convert --origin START --to transcript` writes the game.",
    }

    UNREACHABLE: Error "unreachable" {
        summary: "No game leads from the origin to this position",
        explanation: "This is certain: either a piece or a counter rules it out, or every order of moves was tried.",
        example: Example::Described("game2.txt, checked with `--origin game3`."),
        fix: "Check that `--origin` and `--rules` are those of the student's program, and then how it saves.",
    }

    REACH_UNKNOWN: Note "reach-unknown" {
        summary: "It is not known whether the position can arise from the origin",
        explanation: "The search ran out of time before it found a game or had tried them all, or the game is not Dame. \
            The record may be valid, but the job is not done, so the exit status is 2.",
        example: Example::Described("game4.txt, checked with `--origin game1 --time 0`."),
        fix: "Allow more seconds for each position with `--time`.",
    }

    ENCODING_ASSUMED: Note "encoding-assumed" {
        summary: "A file has bytes that are not UTF-8",
        explanation: "A file without a byte-order mark is read as UTF-8, unless `--encoding` or the file itself says \
            otherwise. Other bytes in a title, a comment or a tag change no verdict, but such text is neither \
            converted nor matched. Where they spoil a header or a move, this is an error.",
        example: Example::Described("A PDN file with Greek names, saved as Windows-1253."),
        fix: "Name the encoding, as in `--encoding windows-1252`, or save the file as UTF-8.",
    }
}
