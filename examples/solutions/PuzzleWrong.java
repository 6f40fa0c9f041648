// Baekjoon 1525. Passes both samples, and is wrong.
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Scanner;

public class PuzzleWrong {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int start = 0;
        while (input.hasNextInt()) start = 10 * start + input.nextInt();

        Map<Integer, Integer> moves = new HashMap<>(Map.of(start, 0));
        Queue<Integer> queue = new ArrayDeque<>(moves.keySet());
        while (!queue.isEmpty() && !moves.containsKey(123456780)) {
            int state = queue.remove();
            String tiles = Integer.toString(state);
            int blank = tiles.indexOf('0');
            for (int to = 0; to < 9 && blank >= 0; to++) {
                if (Math.abs(to / 3 - blank / 3) + Math.abs(to % 3 - blank % 3) != 1) continue;
                char tile = tiles.charAt(to);
                int next = Integer.parseInt(tiles.replace('0', '*').replace(tile, '0').replace('*', tile));
                if (moves.putIfAbsent(next, moves.get(state) + 1) == null) queue.add(next);
            }
        }
        System.out.println(moves.getOrDefault(123456780, -1));
    }
}
