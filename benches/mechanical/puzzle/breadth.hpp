// A breadth-first search over decimal keys, with a hash table of distances.
struct Solution {
    int keys[400009];
    char moves[400009];
    int queue[362880];
    int place[9] = {100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1};
    int dr[4] = {-1, 1, 0, 0};
    int dc[4] = {0, 0, -1, 1};

    int slot(int key) {
        int at = key % 400009;
        while (keys[at] != 0 && keys[at] != key)
            at = (at + 1) % 400009;
        return at;
    }

    int solve(const char *tiles) {
        int start = 0, head = 0, tail = 1;
        for (int i = 0; i < 9; i++)
            start = start * 10 + (tiles[i] - '0');
        queue[0] = start;
        keys[slot(start)] = start;
        while (head < tail) {
            int key = queue[head];
            int made = moves[slot(key)];
            head++;
            if (key == 123456780)
                return made;
            int blank = 0;
            while (key / place[blank] % 10 != 0)
                blank++;
            for (int d = 0; d < 4; d++) {
                int r = blank / 3 + dr[d];
                int c = blank % 3 + dc[d];
                if (r < 0 || r > 2 || c < 0 || c > 2)
                    continue;
                int tile = key / place[r * 3 + c] % 10;
                int next = key + tile * (place[blank] - place[r * 3 + c]);
                int at = slot(next);
                if (keys[at] != 0)
                    continue;
                keys[at] = next;
                moves[at] = made + 1;
                queue[tail] = next;
                tail++;
            }
        }
        return -1;
    }
};
