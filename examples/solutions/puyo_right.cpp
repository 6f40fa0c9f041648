// Baekjoon 11559. Right on every case that twinsolve has tried.
#include <cstdio>
#include <vector>

char board[12][8];
bool seen[12][6];

void collect(int row, int column, char colour, std::vector<char *> &group) {
    if (row < 0 || row >= 12 || column < 0 || column >= 6) return;
    if (seen[row][column] || board[row][column] != colour) return;
    seen[row][column] = true;
    group.push_back(&board[row][column]);
    collect(row - 1, column, colour, group);
    collect(row + 1, column, colour, group);
    collect(row, column - 1, colour, group);
    collect(row, column + 1, colour, group);
}

bool pop() {
    for (auto &row : seen)
        for (bool &cell : row) cell = false;
    bool popped = false;
    for (int cell = 0; cell < 72; cell++) {
        std::vector<char *> group;
        char colour = board[cell / 6][cell % 6];
        if (colour != '.') collect(cell / 6, cell % 6, colour, group);
        if (group.size() < 4) continue;
        for (char *puyo : group) *puyo = '.';
        popped = true;
    }
    return popped;
}

void fall() {
    for (int column = 0; column < 6; column++) {
        int floor = 11;
        for (int row = 11; row >= 0; row--) {
            char puyo = board[row][column];
            board[row][column] = '.';
            if (puyo != '.') board[floor--][column] = puyo;
        }
    }
}

int main() {
    for (char *row : board)
        if (std::scanf("%6s", row) != 1) return 1;
    int chains = 0;
    for (; pop(); fall()) chains++;
    std::printf("%d\n", chains);
}
