#include "arena/client/draw/gl.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <string>

#include "programs/console.hpp"

namespace throng::arena::client {
namespace {

void attach_stage(GLuint program, GLenum kind, const char* defines, const char* source) {
    const std::array parts{"#version 330 core\n", defines, source};
    const GLuint stage = glCreateShader(kind);
    glShaderSource(stage, parts.size(), parts.data(), nullptr);
    glCompileShader(stage);
    GLint compiled = GL_FALSE;
    glGetShaderiv(stage, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        std::array<char, 1024> log{};
        glGetShaderInfoLog(stage, log.size(), nullptr, log.data());
        programs::log_warning(std::string{"the graphics driver refused a shader: "} + log.data());
    }
    glAttachShader(program, stage);
    glDeleteShader(stage);
}

}  // namespace

Shader::Shader(const char* vertex_source, const char* fragment_source, const char* defines)
    : program_(glCreateProgram()) {
    attach_stage(program_, GL_VERTEX_SHADER, defines, vertex_source);
    attach_stage(program_, GL_FRAGMENT_SHADER, defines, fragment_source);
    glLinkProgram(program_);
}

Shader::~Shader() {
    glDeleteProgram(program_);
}

void Shader::use(const glm::mat4& world_to_clip) const {
    glUseProgram(program_);
    glUniformMatrix4fv(glGetUniformLocation(program_, "world_to_clip"), 1, GL_FALSE,
                       glm::value_ptr(world_to_clip));
}

void Shader::set(const char* uniform, glm::vec4 value) const {
    glUniform4fv(glGetUniformLocation(program_, uniform), 1, glm::value_ptr(value));
}

Mesh::Mesh(GLsizei vertex_size, std::initializer_list<Attribute> attributes) {
    glGenVertexArrays(1, &layout_);
    buffer_ = add_buffer(vertex_size, attributes, 0);
}

void Mesh::allow_instances(GLsizei instance_size, std::initializer_list<Attribute> attributes) {
    instance_buffer_ = add_buffer(instance_size, attributes, 1);
}

GLuint Mesh::add_buffer(GLsizei stride, std::initializer_list<Attribute> attributes, GLuint divisor) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (const Attribute& attribute : attributes) {
        const GLuint index = attribute_count_++;
        glEnableVertexAttribArray(index);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
        const auto* const offset = reinterpret_cast<const void*>(attribute.offset);
        glVertexAttribPointer(index, attribute.components, attribute.type, GL_TRUE, stride, offset);
        glVertexAttribDivisor(index, divisor);
    }
    return buffer;
}

Mesh::~Mesh() {
    glDeleteBuffers(1, &instance_buffer_);
    glDeleteBuffers(1, &buffer_);
    glDeleteVertexArrays(1, &layout_);
}

void Mesh::draw() const {
    glBindVertexArray(layout_);
    glDrawArrays(GL_TRIANGLES, 0, count_);
}

Texture::Texture() {
    glGenTextures(1, &texture_);
    bind();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Texture::~Texture() {
    glDeleteTextures(1, &texture_);
}

void Texture::load(glm::ivec2 size, const void* rgba) const {
    bind();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}

void Texture::bind() const {
    glBindTexture(GL_TEXTURE_2D, texture_);
}

}  // namespace throng::arena::client
