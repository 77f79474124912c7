/** An analogue control goes down at the first and up below the second, so that it never chatters. */
const PRESS_AT = 0.5;
const RELEASE_BELOW = 0.4;

/** A control or an action: what it is now, and what it was at the last poll. */
export class Signal {
  readonly name: string;
  /** From 0 to 1, now. */
  level = 0;
  down = false;
  began = false;
  ended = false;
  /** As of the last poll. */
  value = 0;
  held = false;
  pressed = false;
  released = false;

  constructor(name: string) {
    this.name = name;
  }

  isDownAt(level: number): boolean {
    return level >= (this.down ? RELEASE_BELOW : PRESS_AT);
  }

  /** @param isNew False for something that turns out to have been down for a while. */
  set(level: number, down: boolean, isNew: boolean): void {
    if (down && !this.down && isNew) this.began = true;
    if (!down && this.down) this.ended = true;
    this.level = level;
    this.down = down;
  }

  latch(): void {
    this.held = this.down || this.began;
    this.value = this.began && !this.down ? 1 : this.level;
    this.pressed = this.began;
    this.released = this.ended;
    this.began = this.ended = false;
  }
}
