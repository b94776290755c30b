#include "arena/client/platform/window.hpp"

#include <epoxy/gl.h>
#include <fmt/core.h>
#include <stb_image_write.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <vector>

namespace throng::arena::client {
namespace {

void write_to_stream(void* stream, void* bytes, int size) {
    static_cast<std::ostream*>(stream)->write(static_cast<const char*>(bytes), size);
}

}  // namespace

bool is_software_gl() {
    const auto* const name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    constexpr std::array marks{"llvmpipe", "softpipe", "SwiftShader", "Software"};
    return !name || std::ranges::any_of(marks, [name](const char* mark) { return std::strstr(name, mark); });
}

Result<std::unique_ptr<Window>> Window::open(glm::ivec2 size) {
#ifdef __linux__
    // Left to itself, SDL would fall back on a window that nobody can see.
    SDL_SetHint(SDL_HINT_VIDEODRIVER, SDL_getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
#endif
    std::unique_ptr<Window> window{new Window};
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return Error{fmt::format("there is no display to open a window on ({})", SDL_GetError())};
    if (!window->create(size, 0))
        return Error{fmt::format("this display has no OpenGL 3.3 ({})", SDL_GetError())};
    // Smooth edges are nearly free on a graphics card, and far too slow without one.
    if (!is_software_gl() && !window->create(size, 4) && !window->create(size, 0))
        return Error{fmt::format("cannot open a window ({})", SDL_GetError())};
    SDL_ShowWindow(window->window_);
    SDL_GL_SetSwapInterval(is_software_gl() ? 0 : 1);
    return window;
}

Window::~Window() {
    destroy();
    SDL_Quit();
}

bool Window::create(glm::ivec2 size, int samples) {
    destroy();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0 ? 1 : 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
    window_ = SDL_CreateWindow("Throng Arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                               SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIDDEN);
    if (window_) context_ = SDL_GL_CreateContext(window_);
    return context_ != nullptr;
}

void Window::destroy() {
    if (context_) SDL_GL_DeleteContext(std::exchange(context_, nullptr));
    if (window_) SDL_DestroyWindow(std::exchange(window_, nullptr));
}

glm::ivec2 Window::pixels() const {
    glm::ivec2 size{};
    SDL_GL_GetDrawableSize(window_, &size.x, &size.y);
    return {std::max(size.x, 1), std::max(size.y, 1)};
}

void Window::set_fullscreen(bool fullscreen) {
    if (std::exchange(fullscreen_, fullscreen) != fullscreen)
        SDL_SetWindowFullscreen(window_, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Window::begin_frame() const {
    glViewport(0, 0, pixels().x, pixels().y);
}

Result<> Window::save_screenshot(const std::string& file) const {
    const glm::ivec2 size = pixels();
    std::vector<std::uint8_t> rgb(std::size_t{3} * size.x * size.y);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, rgb.data());
    std::ofstream stream{file, std::ios::binary};
    stbi_flip_vertically_on_write(1);
    const bool is_written =
        stream && stbi_write_png_to_func(write_to_stream, &stream, size.x, size.y, 3, rgb.data(), 0) != 0;
    if (!is_written || !stream.flush())
        return Error{fmt::format("cannot write the screenshot {}: {}", file, std::strerror(errno))};
    return {};
}

void Window::end_frame() const {
    SDL_GL_SwapWindow(window_);
}

}  // namespace throng::arena::client
