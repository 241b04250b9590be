// cmake -B build && cmake --build build
#include <quatre.h>

#include <iostream>
#include <memory>
#include <string>

int main() {
    std::unique_ptr<Quatre, decltype(&quatre_free)> engine(quatre_new(), quatre_free);
    std::string last;
    auto keep = [](const char *line, void *last) { *static_cast<std::string *>(last) = line; };
    for (auto line : {"position moves 4455", "go movetime 1000"}) {
        if (quatre_send(engine.get(), line, keep, &last) < 0) {
            std::cerr << quatre_error(engine.get()) << '\n';
            return 1;
        }
    }
    std::cout << last << '\n';
}
