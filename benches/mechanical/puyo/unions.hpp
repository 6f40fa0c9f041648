// A flat array and union-find. Each gap is closed by shifting down all that is above it.
struct Solution {
    char cell[80];
    int parent[80];
    int weight[80];

    int find(int at) {
        while (parent[at] != at)
            at = parent[at];
        return at;
    }

    void join(int a, int b) {
        a = find(a);
        b = find(b);
        if (a == b)
            return;
        parent[b] = a;
        weight[a] += weight[b];
    }

    void close(int gap) {
        while (gap >= 6) {
            cell[gap] = cell[gap - 6];
            gap -= 6;
        }
        cell[gap] = '.';
    }

    int solve(const char *cells) {
        for (int i = 0; i < 72; i++)
            cell[i] = cells[i];
        for (int chains = 0; chains < 18; chains++) {
            for (int i = 0; i < 72; i++) {
                parent[i] = i;
                weight[i] = 1;
            }
            for (int i = 0; i < 72; i++) {
                if (cell[i] == '.')
                    continue;
                if (i % 6 < 5 && cell[i] == cell[i + 1])
                    join(i, i + 1);
                if (i / 6 < 11 && cell[i] == cell[i + 6])
                    join(i, i + 6);
            }
            int gaps = 0;
            for (int i = 0; i < 72; i++) {
                if (weight[find(i)] > 3) {
                    close(i);
                    gaps++;
                }
            }
            if (gaps == 0)
                return chains;
        }
        return 18;
    }
};
