// A breadth-first search from each cell. Puyos sink by swaps.
struct Solution {
    char field[12][7];
    bool seen[12][6];
    int dr[4] = {-1, 1, 0, 0};
    int dc[4] = {0, 0, -1, 1};

    bool pop(int row, int column) {
        int rows[72], columns[72];
        int head = 0, tail = 1;
        rows[0] = row;
        columns[0] = column;
        seen[row][column] = true;
        while (head < tail) {
            for (int d = 0; d < 4; d++) {
                int r = rows[head] + dr[d];
                int c = columns[head] + dc[d];
                if (r < 0 || r >= 12 || c < 0 || c >= 6)
                    continue;
                if (seen[r][c] || field[r][c] != field[row][column])
                    continue;
                seen[r][c] = true;
                rows[tail] = r;
                columns[tail] = c;
                tail++;
            }
            head++;
        }
        if (tail < 4)
            return false;
        for (int i = 0; i < tail; i++)
            field[rows[i]][columns[i]] = '.';
        return true;
    }

    void sink() {
        for (int c = 0; c < 6; c++) {
            for (int r = 10; r >= 0; r--) {
                int at = r;
                while (at < 11 && field[at + 1][c] == '.') {
                    field[at + 1][c] = field[at][c];
                    field[at][c] = '.';
                    at++;
                }
            }
        }
    }

    int solve(const char *cells) {
        for (int r = 0; r < 12; r++)
            for (int c = 0; c < 6; c++)
                field[r][c] = cells[r * 6 + c];
        int chains = 0;
        while (true) {
            bool popped = false;
            for (int r = 0; r < 12; r++)
                for (int c = 0; c < 6; c++)
                    seen[r][c] = false;
            for (int r = 0; r < 12; r++)
                for (int c = 0; c < 6; c++)
                    if (field[r][c] != '.' && !seen[r][c] && pop(r, c))
                        popped = true;
            if (!popped)
                break;
            sink();
            chains++;
        }
        return chains;
    }
};
