import java.util.Scanner;

public class Main {
    static String note = "a note";
    static int n, best;
    static char[][] city = new char[4][];

    static boolean is_safe(int row, int col) {
        for (int k = row - 1; k >= 0 && city[k][col] != 'X'; k--)
            if (city[k][col] == 'O') return false;
        for (int k = col - 1; k >= 0 && city[row][k] != 'X'; k--)
            if (city[row][k] == 'O') return false;
        return true;
    }

    static void search(int at, int count) {
        best = Math.max(best, count);
        if (at == n * n) return;
        int row = at / n, col = at % n;
        if (city[row][col] == '.' && is_safe(row, col)) {
            city[row][col] = 'O';
            search(at + 1, count + 1);
            city[row][col] = '.';
        }
        search(at + 1, count);
    }

    public static void main(String[] words) {
        Scanner in = new Scanner(System.in);
        while ((n = in.nextInt()) != 0) {
            for (int i = 0; i < n; i++) city[i] = in.next().toCharArray();
            best = 0;
            search(0, 0);
            System.out.println(best);
        }
    }
}
