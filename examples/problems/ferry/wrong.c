#include <stdio.h>

int main(void) {
    int cars, capacity, trips = 1, load = 0;
    scanf("%d %d", &cars, &capacity);
    while (cars--) {
        int weight;
        scanf("%d", &weight);
        if (load + weight >= capacity) {
            trips++;
            load = 0;
        }
        load += weight;
    }
    printf("%d\n", trips);
}
