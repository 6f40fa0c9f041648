// Exits with 0 if the input is a count from 1 to 12, and that many numbers from -99 to 99.
#include <iostream>
#include <string>

int main() {
    int n;
    if (!(std::cin >> n) || n < 1 || n > 12) return 1;
    for (int value; n > 0; --n) {
        if (!(std::cin >> value) || value < -99 || value > 99) return 1;
    }
    std::string rest;
    return std::cin >> rest ? 1 : 0;
}
