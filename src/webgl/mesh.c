/* Meshes on the GPU. */
#include "webgl/resources.h"

/* In the order of the locations that the front end gives the attributes. */
static const uint32_t FIRST_CHANNELS[] = {SS_CHANNEL_POSITION, SS_CHANNEL_NORMAL, SS_CHANNEL_TEXCOORD,
                                          SS_CHANNEL_COLOR, SS_CHANNEL_COUNT};
enum { ATTRIBUTES = 4 };

void ss_gl_mesh_release(ss_gl_mesh *mesh) {
    glDeleteVertexArrays(1, &mesh->vertex_array);
    glDeleteBuffers(SS_COUNT(mesh->buffers), mesh->buffers);
    *mesh = (ss_gl_mesh){0};
}

static void upload_attribute(const ss_draw *draw, GLuint location) {
    enum { CHUNK = 4096 };
    uint32_t channel = FIRST_CHANNELS[location], size = FIRST_CHANNELS[location + 1] - channel;
    uint32_t total = draw->mesh->vertex_count;
    GLsizeiptr vertex_bytes = (GLsizeiptr)(size * sizeof(float));
    glBufferData(GL_ARRAY_BUFFER, vertex_bytes * (GLsizeiptr)total, NULL, GL_STATIC_DRAW);

    for (uint32_t first = 0; first < total; first += CHUNK) {
        uint32_t count = ss_min(total - first, CHUNK);
        float component[CHUNK], interleaved[4 * CHUNK];
        for (uint32_t k = 0; k < size; k++) {
            ss_draw_fetch(draw, channel + k, first, count, component);
            for (uint32_t i = 0; i < count; i++) interleaved[i * size + k] = component[i];
        }
        glBufferSubData(GL_ARRAY_BUFFER, vertex_bytes * (GLintptr)first, vertex_bytes * (GLsizeiptr)count,
                        interleaved);
    }
    glVertexAttribPointer(location, (GLint)size, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(location);
}

static bool upload(ss_gl_mesh *to, const ss_draw *draw, ss_error *error) {
    const ss_mesh *mesh = draw->mesh;
    *to = (ss_gl_mesh){.hash = mesh->hash, .orientation = draw->orientation};
    glGenVertexArrays(1, &to->vertex_array);
    glGenBuffers(SS_COUNT(to->buffers), to->buffers);
    glBindVertexArray(to->vertex_array);
    for (GLuint location = 0; location < ATTRIBUTES; location++) {
        if (!mesh->channels[FIRST_CHANNELS[location]]) continue;
        glBindBuffer(GL_ARRAY_BUFFER, to->buffers[location]);
        upload_attribute(draw, location);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, to->buffers[ATTRIBUTES]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(sizeof(uint32_t) * 3 * mesh->triangle_count),
                 mesh->indices, GL_STATIC_DRAW);

    if (ss_gl_check("hold this model", error)) return true;
    ss_gl_mesh_release(to);
    return false;
}

static bool matches(const ss_gl_mesh *mesh, const ss_draw *draw) {
    return mesh->vertex_array && mesh->hash == draw->mesh->hash &&
           mesh->orientation.z_up == draw->orientation.z_up &&
           mesh->orientation.left_handed == draw->orientation.left_handed;
}

bool ss_gl_use_mesh(ss_gpu *gpu, const ss_draw *draw, ss_error *error) {
    size_t index = 0;
    while (index < SS_COUNT(gpu->meshes) - 1 && !matches(&gpu->meshes[index], draw)) index++;
    if (!matches(&gpu->meshes[index], draw)) {
        ss_gl_mesh_release(&gpu->meshes[index]);
        if (!upload(&gpu->meshes[index], draw, error)) return false;
    }
    SS_MOVE_TO_FRONT(gpu->meshes, index);
    glBindVertexArray(gpu->meshes[0].vertex_array);

    /* What a mesh without texture coordinates or colours gives the shader. */
    glVertexAttrib4f(2, 0, 0, 0, 1);
    glVertexAttrib4f(3, 1, 1, 1, 1);
    return true;
}
