#include "apps/view/keys.hpp"

#include <GLFW/glfw3.h>

#include <string_view>

namespace dartfield::view {
namespace {

/// The next of three choices.
template <typename Enum>
Enum after(Enum choice) {
    return static_cast<Enum>((static_cast<int>(choice) + 1) % 3);
}

}  // namespace

void type_character(Actions& actions, unsigned int character) {
    Session& session = actions.session;
    const Options& options = session.request.sampling.options;
    constexpr double step = 1.25;
    switch (character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character) {
        case '+':
        case '=':
            actions.scale_spacing(1 / step);
            break;
        case '-':
            actions.scale_spacing(step);
            break;
        case 'n':
            actions.set_seed(options.seed + 1);
            break;
        case 'b':
            actions.next_boundary();
            break;
        case 'o':
            actions.set_progressive(!options.progressive);
            break;
        case 'd':
            session.look.style = after(session.look.style);
            break;
        case 'f':
            session.fit_camera();
            break;
        case 'a':
            session.wants_analysis = !session.wants_analysis;
            break;
        case 'p':
            actions.choose(Tool::density);
            break;
        case 'm':
            actions.choose(Tool::mask);
            break;
        case 'r':
            actions.show_rounds(!session.request.records_rounds);
            break;
        case ' ':
            actions.toggle_playing();
            break;
        default:
            break;
    }
}

void press_key(Actions& actions, int key, int modifiers) {
    if ((modifiers & GLFW_MOD_CONTROL) != 0) {
        // A layout without Latin letters keeps them where a US keyboard has them.
        const char* const name = glfwGetKeyName(key, 0);
        const bool is_latin = name != nullptr && std::string_view(name).size() == 1;
        const int letter = is_latin ? *name : key - GLFW_KEY_A + 'a';
        if (letter == 's') actions.export_points();
        if (letter == 'c' && (modifiers & GLFW_MOD_SHIFT) != 0) actions.copy_view_command();
        if (letter == 'c' && (modifiers & GLFW_MOD_SHIFT) == 0) actions.copy_sample_command();
        return;
    }
    if (key == GLFW_KEY_LEFT || key == GLFW_KEY_RIGHT)
        actions.step_by(key == GLFW_KEY_LEFT ? -1 : 1);
    if (key == GLFW_KEY_F12) actions.wants_screenshot = true;
    if (key == GLFW_KEY_ESCAPE) actions.escape();
}

}  // namespace dartfield::view
