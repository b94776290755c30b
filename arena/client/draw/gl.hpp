#pragma once

// Owners of OpenGL objects. They need the window's context for as long as they live.

#include <epoxy/gl.h>

#include <glm/mat4x4.hpp>

#include <cstddef>
#include <initializer_list>
#include <vector>

namespace throng::arena::client {

class Shader {
public:
    /// The sources are without their `#version`.
    Shader(const char* vertex_source, const char* fragment_source, const char* defines = "");
    ~Shader();
    Shader(const Shader&) = delete;
    Shader& operator=(const Shader&) = delete;

    void use(const glm::mat4& world_to_clip) const;
    /// While it is in use.
    void set(const char* uniform, glm::vec4 value) const;

private:
    GLuint program_;
};

class Mesh {
public:
    struct Attribute {
        GLint components;
        GLenum type;
        std::size_t offset;
    };

    Mesh(GLsizei vertex_size, std::initializer_list<Attribute> attributes);
    ~Mesh();
    Mesh(const Mesh&) = delete;
    Mesh& operator=(const Mesh&) = delete;

    template <class Vertex>
    void load(const std::vector<Vertex>& triangles) {
        count_ = static_cast<GLsizei>(triangles.size());
        glBindBuffer(GL_ARRAY_BUFFER, buffer_);
        glBufferData(GL_ARRAY_BUFFER, count_ * sizeof(Vertex), triangles.data(), GL_DYNAMIC_DRAW);
    }
    void draw() const;

private:
    GLuint layout_ = 0;
    GLuint buffer_ = 0;
    GLsizei count_ = 0;
};

class Texture {
public:
    Texture();
    ~Texture();
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;

    void load(glm::ivec2 size, const void* rgba) const;
    void bind() const;

private:
    GLuint texture_ = 0;
};

}  // namespace throng::arena::client
