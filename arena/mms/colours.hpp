#pragma once

#include <array>
#include <utility>

#include "arena/micromouse/drawing/picture.hpp"

namespace arena::games::mms {

/// The letters that `setColor` takes. A capital is the darker shade.
inline constexpr std::array<std::pair<char, micromouse::Tint>, 17> colours = {{
    {'k', {"#000000", "97;48;5;232"}},
    {'a', {"#9aa5b1", "97;48;5;242"}},
    {'A', {"#3e4c59", "97;48;5;236"}},
    {'b', {"#2060ff", "97;48;5;19"}},
    {'B', {"#102a80", "97;48;5;17"}},
    {'c', {"#00c0c8", "97;48;5;30"}},
    {'C', {"#006468", "97;48;5;23"}},
    {'g', {"#20c020", "97;48;5;28"}},
    {'G', {"#0a640a", "97;48;5;22"}},
    {'o', {"#ff8c00", "97;48;5;130"}},
    {'O', {"#8a4a00", "97;48;5;94"}},
    {'r', {"#f02020", "97;48;5;124"}},
    {'R', {"#800a0a", "97;48;5;52"}},
    {'y', {"#f0dc00", "97;48;5;100"}},
    {'Y', {"#807800", "97;48;5;58"}},
    {'V', {"#701890", "97;48;5;53"}},
    {'w', {"#ffffff", "30;48;5;255"}},
}};

}  // namespace arena::games::mms
