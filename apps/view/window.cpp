// The viewer in a GLFW window. It draws only when something has happened.
#include <GL/glew.h>
// After GLEW, since it includes GL's own header.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "apps/view/drag_timer.hpp"
#include "apps/view/hosts.hpp"
#include "apps/view/keys.hpp"
#include "apps/view/viewer.hpp"

namespace dartfield::view {
namespace {

[[noreturn]] void refuse(std::string_view what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    throw Error(fmt::format("cannot {} ({}): --screenshot FILE works without a display", what,
                            reason != nullptr ? reason : "GLFW gives no reason"));
}

/// The window, and a hidden one whose context shares its objects. It ends GLFW when it goes.
class Windows {
public:
    explicit Windows(const cli::ViewCommand& command) {
        if (glfwInit() == GLFW_FALSE) refuse("reach the display");
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_DEPTH_BITS, 0);
        glfwWindowHint(GLFW_STENCIL_BITS, 0);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, command.scale ? GLFW_FALSE : GLFW_TRUE);
        const auto side = [&](int axis) {
            return static_cast<int>(std::lround(command.window[axis] * command.scale.value_or(1)));
        };
        shown = glfwCreateWindow(side(0), side(1), "Dartfield …", nullptr, nullptr);
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        if (shown != nullptr) hidden = glfwCreateWindow(1, 1, "", nullptr, shown);
        if (hidden == nullptr) refuse("open a window with OpenGL 4.5");
        glfwSetWindowSizeLimits(shown, 480, 320, GLFW_DONT_CARE, GLFW_DONT_CARE);
        glfwMakeContextCurrent(shown);
        glfwSwapInterval(1);
        static_cast<void>(detail::gl::require_context());
    }
    Windows(const Windows&) = delete;
    Windows& operator=(const Windows&) = delete;
    ~Windows() { glfwTerminate(); }

    GLFWwindow* shown = nullptr;
    GLFWwindow* hidden = nullptr;
};

/// Passes the window's input to the viewer and to ImGui, for as long as it lasts.
class Input {
public:
    Input(GLFWwindow* window, Actions& actions) {
        glfwSetWindowUserPointer(window, &actions);
        glfwSetCharCallback(window, [](GLFWwindow* own, unsigned int character) {
            if (!ImGui::GetIO().WantTextInput) type_character(actions_of(own), character);
        });
        glfwSetKeyCallback(
            window, [](GLFWwindow* own, int key, int /*code*/, int action, int modifiers) {
                // A key that is held must not answer a question.
                const bool repeats =
                    action == GLFW_REPEAT && (key == GLFW_KEY_LEFT || key == GLFW_KEY_RIGHT);
                if ((action == GLFW_PRESS || repeats) && !ImGui::GetIO().WantTextInput)
                    press_key(actions_of(own), key, modifiers);
            });
        glfwSetDropCallback(window, [](GLFWwindow* own, int count, const char** paths) {
            if (count > 0) actions_of(own).session.open(*paths);
        });
        // ImGui calls the callbacks that were there before it.
        ImGui_ImplGlfw_InitForOpenGL(window, true);
    }
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    ~Input() { ImGui_ImplGlfw_Shutdown(); }

private:
    static Actions& actions_of(GLFWwindow* window) {
        return *static_cast<Actions*>(glfwGetWindowUserPointer(window));
    }
};

void save_numbered_screenshot(Viewer& viewer) {
    viewer.session.attempt([&] {
        std::filesystem::path path;
        for (int number = 1; path.empty() || exists(path); ++number)
            path = std::filesystem::absolute(fmt::format("dartfield-{}.png", number));
        viewer.save_screenshot(path);
        viewer.session.notice = {"Saved " + path.string()};
    });
}

void draw(GLFWwindow* window, Viewer& viewer, std::optional<double> given_scale) {
    std::array<int, 2> size{};
    glfwGetFramebufferSize(window, &size.front(), &size.back());
    if (size[0] < 2 || size[1] < 1) return;
    float scale = 1;
    glfwGetWindowContentScale(window, &scale, nullptr);
    ImGui_ImplGlfw_NewFrame();
    // Wayland counts the mouse in larger units than pixels.
    ImGuiIO& io = ImGui::GetIO();
    if (double x = 0, y = 0; io.DisplayFramebufferScale.x != 1) {
        glfwGetCursorPos(window, &x, &y);
        io.MousePos = {static_cast<float>(x) * io.DisplayFramebufferScale.x,
                       static_cast<float>(y) * io.DisplayFramebufferScale.y};
    }
    viewer.draw(0, size, static_cast<float>(given_scale.value_or(scale)));
    if (viewer.actions.wants_screenshot && !viewer.is_drawing()) {
        viewer.actions.wants_screenshot = false;
        save_numbered_screenshot(viewer);
    }
    glfwSwapBuffers(window);
}

void wait_for_news(GLFWwindow* window, Viewer& viewer, std::string& shown_title) {
    const bool is_busy = viewer.session.is_busy();
    const std::string title = viewer.title() + (is_busy ? " …" : "");
    // Setting it is itself an event.
    if (std::exchange(shown_title, title) != title) glfwSetWindowTitle(window, title.c_str());
    if (is_busy || viewer.actions.is_playing) {
        glfwWaitEventsTimeout(0.06);
    } else {
        glfwWaitEvents();
    }
}

}  // namespace

void run_in_window(const cli::ViewCommand& command) {
    const Windows windows(command);
    const Gui gui;
    const auto with_context = [&](const std::function<void()>& serve) {
        glfwMakeContextCurrent(windows.hidden);
        serve();
        glfwMakeContextCurrent(nullptr);
    };
    Viewer viewer(command, {with_context, glfwPostEmptyEvent});
    const Input input(windows.shown, viewer.actions);

    DragTimer timer;
    std::string title;
    // ImGui needs a frame or two to show all that follows from an event. Frames that are only due
    // to that take in no events, so none can be left without its own.
    constexpr int frames_after_event = 2;
    int frames_due = frames_after_event;
    while (glfwWindowShouldClose(windows.shown) == GLFW_FALSE || viewer.session.is_exporting()) {
        if (command.bench && !timer.drag(viewer.actions)) break;
        viewer.actions.play();
        draw(windows.shown, viewer, command.scale);
        const bool is_dragging = ImGui::IsAnyMouseDown() && viewer.session.is_sampling();
        if (is_dragging || viewer.is_drawing() || command.bench) {
            glfwPollEvents();
        } else if (--frames_due > 0) {
            continue;
        } else {
            wait_for_news(windows.shown, viewer, title);
        }
        frames_due = frames_after_event;
    }
    if (command.sampling.json) viewer.print_figures();
}

}  // namespace dartfield::view
