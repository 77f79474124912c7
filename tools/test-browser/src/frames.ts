// Scripts for `page.addInitScript`. In software, a frame that nobody looks at costs a core for a
// tenth of a second or more. Each function is sent to the page as text, so it stands alone.

/** Leaves at least so many milliseconds between the page's animation frames. */
export function paceFrames(milliseconds: number): void {
  const request = requestAnimationFrame.bind(window);
  const waiting = new Map<number, FrameRequestCallback>();
  let [lastId, due, isAsked] = [0, 0, false];
  const run = (time: number): void => {
    [due, isAsked] = [performance.now() + milliseconds, false];
    for (const [id, callback] of [...waiting]) {
      try {
        if (waiting.delete(id)) callback(time);
      } catch (error) {
        reportError(error);
      }
    }
  };
  window.requestAnimationFrame = (callback) => {
    if (!isAsked) setTimeout(() => request(run), due - performance.now());
    isAsked = true;
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => void waiting.delete(id);
}

/**
 * While `window.skipsMeshes` is set, indexed draws have no triangles. The browser still gets and
 * validates every call. Other draws go on, since they make what lasts, such as mip levels.
 */
export function makeMeshesSkippable(skips: boolean): void {
  type Methods = Record<string, (...args: unknown[]) => unknown>;
  const page = Object.assign(window, { skipsMeshes: skips });
  const zero = (owner: unknown, name: string, countAt: number): void => {
    const methods = owner as Methods;
    const draw = methods[name];
    methods[name] = function (...args) {
      if (page.skipsMeshes) args[countAt] = 0;
      return draw.apply(this, args);
    };
  };

  const gl = WebGL2RenderingContext.prototype as unknown as Methods;
  zero(gl, 'drawElementsInstanced', 1);
  const { getExtension } = gl;
  gl.getExtension = function (name) {
    const extension = getExtension.call(this, name) as object | null;
    // The browser gives the same object each time.
    if (name === 'WEBGL_multi_draw' && extension && Object.keys(extension).length === 0) {
      zero(extension, 'multiDrawElementsWEBGL', 6);
    }
    return extension;
  };
  const { GPURenderPassEncoder } = window as { GPURenderPassEncoder?: { prototype: unknown } };
  if (GPURenderPassEncoder) zero(GPURenderPassEncoder.prototype, 'drawIndexed', 0);
}
