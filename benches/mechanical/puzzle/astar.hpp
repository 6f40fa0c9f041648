// A* with Manhattan distances, a list for each cost, and permutations ranked. Parity tells the unsolvable.
struct Solution {
    struct Node {
        char tiles[9];
        char moves;
        int next;
    };
    Node nodes[60000];
    int first[64];
    int used;
    char best[362880];

    int rank(const char *tiles) {
        int rank = 0;
        for (int i = 0; i < 9; i++) {
            int lower = 0;
            for (int j = i + 1; j < 9; j++)
                lower += tiles[j] < tiles[i];
            rank = rank * (9 - i) + lower;
        }
        return rank;
    }

    int estimate(const char *tiles) {
        int sum = 0;
        for (int i = 0; i < 9; i++) {
            if (tiles[i] == 0)
                continue;
            int home = tiles[i] - 1;
            sum += abs(i / 3 - home / 3);
            sum += abs(i % 3 - home % 3);
        }
        return sum;
    }

    void push(Node node) {
        int at = rank(node.tiles);
        if (best[at] != 0 && best[at] <= node.moves + 1)
            return;
        best[at] = node.moves + 1;
        int cost = node.moves + estimate(node.tiles);
        node.next = first[cost];
        used++;
        nodes[used] = node;
        first[cost] = used;
    }

    void slide(Node node, int blank, int from) {
        node.tiles[blank] = node.tiles[from];
        node.tiles[from] = 0;
        node.moves++;
        push(node);
    }

    int solve(const char *text) {
        Node start = {};
        int inversions = 0;
        for (int i = 0; i < 9; i++) {
            start.tiles[i] = text[i] - '0';
            for (int j = 0; j < i; j++)
                if (start.tiles[i] > 0 && start.tiles[j] > start.tiles[i])
                    inversions++;
        }
        if (inversions % 2 == 1)
            return -1;
        push(start);
        while (true) {
            int cost = 0, blank = 0;
            while (cost < 32 && first[cost] == 0)
                cost++;
            if (cost == 32)
                return -1;
            Node node = nodes[first[cost]];
            first[cost] = node.next;
            if (estimate(node.tiles) == 0)
                return node.moves;
            while (node.tiles[blank] != 0)
                blank++;
            if (blank >= 3)
                slide(node, blank, blank - 3);
            if (blank < 6)
                slide(node, blank, blank + 3);
            if (blank % 3 > 0)
                slide(node, blank, blank - 1);
            if (blank % 3 < 2)
                slide(node, blank, blank + 1);
        }
    }
};
