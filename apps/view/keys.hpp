// The keyboard's shortcuts. docs/viewer.md lists them.
#pragma once

#include "apps/view/actions.hpp"

namespace dartfield::view {

/// By the character, so that it is the same letter in every layout.
void type_character(Actions& actions, unsigned int character);

/// For the keys that type nothing, as GLFW names them.
void press_key(Actions& actions, int key, int modifiers);

}  // namespace dartfield::view
