import java.util.Random;
import java.util.Scanner;

/** Tic-tac-toe as a beginner writes it. The benchmark patches it to make a class. */
public class TicTacToe {
    static final boolean HAS_COMPUTER = false;
    static final int[][] LINES = {
        {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}
    };

    static Scanner keyboard = new Scanner(System.in);
    static Random random = new Random();
    static char[] board = "         ".toCharArray();

    static void show() {
        for (int row = 0; row < 3; row++) {
            System.out.println(" " + board[3 * row] + " | " + board[3 * row + 1] + " | " + board[3 * row + 2]);
            if (row < 2) {
                System.out.println("---+---+---");
            }
        }
    }

    static int askForCell(char mark) {
        while (true) {
            System.out.printf("Player %c, choose a cell (1-9): ", mark);
            if (!keyboard.hasNextInt()) {
                keyboard.next();
                System.out.println("Please type a number.");
                continue;
            }
            int cell = keyboard.nextInt() - 1;
            if (cell >= 0 && cell < 9 && board[cell] == ' ') {
                return cell;
            }
            System.out.println("You cannot go there.");
        }
    }

    static int anyFreeCell() {
        int cell = random.nextInt(9);
        return board[cell] == ' ' ? cell : anyFreeCell();
    }

    static boolean hasWon(char mark) {
        for (int[] line : LINES) {
            if (board[line[0]] == mark && board[line[1]] == mark && board[line[2]] == mark) {
                return true;
            }
        }
        return false;
    }

    public static void main(String[] args) {
        char mark = 'X';
        show();
        for (int turn = 0; turn < 9; turn++) {
            boolean isComputers = HAS_COMPUTER && mark == 'O';
            board[isComputers ? anyFreeCell() : askForCell(mark)] = mark;
            System.out.println();
            show();
            if (hasWon(mark)) {
                System.out.println("Player " + mark + " wins!");
                System.exit(0);
            }
            mark = mark == 'X' ? 'O' : 'X';
        }
        System.out.println("It is a draw.");
    }
}
