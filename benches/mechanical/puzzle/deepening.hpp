// Iterative deepening on a grid, with a running estimate. Counting swaps tells the unsolvable.
struct Solution {
    int grid[3][3];
    int home_row[9] = {2, 0, 0, 0, 1, 1, 1, 2, 2};
    int home_column[9] = {2, 0, 1, 2, 0, 1, 2, 0, 1};
    int dr[4] = {-1, 0, 1, 0};
    int dc[4] = {0, 1, 0, -1};

    int away(int tile, int r, int c) {
        return abs(r - home_row[tile]) + abs(c - home_column[tile]);
    }

    bool search(int r, int c, int left, int estimate, int back) {
        if (estimate > left)
            return false;
        if (estimate == 0)
            return true;
        for (int d = 0; d < 4; d++) {
            int nr = r + dr[d];
            int nc = c + dc[d];
            if (d == back || nr < 0 || nr >= 3 || nc < 0 || nc >= 3)
                continue;
            int tile = grid[nr][nc];
            int next = estimate - away(tile, nr, nc) + away(tile, r, c);
            grid[r][c] = tile;
            grid[nr][nc] = 0;
            if (search(nr, nc, left - 1, next, (d + 2) % 4))
                return true;
            grid[nr][nc] = tile;
            grid[r][c] = 0;
        }
        return false;
    }

    int solve(const char *tiles) {
        int order[9];
        int row = 0, column = 0, estimate = 0, swaps = 0;
        for (int i = 0; i < 9; i++) {
            int tile = tiles[i] - '0';
            grid[i / 3][i % 3] = tile;
            order[i] = (tile + 8) % 9;
            if (tile == 0) {
                row = i / 3;
                column = i % 3;
            } else {
                estimate += away(tile, i / 3, i % 3);
            }
        }
        for (int i = 0; i < 8; i++) {
            while (order[i] != i) {
                int other = order[i];
                order[i] = order[other];
                order[other] = other;
                swaps++;
            }
        }
        if (swaps % 2 != (row + column) % 2)
            return -1;
        for (int limit = estimate; limit <= 31; limit += 2)
            if (search(row, column, limit, estimate, -1))
                return limit;
        return -1;
    }
};
