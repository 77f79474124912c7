import { bindingName, type Shader } from '@zfx/render-device/backend';
import * as GL from './constants.js';
import { disturb, isLost, poll, type Context } from './context.js';
import { FIRST_INSTANCE, printGlsl } from './glsl.js';

/** A linked shader, which all pipelines of that shader share. */
export interface Program {
  readonly program: WebGLProgram;
  users: number;
  /** The compiler's words, or an empty string if it works. Undefined until `inspect` has run. */
  failure: string | undefined;
  firstInstanceLocation: WebGLUniformLocation | null;
  firstInstance: number;
}

/** Starts to compile and link. Nothing here waits for the result. */
export function acquireProgram(context: Context, shader: Shader): Program {
  const { gl, programs } = context;
  let entry = programs.get(shader);
  if (!entry) {
    const program = gl.createProgram();
    const sources = printGlsl(shader, context.zeroToOne, !!context.multiDraw);
    sources.forEach((source, i) => {
      const stage = gl.createShader(i ? GL.FRAGMENT_SHADER : GL.VERTEX_SHADER);
      if (!stage || isLost(context)) return;
      gl.shaderSource(stage, source);
      gl.compileShader(stage);
      gl.attachShader(program, stage);
    });
    if (!isLost(context)) gl.linkProgram(program);
    entry = {
      program,
      users: 0,
      failure: undefined,
      firstInstanceLocation: null,
      firstInstance: 0,
    };
    programs.set(shader, entry);
  }
  entry.users++;
  return entry;
}

export function releaseProgram({ gl, programs }: Context, shader: Shader, entry: Program): void {
  if (--entry.users) return;
  programs.delete(shader);
  for (const stage of gl.getAttachedShaders(entry.program) ?? []) gl.deleteShader(stage);
  gl.deleteProgram(entry.program);
}

/** Waits, without blocking where the browser allows, until `inspect` would not stall. */
export function whenLinked(context: Context, { program }: Program): Promise<void> {
  const { gl } = context;
  const parallel = gl.getExtension('KHR_parallel_shader_compile');
  return poll(
    context,
    () => !parallel || gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR),
  );
}

/**
 * Learns whether the link worked, and numbers the blocks and textures in the order of the groups.
 * @returns The program's `failure`.
 */
export function inspect(context: Context, shader: Shader, entry: Program): string | undefined {
  const { gl } = context;
  const { program } = entry;
  if (entry.failure !== undefined || isLost(context)) return entry.failure;
  if (!gl.getProgramParameter(program, GL.LINK_STATUS)) {
    const logs = gl.getAttachedShaders(program)?.map((stage) => gl.getShaderInfoLog(stage));
    const words = logs?.join('') || gl.getProgramInfoLog(program) || 'it does not link';
    return isLost(context) ? undefined : (entry.failure = words.replaceAll('\0', '').trim());
  }
  let blocks = 0;
  let low = 0;
  let high = context.unitCount;
  context.set.program(program);
  disturb(context);
  shader.groups.forEach((layout, group) => {
    const count = Object.values(layout.types).filter((type) => typeof type === 'string').length;
    let unit = group & 1 ? (high -= count) : (low += count) - count;
    for (const [binding, type] of Object.entries(layout.types)) {
      const name = bindingName(shader, group, binding);
      if (typeof type === 'string') {
        gl.uniform1i(gl.getUniformLocation(program, name), unit++);
      } else {
        const index = gl.getUniformBlockIndex(program, `${name}_block`);
        if (index !== GL.INVALID_INDEX) gl.uniformBlockBinding(program, index, blocks);
        blocks++;
      }
    }
  });
  entry.firstInstanceLocation = gl.getUniformLocation(program, FIRST_INSTANCE);
  return (entry.failure = '');
}
