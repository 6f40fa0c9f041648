// Baekjoon 11559. Right on every case that twinsolve has tried.
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class PuyoRight {
    // Each column from the bottom up, without its empty cells, so that removing a puyo drops the rest.
    static final List<StringBuilder> COLUMNS = new ArrayList<>();

    static int groupSize(int x, int y, char colour, boolean[][] seen) {
        if (x < 0 || x >= 6 || y < 0 || y >= COLUMNS.get(x).length()) return 0;
        if (seen[x][y] || COLUMNS.get(x).charAt(y) != colour) return 0;
        seen[x][y] = true;
        return 1 + groupSize(x - 1, y, colour, seen) + groupSize(x + 1, y, colour, seen)
                + groupSize(x, y - 1, colour, seen) + groupSize(x, y + 1, colour, seen);
    }

    static boolean step() {
        List<int[]> popping = new ArrayList<>();
        for (int x = 0; x < 6; x++)
            for (int y = COLUMNS.get(x).length() - 1; y >= 0; y--)
                if (groupSize(x, y, COLUMNS.get(x).charAt(y), new boolean[6][12]) >= 4)
                    popping.add(new int[] {x, y});
        for (int[] cell : popping) COLUMNS.get(cell[0]).deleteCharAt(cell[1]);
        return !popping.isEmpty();
    }

    public static void main(String[] arguments) {
        for (int x = 0; x < 6; x++) COLUMNS.add(new StringBuilder());
        for (Scanner input = new Scanner(System.in); input.hasNext(); ) {
            String row = input.next();
            for (int x = 0; x < 6; x++)
                if (row.charAt(x) != '.') COLUMNS.get(x).insert(0, row.charAt(x));
        }
        int chains = 0;
        while (step()) chains++;
        System.out.println(chains);
    }
}
