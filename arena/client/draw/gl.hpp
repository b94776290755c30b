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

    /// Gives it a second buffer, whose attributes follow those of the vertices.
    void allow_instances(GLsizei instance_size, std::initializer_list<Attribute> attributes);

    template <class Vertex>
    void load(const std::vector<Vertex>& triangles) {
        count_ = static_cast<GLsizei>(triangles.size());
        glBindBuffer(GL_ARRAY_BUFFER, buffer_);
        glBufferData(GL_ARRAY_BUFFER, count_ * sizeof(Vertex), triangles.data(), GL_DYNAMIC_DRAW);
    }
    void draw() const;
    /// Draws it once for each, in one call.
    template <class Instance>
    void draw_instances(const std::vector<Instance>& instances) const {
        glBindVertexArray(layout_);
        glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_);
        glBufferData(GL_ARRAY_BUFFER, instances.size() * sizeof(Instance), instances.data(), GL_STREAM_DRAW);
        glDrawArraysInstanced(GL_TRIANGLES, 0, count_, static_cast<GLsizei>(instances.size()));
    }

private:
    /// Returns the new buffer. With a divisor of 1, it is read once an instance.
    GLuint add_buffer(GLsizei stride, std::initializer_list<Attribute> attributes, GLuint divisor);

    GLuint layout_ = 0;
    GLuint attribute_count_ = 0;
    GLuint buffer_ = 0;
    GLuint instance_buffer_ = 0;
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
    GLuint name() const { return texture_; }

private:
    GLuint texture_ = 0;
};

}  // namespace throng::arena::client
