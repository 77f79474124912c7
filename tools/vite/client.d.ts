// The types of the levels that a game imports. List "@zfx/vite/client" in tsconfig.json's "types".

declare module '*.map' {
  export default function loadLevel(): Promise<import('@zfx/level').Level>;
}

declare module '*.zfxmap' {
  export default function loadLevel(): Promise<import('@zfx/level').Level>;
}

declare module '*.zfxlevel' {
  export default function loadLevel(): Promise<import('@zfx/level').Level>;
}

declare module '*.bsp' {
  export default function loadLevel(): Promise<import('@zfx/level').Level>;
}
