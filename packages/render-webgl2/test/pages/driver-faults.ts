// Faults of Mesa's software driver, each shown by bare WebGL, with none of our code.

function drawOnce(vertex, setUp, samples) {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  const program = gl.createProgram();
  for (const [kind, body] of [
    [
      gl.VERTEX_SHADER,
      `in float a; out float v; void main() { v = ${vertex};
      gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`,
    ],
    [gl.FRAGMENT_SHADER, 'in float v; out vec4 color; void main() { color = vec4(v); }'],
  ]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, `#version 300 es\nprecision highp float; ${body}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const [resolved, drawn] = [0, samples].map((count) => {
    const [framebuffer, color] = [gl.createFramebuffer(), gl.createRenderbuffer()];
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.bindRenderbuffer(gl.RENDERBUFFER, color);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, count, gl.RGBA8, 4, 4);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, color);
    return framebuffer;
  });
  gl.viewport(0, 0, 4, 4);
  setUp(gl);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  gl.disable(gl.SCISSOR_TEST);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, drawn);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved);
  gl.blitFramebuffer(0, 0, 4, 4, 0, 0, 4, 4, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, resolved);
  const pixels = new Uint8Array(64);
  gl.readPixels(0, 0, 4, 4, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

export const findDriverFaults = () => ({
  /** With several samples, a scissor box cuts through pixels. */
  scissor: drawOnce(
    '1.',
    (gl) => {
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(1, 1, 1, 1);
    },
    4,
  ).some((value) => value > 0 && value < 255),

  /** In data per instance, the lowest signed integer is not clamped to -1. */
  snorm: drawOnce(
    'float(a < -1.004)',
    (gl) => {
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, new Int8Array(12).fill(-128), gl.STATIC_DRAW);
      gl.enableVertexAttribArray(0);
      gl.vertexAttribPointer(0, 4, gl.BYTE, true, 4, 0);
      gl.vertexAttribDivisor(0, 1);
    },
    0,
  ).includes(255),
});
