// Each game by itself. The program needs no such header, since CMake writes its list of games.
#pragma once

#include <memory>

#include "arena/core/game.hpp"

namespace arena::games::flags {
std::unique_ptr<Game> make_game();
}

namespace arena::games::maze {
std::unique_ptr<Game> make_game();
}

namespace arena::games::micromouse {
std::unique_ptr<Game> make_game();
}

namespace arena::games::minesweeper {
std::unique_ptr<Game> make_game();
}

namespace arena::games::mms {
std::unique_ptr<Game> make_game();
}
