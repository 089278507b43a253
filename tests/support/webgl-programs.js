// Shaders and programs that may fail, for tests of the context's compiler.

export function compiled(gl, type, source) {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  return shader;
}

/** Each stage is a whole source, or a shader. `prepare` is given the program just before it is linked. */
export function linked(gl, vertex, fragment, prepare = () => {}) {
  const program = gl.createProgram();
  const attach = (type, stage) =>
    gl.attachShader(program, typeof stage === 'string' ? compiled(gl, type, stage) : stage);
  attach(gl.VERTEX_SHADER, vertex);
  attach(gl.FRAGMENT_SHADER, fragment);
  prepare(program);
  gl.linkProgram(program);
  return program;
}
