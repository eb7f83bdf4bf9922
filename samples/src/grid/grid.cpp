// Fills a grid and ranks its cells, for grid.perf.
//
//   g++ -O1 -fno-inline -fno-omit-frame-pointer grid.cpp -o grid
//   perf record -F 199 -g ./grid && perf script > grid.perf
#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

namespace grid {

template <typename T> struct Field {
    std::vector<T> cells;

    void fill(int count)
    {
        for (int i = 0; i < count; i++)
            cells.push_back(std::sin(i) * std::exp(std::cos(i)));
    }

    T median()
    {
        std::nth_element(cells.begin(), cells.begin() + cells.size() / 2, cells.end());
        return cells[cells.size() / 2];
    }
};

std::size_t count_levels(const Field<double> &field)
{
    std::map<int, int> levels;
    for (double cell : field.cells)
        levels[static_cast<int>(cell * 20)]++;
    return levels.size();
}

} // namespace grid

int main()
{
    grid::Field<double> field;
    field.fill(2500000);
    return grid::count_levels(field) == 0 || field.median() > 1;
}
