#pragma once

#include <throng/base/result.hpp>

#include <SDL.h>
#include <glm/vec2.hpp>

#include <memory>

namespace throng::arena::client {

/// Whether the current context draws without a graphics card.
bool is_software_gl();

/// The window, with an OpenGL 3.3 context that is current while it lives.
class Window {
public:
    static Result<std::unique_ptr<Window>> open(glm::ivec2 size);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    SDL_Window* handle() const { return window_; }
    SDL_GLContext context() const { return context_; }
    glm::ivec2 pixels() const;

    void set_fullscreen(bool fullscreen);
    void begin_frame() const;
    /// Saves what has been drawn since `begin_frame`, as a PNG file.
    Result<> save_screenshot(const std::string& file) const;
    void end_frame() const;

private:
    Window() = default;
    bool create(glm::ivec2 size, int samples);
    void destroy();

    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
    bool fullscreen_ = false;
};

}  // namespace throng::arena::client
