// Baekjoon 11559. Passes the sample, and is wrong. Let twinsolve tell you why.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

std::string cells;

std::vector<int> group_at(int start, std::vector<bool> &seen) {
    std::vector<int> group{start};
    seen[start] = true;
    for (size_t next = 0; next < group.size(); next++) {
        int at = group[next];
        for (int to : {at - 6, at + 6, at % 6 ? at - 1 : -1, at % 6 < 5 ? at + 1 : -1}) {
            if (to < 0 || to >= 72 || seen[to] || cells[to] != cells[at]) continue;
            seen[to] = true;
            group.push_back(to);
        }
    }
    return group;
}

void drop() {
    for (int pass = 0; pass < 12; pass++)
        for (int at = 6; at < 72; at++)
            if (cells[at] == '.') std::swap(cells[at], cells[at - 6]);
}

int main() {
    for (std::string row; std::cin >> row;) cells += row;
    for (int chains = 0;; chains++) {
        std::vector<bool> seen(72);
        bool popped = false;
        for (int at = 0; at < 72; at++) {
            if (cells[at] == '.' || seen[at]) continue;
            std::vector<int> group = group_at(at, seen);
            if (group.size() < 4) continue;
            for (int puyo : group) cells[puyo] = '.';
            drop();
            popped = true;
        }
        if (!popped) {
            std::cout << chains;
            return 0;
        }
    }
}
