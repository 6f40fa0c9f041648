// Columns as stacks, with a recursive search that numbers the groups.
struct Solution {
    char column[7][13];
    int height[7];
    int group[7][13];
    int size[73];

    int paint(int x, int y, char colour, int number) {
        if (y >= height[x] || group[x][y] != 0 || column[x][y] != colour)
            return 0;
        group[x][y] = number;
        int count = 1;
        if (x > 0)
            count += paint(x - 1, y, colour, number);
        if (x < 5)
            count += paint(x + 1, y, colour, number);
        if (y > 0)
            count += paint(x, y - 1, colour, number);
        if (y < 11)
            count += paint(x, y + 1, colour, number);
        return count;
    }

    int step() {
        int groups = 0, removed = 0;
        for (int x = 0; x < 6; x++) {
            for (int y = 0; y < height[x]; y++) {
                if (group[x][y] == 0) {
                    groups++;
                    size[groups] = paint(x, y, column[x][y], groups);
                }
            }
        }
        for (int x = 0; x < 6; x++) {
            int kept = 0;
            for (int y = 0; y < height[x]; y++) {
                if (size[group[x][y]] >= 4) {
                    removed++;
                } else {
                    column[x][kept] = column[x][y];
                    kept++;
                }
                group[x][y] = 0;
            }
            height[x] = kept;
        }
        return removed;
    }

    int solve(const char *cells) {
        for (int row = 11; row >= 0; row--) {
            for (int x = 0; x < 6; x++) {
                if (cells[6 * row + x] == '.')
                    continue;
                column[x][height[x]] = cells[6 * row + x];
                height[x]++;
            }
        }
        int chains = 0;
        while (step() > 0)
            chains++;
        return chains;
    }
};
