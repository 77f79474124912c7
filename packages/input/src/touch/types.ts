export interface TouchButton<Action extends string = string> {
  readonly action: Action;
  /** Text, or an icon such as an SVG element. Default: the action's name. */
  readonly label?: string | Node;
  /** Whether dragging from it also looks around, as a fire button should. */
  readonly looks?: boolean;
  /** Whether one tap holds it and the next lets go, as for crouching. */
  readonly toggle?: boolean;
  /** CSS pixels from the element's right and bottom to its middle. Below 0, from left and top. */
  readonly at?: readonly [number, number];
  /** CSS pixels across. */
  readonly size?: number;
}

export interface TouchOptions<Action extends string = string> {
  /** What they lie over: usually the canvas. It must be in a page, and they go right after it. */
  readonly element: HTMLElement;
  /** The actions of a stick that comes to the thumb, on the left of the element. */
  readonly stick?: Readonly<Record<'left' | 'right' | 'up' | 'down', Action>>;
  /** The first is large, and the rest go round it. */
  readonly buttons?: readonly TouchButton<Action>[];
  /** Pixels of `takeMotion` for each that a finger drags elsewhere. 0 for none. Default 2. */
  readonly lookSpeed?: number;
  /** Puts the stick on the right and the buttons on the left. */
  readonly leftHanded?: boolean;
  /** `auto`, the default, shows them on a phone or after a touch, until another device is used. */
  readonly show?: 'auto' | 'always';
}
